"""Looking back on a game: its review, its replay, and its mistakes as puzzles."""
