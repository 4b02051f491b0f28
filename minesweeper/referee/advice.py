"""The solver's help for a game in play. It is shown the position, and never the mines."""

from collections.abc import Iterable, Iterator

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.symbols import CLOSED_SYMBOLS, NUMBERS
from minesweeper.referee.match import Match
from minesweeper.solver.analysis import Analysis, summarise, work_out
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.hints import Hint, best_move
from minesweeper.solver.odds.chances import compute_chances


def starts_safely(match: Match) -> bool:
    """Whether the mines are still to be dealt, and will spare whichever cell is revealed."""
    return match.game.layout is None and (match.rules.first != "any" or match.rules.no_guess)


def known_safe(match: Match) -> list[Cell]:
    """The start of a fixed layout, while it is closed. Under ``--first any`` a start can be a mine."""
    start, board = match.game.start, match.game.board
    return (
        [start]
        if start and board.symbol(*start) in CLOSED_SYMBOLS and not board.is_mine(*start)
        else []
    )


def hint_for(match: Match) -> Hint:
    for cell in known_safe(match):
        flag = " Take your flag off it first." if match.game.board.symbol(*cell) == "F" else ""
        return Hint(
            cell, True, 0.0, f"This board was made to start at {cell}, so that is safe.{flag}"
        )
    if starts_safely(match):
        cell = opening_cell(match)
        return Hint(
            cell,
            True,
            0.0,
            f"The first reveal is always safe, and {cell} is a good place to start.",
        )
    return best_move(match.game.position)


def odds_for(match: Match) -> Analysis:
    if starts_safely(match):
        cells = _all_cells(match.game)
        odds = dict.fromkeys(cells, 0.0)
        return Analysis(odds, frozenset(odds), frozenset(), exact=True)
    return summarise(*work_out(match.game.position, known_safe(match)))


def opening_cell(match: Match) -> Cell:
    """A corner is likeliest to open a region. If one opens anyway, it is larger a little way in."""
    game, level = match.game, match.game.level
    inset = 3 if min(level.rows, level.cols) > 9 else 2
    if game.first == "safe" and not match.rules.no_guess:
        inset = 0
    best = min(inset, (level.rows - 1) // 2), min(inset, (level.cols - 1) // 2)
    if game.board.symbol(*best) != "F":
        return best
    return next(cell for cell in _all_cells(game) if game.board.symbol(*cell) != "F")


def _all_cells(game: Game) -> Iterator[Cell]:
    return ((row, col) for row in range(game.level.rows) for col in range(game.level.cols))


def play_provable(match: Match) -> tuple[Step, list[Cell]]:
    """Make every provably safe reveal, as one step. Also returns the safe cells that a flag kept closed."""
    flagged: list[Cell] = []

    def moves() -> Iterator[Move]:
        if starts_safely(match):
            yield Move(Action.REVEAL, opening_cell(match))
        yield from provable_reveals(match.game, flagged, known_safe(match))

    return match.game.play(moves()), flagged


def provable_reveals(game: Game, flagged: list[Cell], safe: Iterable[Cell] = ()) -> Iterator[Move]:
    """Reveals that are provably safe; each must be played before the next is asked for.

    A safe cell that carries a flag is left alone, and added to ``flagged``.
    """
    knowledge = Knowledge(game.position, safe)
    while _find_safe(knowledge):
        spot, _ = knowledge.safe.popitem()
        cell = knowledge.spots.cell(spot)
        symbol = game.board.symbol(*cell)
        if symbol == "F":
            flagged.append(cell)
            continue
        if symbol not in NUMBERS:  # else a flood has opened it already
            yield Move(Action.REVEAL, cell)
            symbol = game.board.symbol(*cell)
        knowledge.learn(spot, NUMBERS[symbol])


def _find_safe(knowledge: Knowledge) -> bool:
    """Reason, the cheapest way first, until some closed cell is proved safe. Returns whether one is."""
    if not knowledge.safe:
        knowledge.settle()
    if not knowledge.safe:
        knowledge.compare()
    if not knowledge.safe:
        knowledge.accept(compute_chances(knowledge).certain)
    return bool(knowledge.safe)
