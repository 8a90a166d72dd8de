"""Files that a crash cannot tear, locks, and the cache of solved tables."""
