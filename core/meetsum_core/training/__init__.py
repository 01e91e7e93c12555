"""Fits the parts in meetsum_core.models. `run.py` lists them."""
