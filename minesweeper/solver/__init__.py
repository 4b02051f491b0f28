"""Proofs, odds and guesses. It takes positions and has no way to reach the mines.

A *spot* is a cell as one integer. A *clue* is an open number, seen as the mines that it still *needs* among
its undecided neighbours. A *group* is the cells that touch the same clues, and a *part* is the groups that
clues tie together. docs/solver.rst explains the method.

``analysis`` and ``hints`` are the way in. Under them are ``clues``, ``odds``, ``proofs`` and ``guesses``.
"""
