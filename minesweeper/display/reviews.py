"""A review: why a game was lost, a tally of the reveals, and a line for each guess."""

from collections import Counter
from collections.abc import Sequence

from minesweeper.display.hints import (
    MEANINGS,
    Drawn,
    Explanation,
    explain_reveal,
    explain_steps,
    lay_out,
)
from minesweeper.display.move_notes import blame_flags
from minesweeper.display.screen import Pointer, Screen
from minesweeper.engine.position import Position
from minesweeper.referee.losses import Loss, Surrender
from minesweeper.referee.review import Grade
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.wording import sum_up, tell_step
from minesweeper.words import count, listing, percent

# With more steps than this, a reader cannot tell which pointers belong to which.
MOST_STEPS_TOLD = 3
_MOST_NAMED = 3


def explain_loss(loss: Loss | Surrender, most_steps: int = MOST_STEPS_TOLD) -> Explanation:
    """Why a game was lost, on the board as it stood before its last move.

    Of a proof, only the last ``most_steps`` are told and pointed at.
    """
    if isinstance(loss, Surrender):
        return _explain_surrender(loss, most_steps)
    return _explain_mine(loss, most_steps)


def _explain_surrender(surrender: Surrender, most_steps: int) -> Explanation:
    """The step that a player who gave up could have taken."""
    position, advice = surrender
    if advice is None:
        return Explanation(position, ["You gave up with only mines left to flag."], {})
    if advice.proof:
        verdict = "You gave up with a safe cell to find."
        return _explain_proof(position, verdict, advice.proof, most_steps)
    if advice.deduction:
        verdict = "You gave up with no safe cell to find, but a mine to flag."
        return _explain_proof(position, verdict, [advice.deduction], most_steps)
    return explain_reveal(position, advice.hint, [f"You gave up here. {advice.hint.why}"])


def _explain_mine(loss: Loss, most_steps: int) -> Explanation:
    """The verdict on the move that opened a mine, what led to it, and any proof that was missed."""
    grade = loss.grade
    sentences = [_verdict_on(loss)]
    if loss.opened_first:
        first = listing(loss.opened_first, _MOST_NAMED)
        sentences.append(f"That showed only once {first}, on the same line, had opened.")
    verdict = " ".join(sentences + blame_flags(loss.wrong_flags))

    if loss.proof:
        explanation = _explain_proof(loss.position, verdict, loss.proof, most_steps)
        # The proof may be that another cell was safe, and never mention the mine.
        explanation.pointers[grade.cell] = Pointer.MINE
        return explanation

    # With no proof to show, point at the mine, and at a better cell if the verdict names one.
    pointers = {grade.cell: Pointer.MINE}
    if grade.missed:
        pointers[grade.missed] = Pointer.SAFE
    elif grade.safest_cell and _had_a_safer_cell(grade):
        pointers[grade.safest_cell] = Pointer.GUESS
    return Explanation(loss.position, [verdict], pointers, MEANINGS | {Pointer.GUESS: "safest"})


def _explain_proof(
    position: Position, verdict: str, proof: Sequence[Deduction], most_steps: int
) -> Explanation:
    """A verdict, and then the last steps of its proof."""
    late = proof[-most_steps:]
    # The board can show the regions of only one step.
    while sum(bool(step.letters) for step in late) > 1:
        late = late[1:]
    early = proof[: -len(late)]
    opening = f"{verdict} {sum_up(early, late)}" if early else verdict

    def words(are_marked: bool) -> list[str]:
        return [opening, *(line for step in late for line in tell_step(step, are_marked))]

    return explain_steps(position, late, words(are_marked=False), words(are_marked=True))


def _verdict_on(loss: Loss) -> str:
    """A sentence on whether the losing move was a mistake, a poor guess or bad luck."""
    grade = loss.grade
    if grade.risk == 1:
        return f"You lost by a mistake: {grade.cell} had to be a mine."
    risk = percent(grade.risk, grade.exact)
    if grade.missed:
        return f"You lost by guessing {grade.cell}, risk {risk}, while {grade.missed} was safe."
    # The least risk is known only if the solver could show that no cell was safe.
    if grade.safest is None:
        return f"The board was too tangled to tell whether {grade.cell} was bad luck."
    if loss.is_sound_guess:
        opening = f"You lost by bad luck: no cell was safe, and {grade.cell} was a sound guess."
    else:
        opening = f"You had to guess, but {grade.cell} was a poor choice."
    return f"{opening} Its risk was {risk}: {compare_with_safest(grade)}."


def compare_with_safest(grade: Grade) -> str:
    """How a forced guess compares with the safest cell that there was."""
    if grade.safest is not None and _had_a_safer_cell(grade):
        return f"the safest was {grade.safest_cell}, at {percent(grade.safest, grade.exact)}"
    if grade.safest_cell == grade.cell:
        return "no cell was safer"
    return "no cell was clearly safer"


def _had_a_safer_cell(grade: Grade) -> bool:
    """Whether a forced guess had a safer choice. Two risks that read the same count as equal."""
    if grade.safest is None:
        return False
    return percent(grade.safest, grade.exact) != percent(grade.risk, grade.exact)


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
