"""The tabs: one folder for each game, and the rules viewer."""
