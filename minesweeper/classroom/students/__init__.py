"""Runs a student's work in a process of its own, for the lab and for the demo.

One rule covers all broken code. The work is a row of pieces: its top-level statements, whether they
come from a file, a notebook or a notebook's export. A piece that cannot be read or run is skipped,
with a note, and the rest is loaded on top of the code that the handout gives.

Read ``program`` and ``pieces`` for the reading, and then ``student`` and ``worker``
for the running. Those two speak in ``messages``.
"""
