"""Whole games without a person: bots, the processes that play, the tournament and its standings."""
