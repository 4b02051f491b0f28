"""Replies as text, as speech and as JSON. What only a rare reply needs is imported in its case."""
