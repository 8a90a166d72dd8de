"""All that dicebox keeps for one person."""
