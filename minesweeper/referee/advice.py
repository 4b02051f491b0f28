"""The solver's help for a game in play. The solver is shown the position, and never the mines."""

from collections.abc import Iterable, Iterator
from itertools import islice

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.symbols import FLAG, NUMBERS
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.findings import Analysis, Findings, analysis_of
from minesweeper.solver.hints import Advice, Hint, advise, advise_reveal, move_text
from minesweeper.solver.odds.chances import compute_chances

# A board is large if both its sides are longer than this.
_SMALL_SIDE = 9
_MOST_FLAGS_AT_ONCE = 8


def any_reveal_is_safe(game: Game) -> bool:
    """Whether the mines are still to be dealt, and will spare whichever cell is revealed."""
    first_reveal_can_lose = game.settings.first == "any" and game.settings.kind == "random"
    return game.layout is None and not first_reveal_can_lose


def known_safe(game: Game) -> list[Cell]:
    """The closed cells that the player has been told are safe."""
    start = game.safe_start
    return [start] if start else []


def findings_for(game: Game) -> Findings:
    """What the solver finds out from all that the player knows."""
    return Findings(game.position, known_safe(game))


def advice_for(game: Game, near: Cell = (0, 0)) -> Advice:
    """The advice for a game in play. Of equally simple steps, it takes the nearest to a cell."""
    start = game.safe_start
    if start:
        why = f"This board was made to start at {start}, so that is safe."
        hint = Hint(start, certain=True, risk=0.0, why=why)
        return advise_reveal(hint, is_flagged=game.board.symbol(*start) == FLAG)
    if any_reveal_is_safe(game):
        cell = opening_cell(game)
        why = f"The first reveal is always safe, and {cell} is a good place to start."
        return advise_reveal(Hint(cell, certain=True, risk=0.0, why=why), is_flagged=False)
    return advise(findings_for(game), near)


def flagging_the_rest(game: Game) -> str:
    """The line that flags a few more cells, for a game in which only mines are closed."""
    unflagged = (cell for cell in _all_cells(game) if game.board.can_open(*cell))
    return move_text("f", list(islice(unflagged, _MOST_FLAGS_AT_ONCE)))


def odds_for(game: Game) -> Analysis:
    """The chance that revealing each closed cell would lose the game."""
    if any_reveal_is_safe(game):
        odds = dict.fromkeys(_all_cells(game), 0.0)
        return Analysis(odds, safe=frozenset(odds), mines=frozenset(), exact=True)
    return analysis_of(findings_for(game))


def opening_cell(game: Game) -> Cell:
    """A good cell for the first reveal, among those that have no flag."""
    inset = _best_inset(game)
    # On a narrow board, the inset stops at the middle.
    row = min(inset, (game.level.rows - 1) // 2)
    col = min(inset, (game.level.cols - 1) // 2)
    if game.board.can_open(row, col):
        return row, col
    return next(cell for cell in _all_cells(game) if game.board.can_open(*cell))


def _best_inset(game: Game) -> int:
    """How many rows and columns in from a corner the first reveal does best."""
    if game.settings.first == "safe" and game.settings.kind == "random":
        # A corner is the likeliest to open a region.
        return 0
    # A region opens anyway, and it tends to be larger a little way in.
    is_large = min(game.level.rows, game.level.cols) > _SMALL_SIDE
    return 3 if is_large else 2


def _all_cells(game: Game) -> Iterator[Cell]:
    """Every cell of the board, row by row."""
    return ((row, col) for row in range(game.level.rows) for col in range(game.level.cols))


def play_provable(game: Game) -> tuple[Step, list[Cell]]:
    """Make every provably safe reveal, as one step.

    Returns the step, and the safe cells that stayed closed because they carry a flag.
    """
    flagged: list[Cell] = []

    def moves() -> Iterator[Move]:
        if any_reveal_is_safe(game):
            yield Move(Action.REVEAL, opening_cell(game))
        yield from _provable_reveals(game, known_safe(game), flagged)

    # ``flagged`` is filled in as the moves are played.
    step = game.play(moves())
    return step, flagged


def _provable_reveals(game: Game, safe: Iterable[Cell], flagged: list[Cell]) -> Iterator[Move]:
    """Yield reveals that are provably safe. Each must be played before the next is taken.

    ``safe`` are closed cells that the player has been told are safe. A safe cell that carries a
    flag is left alone, and added to ``flagged``.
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
