"""Best play in any game that is given as a graph of positions, cycles included."""
