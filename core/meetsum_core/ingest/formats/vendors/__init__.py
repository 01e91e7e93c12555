"""An adapter for each vendor's JSON: `matches` knows its objects, and `read` gives their segments."""
