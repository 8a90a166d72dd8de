"""Looking back on a game: its review and its replay."""
