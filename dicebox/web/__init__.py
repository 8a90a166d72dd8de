"""The page for phones. It reaches a server through a `Gate`."""
