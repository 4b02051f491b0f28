"""Our own data: saves, and the store of unfinished games and best times."""
