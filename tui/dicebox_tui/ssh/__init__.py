"""The app over SSH, in a process of its own for each connection."""
