"""What dicebox asks of a game, and the registry of those that answer."""
