"""Shared tables, and the referee that runs them inside the server."""
