"""Speed, as ratios against peers in one run. See docs/contributing/speed.md."""
