"""Finds the decisions, action items, open problems and key points in what the encoder says of each line."""
