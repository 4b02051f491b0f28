"""Exact odds: the solver's first public face."""

from collections.abc import Iterable
from dataclasses import dataclass

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import check_type
from minesweeper.engine.position import Position
from minesweeper.solver.clues.bulk import OTHER, PROVED_MINE
from minesweeper.solver.clues.deductions import Contradiction
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import find_all
from minesweeper.solver.odds.chances import Chances, compute_chances
from minesweeper.solver.proofs.conflicts import impossible


@dataclass(frozen=True)
class Analysis:
    odds: dict[Cell, float]  # the chance of a mine, for every closed cell
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    exact: bool  # False if the budget ran out and some odds are estimates; safe and mines hold all the same

    def __repr__(self) -> str:
        kind = "exact" if self.exact else "estimated"
        return f"<Analysis of {len(self.odds)} cells: {len(self.safe)} safe, {len(self.mines)} mines, {kind}>"


def work_out(position: Position, safe: Iterable[Cell] = ()) -> tuple[Knowledge, Chances]:
    """What is known, and the chances of the rest. Raises ``MinesweeperError`` if no layout fits."""
    check_type("a position, such as game.position,", position, Position)
    try:
        knowledge = Knowledge(position, safe)
        return knowledge, compute_chances(knowledge)
    except Contradiction:
        raise impossible(position) from None


def analyse(position: Position) -> Analysis:
    """Each closed cell's chance of being a mine, over all layouts that fit. Flags are not trusted."""
    return summarise(*work_out(position))


def summarise(knowledge: Knowledge, chances: Chances) -> Analysis:
    cells, certain = knowledge.spots.cells, chances.certain
    safe = cells([*knowledge.safe, *(spot for spot in certain if not certain[spot])])
    mines = cells(
        [*find_all(knowledge.states, PROVED_MINE), *(spot for spot in certain if certain[spot])]
    )
    closed = cells([spot for spot, state in enumerate(knowledge.states) if state != OTHER])
    odds = dict.fromkeys(closed, chances.outside_risk)
    odds.update(zip(cells(chances.risks), chances.risks.values(), strict=True))
    odds.update(dict.fromkeys(safe, 0.0))
    odds.update(dict.fromkeys(mines, 1.0))
    return Analysis(odds, frozenset(safe), frozenset(mines), chances.exact)
