"""From a recording to a meeting. `reading` is the way in."""
