"""The page over HTTP and its socket."""
