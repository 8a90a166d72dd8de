"""The rules of the Decathlon: ten events as data over five shapes."""
