"""Extractive summaries, topics, keywords and minutes of meetings. See docs/api.md."""
