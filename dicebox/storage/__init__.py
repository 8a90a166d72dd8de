"""What dicebox keeps for one person: the session, named saves, records and finished games."""
