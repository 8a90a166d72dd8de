"""People, tables and the referee, with no transport."""
