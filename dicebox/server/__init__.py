"""The server: listening, limits, processes and the host's tools."""
