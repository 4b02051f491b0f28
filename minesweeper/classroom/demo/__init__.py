"""Demonstrations for a projector: the flood fill, its overflow, and the shuffle."""
