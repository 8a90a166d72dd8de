"""The toolkit that the tabs and screens are made of. It knows no game."""
