"""Trains the encoder. Needs the `train` extra."""
