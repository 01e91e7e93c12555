"""What is kept on disk: the user's own edits, and a cache and an index that can be rebuilt."""
