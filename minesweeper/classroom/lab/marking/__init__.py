"""Marking the work: the cases, the checks of quality, and why a function fails."""
