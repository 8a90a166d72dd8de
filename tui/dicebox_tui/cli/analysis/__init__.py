"""The commands that analyse: `odds`, `simulate` and `review`."""
