"""Compte tes 6, an option of the role-playing game IMPACT."""
