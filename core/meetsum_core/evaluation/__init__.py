"""Scores against human annotations: one file a metric."""
