"""The rules of the game. No I/O.

A *cell* is a ``(row, col)`` pair, and a *run* is cells side by side in one row. A cell is *closed* until it
is revealed, and *open* after. A closed cell may carry a *sign*: a flag or a ``?``. A *blank* is a safe cell
with no mine around it.

A *layout* is where the mines are; a *position* is what the player sees. A *board* is a layout with open cells
and signs. A *game* applies *moves* to a board, and the moves that one undo takes back are a *step*.

Read ``flood``, ``dealing``, ``moves`` and ``game``, in that order. ``grid`` is only there for speed.
"""

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, Run, check_cell, neighbours
from minesweeper.engine.dealing import (
    FIRST_RULES,
    SEED_DIGITS,
    SEEDS,
    Dealer,
    First,
    deal,
    fresh_seed,
    seed_after,
)
from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.game import BoardKind, Game
from minesweeper.engine.layout import MINE_SYMBOLS, SAFE_SYMBOLS, Layout
from minesweeper.engine.levels import (
    EASY,
    HARD,
    LEVEL_WORDS,
    LEVELS,
    MAX_SIDE,
    MEDIUM,
    OTHER_NAMES,
    Level,
    check_range,
)
from minesweeper.engine.moves import (
    CHORD,
    CHORD_ALL,
    FLAG,
    MARK,
    REVEAL,
    SURRENDER,
    SWEEP,
    Action,
    Move,
    Step,
    cells_chosen,
)
from minesweeper.engine.position import CLOSED_SYMBOLS, NUMBERS, POSITION_SYMBOLS, Position
from minesweeper.engine.rules import LOST, PAUSED, PLAYING, WIN_RULES, WON, Win
from minesweeper.engine.shuffle import Shuffle, fisher_yates
from minesweeper.engine.stopwatch import Clock
from minesweeper.engine.words import count, listing

# What the referee and the layers after it use.
# fmt: off
__all__ = [
    "CHORD", "CHORD_ALL", "CLOSED_SYMBOLS", "EASY", "FIRST_RULES", "FLAG", "HARD", "LEVELS", "LEVEL_WORDS",
    "LOST", "MARK", "MAX_SIDE", "MEDIUM", "MINE_SYMBOLS", "NUMBERS", "OTHER_NAMES", "PAUSED", "PLAYING",
    "POSITION_SYMBOLS", "REVEAL", "SAFE_SYMBOLS", "SEEDS", "SEED_DIGITS", "SURRENDER", "SWEEP", "WIN_RULES",
    "WON", "Action", "Board", "BoardKind", "Cell", "Cells", "Clock", "Dealer", "First", "Game", "Layout",
    "Level", "MinesweeperError", "Move", "Position", "Run", "Shuffle", "Step", "Win", "cells_chosen",
    "check_cell", "check_range", "check_type", "count", "deal", "fisher_yates", "fresh_seed", "listing",
    "neighbours", "seed_after",
]
# fmt: on
