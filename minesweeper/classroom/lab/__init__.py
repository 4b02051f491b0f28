"""The exercise: its starter file, its cases, the marking, and a game on the finished functions."""
