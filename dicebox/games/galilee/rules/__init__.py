"""The rules of Galilée: the board, a trip on it, and the game."""
