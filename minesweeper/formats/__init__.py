"""Reads layouts and positions as other people and programs write them."""
