"""Speed, as ratios against peers in one run. See docs/speed.md."""
