"""Hints, nudges and reviews: their words, and the cells that those point at."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.display.styles import Pointer
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.referee.losses import Loss
from minesweeper.referee.review import Grade
from minesweeper.solver.hints import Hint
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.prover import Deduction, numbers_of, uses_total
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.solver.proofs.wording import percent, tell_proof
from minesweeper.words import count, listing, name_number

_MOST_NAMED = 3


class Explanation(NamedTuple):
    """Words about a position, with what they point at on its board."""

    position: Position
    words: str
    pointers: dict[Cell, Pointer]
    # What each kind of pointer means here.
    meanings: dict[Pointer, str]


_MEANINGS = {
    Pointer.SAFE: "safe",
    Pointer.MINE: "mine",
    Pointer.NUMBER: "number",
    Pointer.INVOLVED: "shared",
}


def explain_hint(position: Position, hint: Hint) -> Explanation:
    """A hint's next step: the reason for it, what to type, and the cells to point at."""
    step = hint.step
    words = f"{step.reason} Type '{step.command}'."
    if step.deduction:
        return _explain_proof(position, words, [step.deduction])
    meaning = "safe" if hint.certain else "guess"
    return Explanation(position, words, {hint.cell: Pointer.SAFE}, {Pointer.SAFE: meaning})


def explain_nudge(position: Position, hint: Hint) -> Explanation:
    """Where to look for a hint's next step, without giving the step away."""
    deduction = hint.step.deduction
    numbers = []
    if deduction:
        numbers = numbers_of(deduction)
        words = _where_to_look(position, deduction)
    elif hint.certain:
        # Only a first reveal is safe without a deduction.
        words = "A cell is safe: the board's start if it names one, or else any first reveal."
    else:
        words = "No cell is proved safe; 'hint' gives the best guess."
    if hint.step.wrong_flags:
        words += " One of your flags is wrong."
    return Explanation(position, words, dict.fromkeys(numbers, Pointer.NUMBER), _MEANINGS)


def _where_to_look(position: Position, deduction: Deduction) -> str:
    """Such as ``A mine can be found: look at the 1 at (0, 2).``"""
    found = "A mine can be found" if deduction.is_mine else "A cell is provably safe"
    names = [name_number(position[cell] or 0, cell) for cell in numbers_of(deduction)]
    ways = []
    if names:
        ways.append(f"look at {listing(names)}")
    if uses_total(deduction):
        ways.append("count the mines that are left")
    return f"{found}: {', and '.join(ways)}."


def _explain_proof(position: Position, words: str, proof: Sequence[Deduction]) -> Explanation:
    """A proof's words, with pointers at the numbers that it uses and the cells that it decides.

    The other cells that its last step reasons about get a pointer too.
    """
    last = proof[-1]
    pointers = dict.fromkeys(_cells_involved(last), Pointer.INVOLVED)
    for step in proof:
        pointers |= dict.fromkeys(numbers_of(step), Pointer.NUMBER)
        pointers |= dict.fromkeys(step.cells, Pointer.MINE if step.is_mine else Pointer.SAFE)

    meanings = dict(_MEANINGS)
    if isinstance(last, WhatIf):
        meanings[Pointer.INVOLVED] = "what if"
    elif uses_total(last):
        meanings[Pointer.INVOLVED] = "counted"
    return Explanation(position, words, pointers, meanings)


def _cells_involved(step: Deduction) -> list[Cell]:
    """The cells that a step reasons about: those its numbers share, or those in its "what if"."""
    if isinstance(step, Count):
        return [cell for part in step.parts for cell in part.cells & step.whole.cells]
    if isinstance(step, WhatIf):
        return [cell for link in step.links for cell in link.cells]
    return []


def tell_review(grades: Sequence[Grade]) -> list[str]:
    """A count of the reveals, and a line for each that was not safe."""
    if not grades:
        return ["No cell was revealed, so there is nothing to review."]
    verdicts = Counter(grade.verdict for grade in grades)
    guesses = "guess" if verdicts["forced_guess"] == 1 else "guesses"
    tallies = [
        f"{verdicts['safe']:,} safe",
        f"{verdicts['forced_guess']:,} forced {guesses}",
        f"{verdicts['needless_guess']:,} needless",
    ]
    if verdicts["undecided"]:
        tallies.append(f"{verdicts['undecided']:,} too tangled to judge")
    summary = f"{count(len(grades), 'reveal')}: {', '.join(tallies)}."
    details = [_tell_guess(grade) for grade in grades if grade.verdict != "safe"]
    return [summary, *details]


def _tell_guess(grade: Grade) -> str:
    """A review's line on one guess: its risk, and whether there was a better cell."""
    risk = "a provable mine" if grade.risk == 1 else f"risk {percent(grade.risk, grade.exact)}"
    if grade.verdict == "undecided":
        return f"Not judged: {grade.cell}, {risk}."
    # Only a forced guess records the risk of the safest cell.
    if grade.safest is None:
        return f"Needless guess at {grade.cell}, {risk}: {grade.missed} was safe."
    if grade.safest_cell == grade.cell:
        return f"Forced guess at {grade.cell}, {risk}: no cell was safer."
    least = percent(grade.safest, grade.exact)
    return f"Forced guess at {grade.cell}, {risk}: the safest was {grade.safest_cell}, at {least}."


def explain_loss(loss: Loss) -> Explanation:
    """Why a game was lost, shown on the board as it stood before the losing move."""
    grade = loss.grade
    words = _tell_loss(loss)
    if loss.proof:
        explanation = _explain_proof(loss.position, words, loss.proof)
        # The proof may be that another cell was safe, and never mention the mine.
        explanation.pointers[grade.cell] = Pointer.MINE
        return explanation

    # With no proof to show, point at the mine, and at a better cell if there was one.
    pointers = {grade.cell: Pointer.MINE}
    better = grade.missed or grade.safest_cell
    if better and better != grade.cell:
        pointers[better] = Pointer.SAFE
    meanings = dict(_MEANINGS)
    if not grade.missed:
        meanings[Pointer.SAFE] = "safest"
    return Explanation(loss.position, words, pointers, meanings)


def _tell_loss(loss: Loss) -> str:
    """The verdict on the losing move, what led to it, and any proof that the player missed."""
    sentences = [_verdict_on(loss)]
    if loss.opened_first:
        first = listing(loss.opened_first, _MOST_NAMED)
        sentences.append(f"That showed only once {first}, on the same line, had opened.")
    if loss.wrong_flags:
        flags = "flag" if len(loss.wrong_flags) == 1 else "flags"
        sentences.append(f"The chord trusted your wrong {flags} at {listing(loss.wrong_flags)}.")
    if loss.proof:
        sentences.append(tell_proof(loss.position, loss.proof))
    return " ".join(sentences)


def _verdict_on(loss: Loss) -> str:
    """A sentence on whether the losing move was a mistake, a poor guess or bad luck."""
    grade = loss.grade
    if grade.risk == 1:
        return f"You lost by a mistake: {grade.cell} had to be a mine."
    if grade.missed:
        return f"You lost by a needless guess at {grade.cell}: {grade.missed} was safe."
    # The least risk is known only if the solver could show that no cell was safe.
    if grade.safest is None:
        return f"The board was too tangled to tell whether {grade.cell} was bad luck."
    if loss.is_sound_guess:
        return f"You lost by bad luck: no cell was safe, and {grade.cell} was a sound guess."
    risk = percent(grade.risk, grade.exact)
    least = percent(grade.safest, grade.exact)
    return (
        f"You had to guess, but chose badly: {grade.cell} had a risk of {risk}, "
        f"and {grade.safest_cell} only {least}."
    )
