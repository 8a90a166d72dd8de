"""What is shown, as data, and its text, HTML and CSV."""
