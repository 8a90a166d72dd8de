"""The page for phones and browsers: `site` serves it, and `visit` draws it and obeys its taps."""
