"""Watching a flood fill call by call, for the ``trace`` command and for the classroom."""
