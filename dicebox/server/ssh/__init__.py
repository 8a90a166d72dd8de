"""The SSH side: who gets in, and what a connection may ask for."""
