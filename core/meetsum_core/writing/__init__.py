"""A language model words what the other parts found. It never chooses an item, an owner or a deadline."""
