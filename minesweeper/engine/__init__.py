"""The rules of the game. No I/O.

A *cell* is a ``(row, col)`` pair, and a *run* is cells side by side in one row. A cell is *closed* until it
is revealed, and *open* after. A closed cell may carry a *sign*: a flag or a ``?``. A *blank* is a safe cell
with no mine around it.

A *layout* is where the mines are; a *position* is what the player sees. A *board* is a layout with open cells
and signs. A *game* applies *moves* to a board, and the moves that one undo takes back are a *step*.

Read ``flood``, ``dealing``, ``moves`` and ``game``, in that order. ``grid`` is only there for speed.
"""
