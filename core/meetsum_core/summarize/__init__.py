"""Rankers that score utterances, and selection to a budget."""
