"""Galilée as a Markov chain: its exact values, and many games at once."""
