"""Galilée, designed by Charles-É. Jean."""
