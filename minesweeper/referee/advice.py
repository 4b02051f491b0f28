"""The solver's help for a game in play. The solver is shown the position, and never the mines."""

from collections.abc import Iterable, Iterator

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.symbols import CLOSED_SYMBOLS, FLAG, NUMBERS
from minesweeper.solver.analysis import Analysis, summarise, work_out
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.hints import Hint, advise, simple_hint
from minesweeper.solver.odds.chances import compute_chances

# A board is large if both its sides are longer than this.
_SMALL_SIDE = 9


def starts_safely(game: Game) -> bool:
    """Whether the mines are still to be dealt, and will spare whichever cell is revealed."""
    spares_first_cell = game.settings.first != "any" or game.settings.kind != "random"
    return game.layout is None and spares_first_cell


def safe_start(game: Game) -> Cell | None:
    """The cell that fixed mines were dealt for, if it is still closed and is indeed safe."""
    if not (game.deal and game.deal.fixed and game.deal.start):
        return None
    start = game.deal.start
    # Under the rule "any", the mines did not spare their start.
    if game.board.symbol(*start) in CLOSED_SYMBOLS and not game.board.is_mine(*start):
        return start
    return None


def known_safe(game: Game) -> list[Cell]:
    """The closed cells that the player has been told are safe."""
    start = safe_start(game)
    return [start] if start else []


def hint_for(game: Game, near: Cell = (0, 0)) -> Hint:
    """The hint for a game in play. Of equally simple steps, it takes the nearest to a cell."""
    start = safe_start(game)
    if start:
        why = f"This board was made to start at {start}, so that is safe."
        return simple_hint(start, 0.0, why, is_flagged=game.board.symbol(*start) == FLAG)
    if starts_safely(game):
        cell = opening_cell(game)
        why = f"The first reveal is always safe, and {cell} is a good place to start."
        return simple_hint(cell, 0.0, why, is_flagged=False)
    position = game.position
    knowledge, chances = work_out(position)
    return advise(position, knowledge, chances, near)


def odds_for(game: Game) -> Analysis:
    if starts_safely(game):
        odds = dict.fromkeys(_all_cells(game), 0.0)
        return Analysis(odds, safe=frozenset(odds), mines=frozenset(), exact=True)
    return summarise(*work_out(game.position, known_safe(game)))


def opening_cell(game: Game) -> Cell:
    """A good cell for the first reveal, among those that have no flag."""
    level = game.level
    if game.settings.first == "safe" and game.settings.kind == "random":
        # A corner is the likeliest to open a region.
        inset = 0
    else:
        # A region opens anyway, and it tends to be larger a little way in.
        inset = 3 if min(level.rows, level.cols) > _SMALL_SIDE else 2
    best = min(inset, (level.rows - 1) // 2), min(inset, (level.cols - 1) // 2)
    if game.board.can_open(*best):
        return best
    return next(cell for cell in _all_cells(game) if game.board.can_open(*cell))


def _all_cells(game: Game) -> Iterator[Cell]:
    return ((row, col) for row in range(game.level.rows) for col in range(game.level.cols))


def play_provable(game: Game) -> tuple[Step, list[Cell]]:
    """Make every provably safe reveal, as one step. Also returns the flagged safe cells."""
    flagged: list[Cell] = []

    def moves() -> Iterator[Move]:
        if starts_safely(game):
            yield Move(Action.REVEAL, opening_cell(game))
        yield from _provable_reveals(game, known_safe(game), flagged)

    return game.play(moves()), flagged


def _provable_reveals(game: Game, safe: Iterable[Cell], flagged: list[Cell]) -> Iterator[Move]:
    """Yield reveals that are provably safe. Each must be played before the next is taken.

    A safe cell that carries a flag is left alone, and added to ``flagged``.
    """
    knowledge = Knowledge(game.position, safe)
    while _find_safe(knowledge):
        spot, _ = knowledge.safe.popitem()
        cell = knowledge.spots.cell(spot)
        if game.board.symbol(*cell) == FLAG:
            flagged.append(cell)
            continue
        # A flood may have opened it since it was proved safe.
        if game.board.can_open(*cell):
            yield Move(Action.REVEAL, cell)
        knowledge.learn(spot, NUMBERS[game.board.symbol(*cell)])


def _find_safe(knowledge: Knowledge) -> bool:
    """Reason, the cheapest way first, until a closed cell is safe. Returns whether one is."""
    if not knowledge.safe:
        knowledge.settle()
    if not knowledge.safe:
        knowledge.compare()
    if not knowledge.safe:
        knowledge.accept(compute_chances(knowledge).certain)
    return bool(knowledge.safe)
