"""What a person keeps, on screen: their own games, saves and records."""
