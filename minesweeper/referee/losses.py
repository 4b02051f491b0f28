"""Why a game was lost: what could be known just before the move that opened a mine."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.moves import Action, cells_to_open
from minesweeper.engine.position import Position
from minesweeper.referee.advice import known_safe, odds_for, safe_start
from minesweeper.referee.review import Grade
from minesweeper.solver.analysis import work_out
from minesweeper.solver.guesses.tactics import choose_guess, coins
from minesweeper.solver.hints import flags_of
from minesweeper.solver.odds.chances import compute_chances
from minesweeper.solver.proofs.prover import Deduction, Prover

# A guess is sound if its risk is no more than this above the least on offer.
_NEARLY_AS_SAFE = 0.05


class Loss(NamedTuple):
    # The grade of the mine that was opened, and the board as it stood before that move.
    grade: Grade
    position: Position
    # If the move was a chord, the wrong flags that it trusted.
    wrong_flags: Sequence[Cell]
    # The proof that the cell was a mine or, failing that, that ``grade.missed`` was safe.
    proof: Sequence[Deduction]
    # Cells revealed earlier on the same line, if that could be known only once they had opened.
    opened_first: Sequence[Cell]
    is_sound_guess: bool


def explain_loss(game: Game, grades: Sequence[Grade]) -> Loss | None:
    """Explain a game that ended on a mine, given its grades. For any other game, None."""
    if game.status is not GameStatus.LOST or game.history[-1].surrendered:
        return None
    grade = next(grade for grade in grades if game.board.is_mine(*grade.cell))
    *earlier_moves, last_move = game.history[-1].moves
    wrong_flags = []
    if last_move.action is Action.CHORD:
        flags = game.board.flags_around(*last_move.cell)
        wrong_flags = [flag for flag in flags if not game.board.is_mine(*flag)]

    before_line = game.copy()
    before_line.undo()
    before_move = before_line.copy()
    earlier_cells = []
    for move in earlier_moves:
        earlier_cells += cells_to_open(before_move.board, move)
        before_move.play([move])
    was_hasty = bool(earlier_cells) and not _was_plain(grade, before_line)
    return Loss(
        grade,
        before_move.position,
        wrong_flags,
        proof=_proof(grade, before_move),
        opened_first=earlier_cells if was_hasty else (),
        is_sound_guess=_is_sound_guess(grade, before_move),
    )


def _was_plain(grade: Grade, game: Game) -> bool:
    """Whether all that a grade holds against the player could already be seen in a game."""
    if grade.risk == 1:
        return grade.cell in odds_for(game).mines
    return grade.missed is None or bool(odds_for(game).safe)


def _proof(grade: Grade, game: Game) -> list[Deduction]:
    goal = grade.cell if grade.risk == 1 else grade.missed
    if goal is None or goal == safe_start(game):
        return []
    knowledge, chances = work_out(game.position, known_safe(game))
    knowledge.accept(chances.certain)
    certain = knowledge.certain_cells()
    known_mines = [flag for flag in flags_of(knowledge) if certain.get(flag)]
    # On a tangled board, the review may have found what one look at the whole does not.
    certain[goal] = goal == grade.cell
    return Prover(game.position, certain, known_mines, known_safe(game)).prove_one_of([goal])


def _is_sound_guess(grade: Grade, game: Game) -> bool:
    """Whether a forced guess was nearly the safest, a coin toss that had to come, or a hint's."""
    if grade.safest is None or grade.risk == 1:
        return False
    if grade.risk <= grade.safest + _NEARLY_AS_SAFE:
        return True
    knowledge, chances = work_out(game.position)
    knowledge.accept(chances.certain)
    chances = compute_chances(knowledge)
    spot = knowledge.spots.spot(grade.cell)
    is_coin_toss = any(spot in coin for coin in coins(knowledge, chances))
    return is_coin_toss or spot == choose_guess(knowledge, chances).spot
