"""What the app keeps for one person: the session, saves, settings and records."""
