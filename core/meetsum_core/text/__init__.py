"""Words, stems and their statistics."""
