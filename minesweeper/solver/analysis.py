"""Exact odds: the solver's first public face."""

from dataclasses import dataclass

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.chances import Chances, weigh
from minesweeper.solver.deductions import Contradiction
from minesweeper.solver.knowledge import Knowledge
from minesweeper.solver.spots import find_all
from minesweeper.solver.sweep import MINE, OTHER


@dataclass(frozen=True)
class Analysis:
    odds: dict[Cell, float]  # the chance of a mine, for every unopened cell
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    exact: bool  # False if the budget ran out and some odds are estimates; safe and mines hold all the same

    def __repr__(self) -> str:
        kind = "exact" if self.exact else "estimated"
        return f"<Analysis of {len(self.odds)} cells: {len(self.safe)} safe, {len(self.mines)} mines, {kind}>"


def study(position: Position) -> tuple[Knowledge, Chances]:
    """Raises ``MinesweeperError`` if no layout fits."""
    try:
        knowledge = Knowledge(position)
        return knowledge, weigh(knowledge)
    except Contradiction:
        from minesweeper.solver.conflicts import impossible

        raise impossible(position) from None


def analyse(position: Position) -> Analysis:
    """Each unopened cell's chance of being a mine, over all layouts that fit. Flags are not trusted."""
    return summarise(*study(position))


def summarise(knowledge: Knowledge, chances: Chances) -> Analysis:
    cells = knowledge.spots.cells
    safe = cells([*knowledge.safe, *(spot for spot, is_mine in chances.certain.items() if not is_mine)])
    mines = cells(
        [*find_all(knowledge.states, MINE), *(s for s, is_mine in chances.certain.items() if is_mine)]
    )
    closed = cells([spot for spot, state in enumerate(knowledge.states) if state != OTHER])
    odds = dict.fromkeys(closed, chances.outside_risk)
    odds.update(zip(cells(chances.risks), chances.risks.values(), strict=True))
    odds.update(dict.fromkeys(safe, 0.0))
    odds.update(dict.fromkeys(mines, 1.0))
    return Analysis(odds, frozenset(safe), frozenset(mines), chances.exact)
