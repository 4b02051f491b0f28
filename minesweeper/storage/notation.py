"""Moves as text, in the form that a player could type: ``flag 1 2 1 3; reveal 0 0``.

Saves and the store hold each step this way.
"""

from collections.abc import Iterable
from itertools import groupby

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.moves import Action, Move
from minesweeper.text import quote, whole_number

_ACTIONS_ON_CELLS = {action.value: action for action in Action if action is not Action.SURRENDER}


def format_moves(moves: Iterable[Move]) -> str:
    """Moves as text. A run with one action names it once: ``flag 1 2 1 3; reveal 0 0``."""
    parts = []
    for action, run in groupby(moves, key=lambda move: move.action):
        words = [action.value]
        if action is not Action.SURRENDER:
            for move in run:
                row, col = move.cell
                words.append(f"{row} {col}")
        parts.append(" ".join(words))
    return "; ".join(parts)


def parse_moves(text: str) -> list[Move]:
    """Read what ``format_moves`` wrote, and refuse anything else."""
    if text == Action.SURRENDER.value:
        return [Move(Action.SURRENDER)]
    return [move for part in text.split("; ") for move in _parse_part(part)]


def _parse_part(text: str) -> list[Move]:
    """Read one action and its cells, such as ``flag 1 2 1 3``, as a move for each cell."""
    name, *words = text.split(" ")
    numbers = [number for number in map(whole_number, words) if number is not None]
    are_pairs_of_numbers = len(numbers) == len(words) and len(numbers) % 2 == 0
    if name not in _ACTIONS_ON_CELLS or not are_pairs_of_numbers:
        raise MinesweeperError("file_error", f"{quote(text)} is not a move")
    rows, cols = numbers[0::2], numbers[1::2]
    return [Move(_ACTIONS_ON_CELLS[name], cell) for cell in zip(rows, cols, strict=True)]
