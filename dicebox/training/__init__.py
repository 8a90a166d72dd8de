"""Getting better at the Decathlon: grades, the tutor, puzzles and the daily game."""
