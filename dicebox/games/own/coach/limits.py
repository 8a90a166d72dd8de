"""The most that is solved exactly. Past any of these, the coach estimates."""

PLAYERS = 2
POSITIONS = 2_000_000
EDGES = 16_000_000  # from a move to a position that it can lead to
CALLS = 20_000_000  # of a game's `advance`
