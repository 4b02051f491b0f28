"""Odds for a part that is too tangled to count."""

from collections.abc import Sequence

from minesweeper.solver.clues.deductions import Deductions
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.parts import Group

_MOST_SWEEPS = 30
_UPDATES = 300_000


def uncertain(risk: float) -> float:
    """An estimate must never read as a certainty."""
    return min(max(risk, 0.001), 0.999)


def estimate_part(groups: Sequence[Group], clues: Deductions, density: float) -> dict[Spot, float]:
    """Start each cell at the board's density; then, clue by clue, scale its cells' odds to fit its need."""
    risks = {cell: density for group in groups for cell in group.cells}
    numbers = sorted({number for group in groups for number in group.numbers})
    for _ in range(max(2, min(_MOST_SWEEPS, _UPDATES // len(clues.needs)))):
        for number in numbers:
            cells, need = clues.cells[number], clues.needs[number]
            expected = sum([risks[cell] for cell in cells])
            scale = need * (len(cells) - expected) / (expected * (len(cells) - need))
            for cell in cells:
                risk = risks[cell]
                risks[cell] = uncertain(risk * scale / (1 - risk + risk * scale))
    return risks
