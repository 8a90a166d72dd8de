"""The Galilée tab."""
