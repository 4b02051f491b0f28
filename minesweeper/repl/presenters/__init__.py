"""Replies as text, as speech and as JSON.

What only a rare reply needs is imported where it is used, so that a game starts without it.
"""
