"""Small tools that know nothing of meetings."""
