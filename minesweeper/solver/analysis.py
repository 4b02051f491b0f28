"""The odds of a position: each closed cell's chance of being a mine."""

from collections.abc import Iterable
from dataclasses import dataclass

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import check_type
from minesweeper.engine.position import Position
from minesweeper.solver.clues.bulk import NOT_CLOSED, PROVED_MINE
from minesweeper.solver.clues.deductions import Contradiction
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import find_all
from minesweeper.solver.odds.chances import Chances, compute_chances
from minesweeper.solver.proofs.conflicts import impossible


@dataclass(frozen=True)
class Analysis:
    """What a position says about its closed cells.

    ``odds`` gives every closed cell's chance of being a mine. ``safe`` and ``mines`` are the cells
    that are certain. ``exact`` is False if the work budget ran out, so that some odds are
    estimates; the cells in ``safe`` and ``mines`` are certain even then.
    """

    odds: dict[Cell, float]
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    exact: bool

    def __repr__(self) -> str:
        kind = "exact" if self.exact else "estimated"
        certain = f"{len(self.safe)} safe, {len(self.mines)} mines"
        return f"<Analysis of {len(self.odds)} cells: {certain}, {kind}>"


def analyse(position: Position) -> Analysis:
    """Find each closed cell's chance of being a mine, over all the layouts that fit.

    Flags are not trusted.
    """
    knowledge, chances = work_out(position)
    return summarise(knowledge, chances)


def work_out(position: Position, safe: Iterable[Cell] = ()) -> tuple[Knowledge, Chances]:
    """Deduce what the numbers decide, and find the chances of the cells that are left.

    ``safe`` are closed cells that the player has been told are safe. Raises ``MinesweeperError``
    if no layout fits the position.
    """
    check_type("a position, such as game.position,", position, Position)
    try:
        knowledge = Knowledge(position, safe)
        return knowledge, compute_chances(knowledge)
    except Contradiction:
        raise impossible(position) from None


def summarise(knowledge: Knowledge, chances: Chances) -> Analysis:
    """Merge what was deduced with what was counted, and turn spots back into cells."""
    spots = knowledge.spots

    # A cell is certain if either deduction or counting has decided it.
    safe = spots.cells(knowledge.safe)
    mines = spots.cells(find_all(knowledge.states, PROVED_MINE))
    for spot, is_mine in chances.certain.items():
        if is_mine:
            mines.append(spots.cell(spot))
        else:
            safe.append(spots.cell(spot))

    # Every closed cell starts with the risk of one that touches no number. Most then get their own.
    closed = [spot for spot, state in enumerate(knowledge.states) if state != NOT_CLOSED]
    odds = dict.fromkeys(spots.cells(closed), chances.outside_risk)
    for spot, risk in chances.risks.items():
        odds[spots.cell(spot)] = risk
    for cell in safe:
        odds[cell] = 0.0
    for cell in mines:
        odds[cell] = 1.0
    return Analysis(odds, frozenset(safe), frozenset(mines), chances.exact)
