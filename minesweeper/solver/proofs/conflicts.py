"""Finds a few clues that cannot all hold: the cause of an impossible position, or the core of a proof."""

from collections.abc import Callable, Sequence
from math import prod

from minesweeper.engine.cells import neighbours
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import OPENED_MINE
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.deductions import Clues, Contradiction, Deductions
from minesweeper.solver.clues.knowledge import raw_clues
from minesweeper.solver.clues.spots import Spot, Spots
from minesweeper.solver.odds.counting import count_part
from minesweeper.solver.odds.parts import split
from minesweeper.words import count, listing

_STEPS = 500_000
_STEPS_PER_CLUE = 20  # what setting up a clue costs, beside a step of counting


def count_cases(
    clues: Clues, numbers: Sequence[Spot], budget: Budget, mine: Spot | None = None
) -> int:
    """The ways to meet these numbers, whatever the mine total; if a ``mine`` is given, with a mine there."""
    budget.spend(_STEPS_PER_CLUE * len(numbers))
    deductions = Deductions({number: clues[number] for number in numbers})
    if mine is not None:
        deductions.decide(mine, True)
    try:
        deductions.compare()
    except Contradiction:
        return 0
    parts = split(deductions.touching)
    return prod(
        sum(count_part(groups, deductions.needs, budget).counts.values()) for groups in parts
    )


def drop_needless(numbers: Sequence[Spot], enough: Callable[[list[Spot]], bool]) -> list[Spot]:
    """Drop numbers, last first and many at a time, while those left are enough and the budget lasts."""
    kept = list(numbers)
    chunk = len(kept)
    try:
        while chunk > 1:
            chunk = (chunk + 1) // 2
            for stop in range(len(kept), 0, -chunk):
                fewer = kept[: max(stop - chunk, 0)] + kept[stop:]
                if fewer and enough(fewer):
                    kept = fewer
    except OverBudget:
        pass
    return kept


def name_number(position: Position, cell: tuple[int, int]) -> str:
    return f"the {position[cell]} at {cell}"


def impossible(position: Position) -> MinesweeperError:
    """The refusal of a position that no layout fits."""
    cause = _lone_conflict(position) or _shared_conflict(position)
    return MinesweeperError("no_board", f"no layout fits this position: {cause}")


def _lone_conflict(position: Position) -> str | None:
    for row, line in enumerate(position.lines):
        near_opened_mine = "@" in "".join(position.lines[max(row - 1, 0) : row + 2])
        for col, symbol in enumerate(line):
            if symbol in "12345678" or (symbol == "." and near_opened_mine):
                around = [
                    position[cell] for cell in neighbours(position.rows, position.cols, row, col)
                ]
                number, known = position[row, col] or 0, around.count(OPENED_MINE)
                name = name_number(position, (row, col))
                if number > known + around.count(None):
                    return f"{name} has room for only {count(known + around.count(None), 'mine')}; check it"
                if number < known:
                    return f"{name} touches {count(known, 'opened mine')}; check it"
    return None


def _shared_conflict(position: Position) -> str:
    spots = Spots(position)
    clues = raw_clues(spots)
    budget = Budget(_STEPS + 8 * _STEPS_PER_CLUE * len(clues))

    def conflict(numbers: list[Spot]) -> bool:
        return not count_cases(clues, numbers, budget)

    def names(numbers: Sequence[Spot]) -> str:
        return listing([name_number(position, cell) for cell in spots.cells(numbers)], 12)

    try:
        if conflict(list(clues)):
            return f"{names(drop_needless(list(clues), conflict))} cannot all be right; check them"
    except OverBudget:
        pass
    numbers = f"with {names(list(clues))}" if clues else "in the closed cells"
    return f"a total of {count(position.mines, 'mine')} cannot be placed {numbers}; check the total"
