"""The ground floor that every game stands on: no I/O, no clock, no global random state."""
