"""Plays on for as long as some cell is provably safe."""

from collections.abc import Iterator

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.position import NUMBERS
from minesweeper.solver.chances import weigh
from minesweeper.solver.knowledge import Knowledge


def provable_reveals(game: Game, flagged: list[Cell]) -> Iterator[Cell]:
    """Cells that are provably safe; each must be revealed before the next is asked for.

    A safe cell that carries a flag is left alone, and added to ``flagged``.
    """
    knowledge = Knowledge(game.position)
    while _find_safe(knowledge):
        spot, _ = knowledge.safe.popitem()
        cell = knowledge.spots.cell(spot)
        symbol = game.board.symbol(*cell)
        if symbol == "F":
            flagged.append(cell)
            continue
        if symbol not in NUMBERS:  # else a flood has opened it already
            yield cell
            symbol = game.board.symbol(*cell)
        knowledge.learn(spot, NUMBERS[symbol])


def _find_safe(knowledge: Knowledge) -> bool:
    """Reason, the cheapest way first, until some closed cell is proved safe. Returns whether one is."""
    if not knowledge.safe:
        knowledge.settle()
    if not knowledge.safe:
        knowledge.compare()
    if not knowledge.safe:
        knowledge.accept(weigh(knowledge).certain)
    return bool(knowledge.safe)
