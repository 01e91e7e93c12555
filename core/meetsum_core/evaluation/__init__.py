"""Scores against human annotations: one file a metric, and the papers' experiments built from them."""
