"""The tab for the daily Decathlon, puzzles and progress."""
