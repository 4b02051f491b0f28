"""What each command does. A handler checks the game's status, then range, and returns a reply.

The solver, the store and the tracer are imported where they are used, so that a game starts
without them.
"""
