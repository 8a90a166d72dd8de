"""The Decathlon tab."""
