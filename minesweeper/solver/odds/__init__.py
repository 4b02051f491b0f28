"""The chance of a mine in each cell: counted if the budget allows, else estimated."""
