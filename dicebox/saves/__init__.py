"""Games and sessions as JSON."""
