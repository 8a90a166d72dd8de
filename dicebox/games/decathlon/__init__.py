"""The Decathlon, designed by Reiner Knizia."""
