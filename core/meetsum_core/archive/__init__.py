"""Many meetings, kept in the index: what is asked of a folder of calls."""
