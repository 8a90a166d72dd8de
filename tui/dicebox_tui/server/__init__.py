"""`dicebox serve`: the app over SSH, with a process for each connection and shared tables."""
