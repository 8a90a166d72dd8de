"""The Compte tes 6 tab."""
