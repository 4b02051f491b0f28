"""Odds, proofs and guesses. The solver is given a position, and has no way to reach the mines.

These words are used throughout:

* A *spot* is a cell, written as one integer.
* A closed cell is *undecided* until it is proved to be safe or a mine.
* A *clue* is an open number, seen as the mines that it still *needs* in its undecided neighbours.
  In the code, ``number`` is as a rule the spot of such a number.
* A *group* is the undecided cells that touch the same clues.
* A *part* is the groups that clues tie together. Two parts share no clue.
* The undecided cells that touch no clue are *outside*.
* A cell's *risk* is its chance of being a mine.

Start reading at ``hints``. It asks ``findings``, which is built on ``clues``,
``odds``, ``proofs`` and ``guesses``. docs/solver.rst explains the method.
"""
