"""What the odds say about a game: advice, chances, reviews and simulations."""
