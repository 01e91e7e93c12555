"""The contents of the detail pane and of the full pages, as lists of paragraphs."""
