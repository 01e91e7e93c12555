"""Fine-tunes the cross-encoder that reads the passages proposed for a question."""
