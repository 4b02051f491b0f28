"""Reads layouts and positions as other people and programs write them.

A few forms announce themselves. Any other file is a table, which is read in every way that
docs/formats.rst allows. If just one board comes out, that is the file's. Otherwise it is refused.
"""
