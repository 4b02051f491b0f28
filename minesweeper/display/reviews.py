"""A review: the reason for a loss, a tally of the reveals, and a line for each guess."""

from collections import Counter
from collections.abc import Sequence

from minesweeper.display.losses import MOST_STEPS_TOLD, compare_with_safest, explain_loss
from minesweeper.display.marked_board import Drawn, lay_out
from minesweeper.display.screen import Screen
from minesweeper.referee.losses import Loss, Surrender
from minesweeper.referee.review import Grade
from minesweeper.solver.wording.guesses import percent
from minesweeper.words import count, listing

_MOST_NAMED = 3


def say_review(grades: Sequence[Grade], loss: Loss | Surrender | None) -> list[str]:
    """A whole review as paragraphs, with no board."""
    if not grades:
        return ["No cell was revealed, so there is nothing to review."]
    reason = explain_loss(loss).words if loss else []
    return [*reason, f"{_tally(grades)}.", *map(_tell_guess, _other_guesses(grades, loss))]


def draw_review(
    grades: Sequence[Grade], loss: Loss | Surrender | None, screen: Screen
) -> list[str]:
    """A review with the board of its loss, if it has one to show, made to fit the screen."""
    if loss is None or not explain_loss(loss).pointers:
        return screen.wrap(*say_review(grades, loss))
    guesses = _other_guesses(grades, loss)
    guess_lines = screen.wrap(*map(_tell_guess, guesses))
    # To show the whole board, the guesses are cut to one line, and then left to the tally.
    one_line = screen.wrap(_list_guesses(guesses)) if len(guesses) > 1 else guess_lines
    for lines in (guess_lines, one_line, []):
        drawn = _most_that_fits(loss, _tally(grades), screen, reserved_lines=len(lines))
        if drawn.all_fits:
            return [*drawn.words, *drawn.board, *lines]
    # Only part of the board can be shown in any case.
    drawn = _most_that_fits(loss, _tally(grades), screen, reserved_lines=len(one_line))
    return [*drawn.words, *drawn.board, *one_line]


def _most_that_fits(
    loss: Loss | Surrender, caption: str, screen: Screen, reserved_lines: int
) -> Drawn:
    """A loss with as many steps of its proof as fit beside the whole board, but at least one."""
    for most_steps in range(MOST_STEPS_TOLD, 0, -1):
        drawn = lay_out(explain_loss(loss, most_steps), caption, screen, reserved_lines)
        if drawn.all_fits:
            break
    return drawn


def _tally(grades: Sequence[Grade]) -> str:
    """Such as ``31 reveals: 29 safe, 2 forced guesses``."""
    verdicts = Counter(grade.verdict for grade in grades)
    tallies = [f"{verdicts['safe']:,} safe"]
    if forced := verdicts["forced_guess"]:
        tallies.append(f"{forced:,} forced {'guess' if forced == 1 else 'guesses'}")
    if needless := verdicts["needless_guess"]:
        tallies.append(f"{needless:,} needless")
    if undecided := verdicts["undecided"]:
        tallies.append(f"{undecided:,} too tangled to judge")
    return f"{count(len(grades), 'reveal')}: {', '.join(tallies)}"


def _other_guesses(grades: Sequence[Grade], loss: Loss | Surrender | None) -> list[Grade]:
    """The reveals that were not safe, apart from the losing move, which has its own verdict."""
    losing_move = loss.chosen if isinstance(loss, Loss) else ()
    return [grade for grade in grades if grade.verdict != "safe" and grade.cell not in losing_move]


def _tell_guess(grade: Grade) -> str:
    """A review's line on one guess: its risk, and whether there was a better cell."""
    risk = f"risk {percent(grade.risk, grade.exact)}"
    if grade.verdict == "undecided":
        return f"Not judged: {grade.cell}, {risk}."
    if grade.verdict == "needless_guess":
        return f"Needless guess at {grade.cell}, {risk}: {grade.missed} was safe."
    return f"Forced guess at {grade.cell}, {risk}: {compare_with_safest(grade)}."


def _list_guesses(guesses: Sequence[Grade]) -> str:
    """Several guesses on one line."""
    cells = listing([grade.cell for grade in guesses], _MOST_NAMED)
    return f"Guesses at {cells}: a taller window tells all."
