"""Why a game was lost: what could be known just before the mine was opened, or the surrender."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.moves import cells_to_open, wrong_flags_trusted
from minesweeper.engine.position import Position
from minesweeper.referee.advice import advice_for, findings_for, odds_for
from minesweeper.referee.review import Grade
from minesweeper.solver.hints import Advice
from minesweeper.solver.proofs.step import Deduction

# A guess is sound if its risk is no more than this above the least on offer.
_NEARLY_AS_SAFE = 0.05


class Loss(NamedTuple):
    """The facts about the move that opened a mine."""

    # The grade of the mine that was opened, and the board as it stood before that move.
    grade: Grade
    position: Position
    # All the cells that the move chose. Only a chord chooses more than that mine.
    chosen: Sequence[Cell]
    # If the move was a chord, the wrong flags that it trusted.
    wrong_flags: Sequence[Cell]
    # The proof that the cell was a mine or, failing that, that ``grade.missed`` was safe.
    proof: Sequence[Deduction]
    # The cells revealed earlier on the same line, if the fault showed only once they had opened.
    opened_first: Sequence[Cell]
    is_sound_guess: bool


class Surrender(NamedTuple):
    """What there was to find in the position that the player gave up."""

    position: Position
    # None if only mines were closed.
    advice: Advice | None


def find_loss(game: Game, grades: Sequence[Grade], last_cell: Cell) -> Loss | Surrender | None:
    """Explain a lost game, given its grades and the cell of its last move.

    Returns None for a game that was won, or given up before any reveal.
    """
    if game.status is not GameStatus.LOST or not grades:
        return None
    if game.history[-1].surrendered:
        return _before_surrender(game, last_cell)
    return _before_mine(game, grades)


def _before_surrender(game: Game, near: Cell) -> Surrender:
    """Find what a hint would have told just before the surrender."""
    before = game.copy()
    before.undo()
    return Surrender(before.position, advice_for(before, near) if before.safe_left else None)


def _before_mine(game: Game, grades: Sequence[Grade]) -> Loss:
    mine_grade = next(grade for grade in grades if game.board.is_mine(*grade.cell))
    *earlier_moves, last_move = game.history[-1].moves

    # One line can hold several moves. Go back to before the line, and play all but its last.
    before_line = game.copy()
    before_line.undo()
    before_move = before_line.copy()
    earlier_cells = []
    for move in earlier_moves:
        earlier_cells += cells_to_open(before_move.board, move)
        before_move.play([move])

    # The player typed the whole line at once. So if the mistake could be seen only from the cells
    # that its earlier moves opened, the explanation names those cells.
    fault_showed_late = bool(earlier_cells) and not _fault_was_visible(mine_grade, before_line)
    return Loss(
        mine_grade,
        before_move.position,
        chosen=cells_to_open(before_move.board, last_move),
        wrong_flags=wrong_flags_trusted(game.board, last_move),
        proof=_proof(mine_grade, before_move),
        opened_first=earlier_cells if fault_showed_late else (),
        is_sound_guess=_is_sound_guess(mine_grade, before_move),
    )


def _fault_was_visible(grade: Grade, earlier_game: Game) -> bool:
    """Whether the fault that a grade finds could already be seen earlier in the game.

    The fault is to open a certain mine, or to guess while some cell is safe.
    """
    if grade.risk == 1:
        return grade.cell in odds_for(earlier_game).mines
    if grade.missed is not None:
        return bool(odds_for(earlier_game).safe)
    # A forced guess is no fault, so nothing was hidden.
    return True


def _proof(grade: Grade, game: Game) -> list[Deduction]:
    """Prove that the graded cell was a mine or, failing that, that the missed cell was safe.

    ``game`` is as it stood before the move. The proof is empty if there is nothing to prove.
    """
    was_certain_mine = grade.risk == 1
    goal = grade.cell if was_certain_mine else grade.missed
    # The player was told that a fixed board's start is safe, so that needs no proof.
    if goal is None or goal == game.safe_start:
        return []
    return findings_for(game).prove(goal, is_mine=was_certain_mine)


def _is_sound_guess(grade: Grade, game: Game) -> bool:
    """Whether a reveal was a forced guess, and well chosen. ``game`` is as it stood before it.

    A guess is well chosen if it is nearly the safest, a coin toss, or the one that a hint gives.
    """
    # Only a forced guess has a ``safest``, which is the least risk that was on offer.
    if grade.safest is None or grade.risk == 1:
        return False
    if grade.risk <= grade.safest + _NEARLY_AS_SAFE:
        return True

    findings = findings_for(game)
    guess, _ = findings.best_guess()
    return findings.is_coin_toss(grade.cell) or findings.spots.cell(guess.spot) == grade.cell
