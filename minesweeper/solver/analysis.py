"""The odds of a position: each closed cell's chance of being a mine."""

from dataclasses import dataclass

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.findings import Findings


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
    return analysis_of(Findings(position))


def analysis_of(findings: Findings) -> Analysis:
    safe, mines = frozenset(findings.safe), frozenset(findings.mines)
    return Analysis(findings.odds(), safe, mines, findings.exact)
