"""Files and the data folder: layouts, positions, saves, unfinished games, best times."""
