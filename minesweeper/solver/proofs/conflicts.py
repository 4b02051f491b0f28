"""Finds a few clues that cannot all hold.

Such a conflict is the cause of an impossible position. It is also the core of a proof by cases: a
cell is safe if a mine there would put some clues in conflict.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import ceil

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import BLANK, EXPLODED, OPENED_MINE, SAFE_NUMBERS
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.bulk import Contradiction
from minesweeper.solver.clues.knowledge import Deductions
from minesweeper.solver.clues.spots import Spot, Spots
from minesweeper.solver.odds.counting import count_part
from minesweeper.solver.odds.parts import split
from minesweeper.solver.proofs.needs import Worksheet
from minesweeper.words import count, listing, name_number

# What it costs to set up one clue for counting.
_STEPS_PER_CLUE = 20

# The budget for finding a conflict is _STEPS, and enough more to set up every clue _SETUPS times.
_STEPS = 500_000
_SETUPS = 8

# A message names at most this many numbers.
_MOST_NAMED = 12


def count_cases(
    sheet: Worksheet,
    numbers: Sequence[Spot],
    budget: Budget,
    supposed: Mapping[Spot, bool] | None = None,
) -> int:
    """Count the ways to meet these numbers, whatever the mine total.

    ``supposed`` says of some cells whether to take them for mines, or for safe.
    """
    budget.spend(_STEPS_PER_CLUE * len(numbers))
    deductions = Deductions()
    for number in numbers:
        deductions.add(number, sheet.mines_needed(number), sheet.cells_of(number))
    for spot, is_mine in (supposed or {}).items():
        deductions.decide(spot, is_mine)
    try:
        deductions.compare()
    except Contradiction:
        return 0

    # Parts share no clue, so their counts multiply.
    cases = 1
    for groups in split(deductions.touching):
        part = count_part(groups, deductions.needs, budget)
        cases *= sum(part.counts.values())
    return cases


def drop_needless(numbers: Sequence[Spot], enough: Callable[[list[Spot]], bool]) -> list[Spot]:
    """Drop as many numbers as can be spared, so that those left are still ``enough``.

    Half of them are tried at a time, then a quarter, and so on down to one, each time from the end
    of the list. If ``enough`` runs out of budget, the numbers left by then are returned.
    """
    kept = list(numbers)
    at_a_time = len(kept)
    with suppress(OverBudget):
        while at_a_time > 1:
            at_a_time = ceil(at_a_time / 2)
            # Working from the end, a drop does not move the numbers that are still to be tried.
            for stop in range(len(kept), 0, -at_a_time):
                start = max(stop - at_a_time, 0)
                without_these = kept[:start] + kept[stop:]
                if without_these and enough(without_these):
                    kept = without_these
    return kept


def impossible(position: Position) -> MinesweeperError:
    """The error for a position that no layout fits. Its message names the simplest cause."""
    cause = _lone_conflict(position) or _shared_conflict(position)
    return MinesweeperError("no_board", f"no layout fits this position: {cause}")


def _lone_conflict(position: Position) -> str | None:
    """Describe the first number that cannot be met even by itself, if there is one."""
    for row, line in enumerate(position.lines):
        three_rows = position.lines[max(row - 1, 0) : row + 2]
        near_opened_mine = EXPLODED in "".join(three_rows)
        for col, symbol in enumerate(line):
            # A large board can be nearly all blanks, and only an opened mine can make one wrong.
            if symbol == BLANK and not near_opened_mine:
                continue
            if symbol in SAFE_NUMBERS:
                number = SAFE_NUMBERS[symbol]
                fault = _fault_of_number(position, (row, col), number)
                if fault is not None:
                    return f"{name_number(number, (row, col))} {fault}; check it"
    return None


def _fault_of_number(position: Position, cell: Cell, number: int) -> str | None:
    """Say why a cell's neighbours cannot hold this number of mines, or return None if they can."""
    around = [position[other] for other in neighbours(position.rows, position.cols, *cell)]
    opened_mines = around.count(OPENED_MINE)
    closed_cells = around.count(None)
    room = opened_mines + closed_cells
    if number > room:
        return f"has room for only {count(room, 'mine')}"
    if number < opened_mines:
        return f"touches {count(opened_mines, 'opened mine')}"
    return None


def _shared_conflict(position: Position) -> str:
    """Describe a few numbers that cannot all be met. If none are found, blame the mine total."""
    spots = Spots(position)
    sheet = Worksheet(spots, position.mines)
    all_numbers = sorted({number for cell in sheet.frontier() for number in sheet.numbers_at(cell)})
    budget = Budget(_STEPS + _SETUPS * _STEPS_PER_CLUE * len(all_numbers))

    def in_conflict(numbers: list[Spot]) -> bool:
        return count_cases(sheet, numbers, budget) == 0

    def name_all(numbers: list[Spot]) -> str:
        # These cells are open, so none is None: ``or 0`` is only for the type checker.
        names = [name_number(position[cell] or 0, cell) for cell in spots.cells(numbers)]
        return listing(names, _MOST_NAMED)

    with suppress(OverBudget):
        if in_conflict(all_numbers):
            culprits = drop_needless(all_numbers, in_conflict)
            return f"{name_all(culprits)} cannot all be right; check them"

    # The numbers agree with each other, as far as could be seen, so the total must be wrong.
    where = f"with {name_all(all_numbers)}" if all_numbers else "in the closed cells"
    return f"a total of {count(position.mines, 'mine')} cannot be placed {where}; check the total"
