"""The rules of the game. No I/O.

A *cell* is a ``(row, col)`` pair. It is *closed* until it is revealed, and *open* after. A closed
cell may carry a *sign*: a flag or a ``?``. A *blank* is a safe cell with no mine around it.

A *layout* is where the mines are, and a *position* is what the player sees. A *board* is a layout
with open cells and signs. A *game* makes *moves* on a board. The moves that one undo takes back,
such as those of one typed line, are a *step*.

Read in this order:

1. ``game.py``, from ``Game.play``: playing a step, winning, losing and undo.
2. ``moves.py``: what each move does to the board, and what a step remembers for undo.
3. ``dealing.py``: how the mines are placed, at the first reveal.
4. ``flood.py``: how one reveal opens a whole region, in the simplest way.
5. ``board.py``: the cells and their counts, which the moves change.

``grid.py`` is only there for speed, and the rest makes sense without it. It holds a board's cells,
and the fast flood that the game runs in place of the simple one.
"""
