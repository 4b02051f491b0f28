"""The rules of the game. No I/O.

A *cell* is a ``(row, col)`` pair. A *layout* is where the mines are; a *position* is what the player
sees. A *board* is a layout with open cells and flags. A *game* applies *moves* to a board.
"""
