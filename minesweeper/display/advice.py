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
    step = hint.step
    words = f"{step.reason} Type '{step.command}'."
    if step.deduction:
        return _explain_proof(position, words, [step.deduction])
    meaning = "safe" if hint.certain else "guess"
    return Explanation(position, words, {hint.cell: Pointer.SAFE}, {Pointer.SAFE: meaning})


def explain_nudge(position: Position, hint: Hint) -> Explanation:
    """Where the step of a hint is to be found, but not what it is."""
    deduction = hint.step.deduction
    numbers = numbers_of(deduction) if deduction else []
    if deduction:
        found = "A mine can be found" if deduction.is_mine else "A cell is provably safe"
        names = [name_number(position[number] or 0, number) for number in numbers]
        ways = [f"look at {listing(names)}"] if names else []
        if uses_total(deduction):
            ways.append("count the mines that are left")
        words = f"{found}: {', and '.join(ways)}."
    elif hint.certain:
        words = "A cell is safe: the board's start if it names one, or else any first reveal."
    else:
        words = "No cell is proved safe; 'hint' gives the best guess."
    if hint.step.wrong_flags:
        words += " One of your flags is wrong."
    return Explanation(position, words, dict.fromkeys(numbers, Pointer.NUMBER), _MEANINGS)


def _explain_proof(position: Position, words: str, proof: Sequence[Deduction]) -> Explanation:
    """Point at what every step decides and uses, and at the cells on the way of the last step."""
    last = proof[-1]
    pointers = dict.fromkeys(_cells_on_the_way(last), Pointer.INVOLVED)
    for step in proof:
        pointers |= dict.fromkeys(numbers_of(step), Pointer.NUMBER)
        pointers |= dict.fromkeys(step.cells, Pointer.MINE if step.is_mine else Pointer.SAFE)
    meanings = dict(_MEANINGS)
    if isinstance(last, WhatIf):
        meanings[Pointer.INVOLVED] = "what if"
    elif uses_total(last):
        meanings[Pointer.INVOLVED] = "counted"
    return Explanation(position, words, pointers, meanings)


def _cells_on_the_way(step: Deduction) -> list[Cell]:
    """The cells that a count's numbers share, or those that a "what if" goes through."""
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
    counts = [
        f"{verdicts['safe']:,} safe",
        f"{verdicts['forced_guess']:,} forced {_guesses(verdicts['forced_guess'])}",
        f"{verdicts['needless_guess']:,} needless",
    ]
    if verdicts["undecided"]:
        counts.append(f"{verdicts['undecided']:,} too tangled to judge")
    lines = [f"{count(len(grades), 'reveal')}: {', '.join(counts)}."]
    return lines + [_tell_guess(grade) for grade in grades if grade.verdict != "safe"]


def _guesses(number: int) -> str:
    return "guess" if number == 1 else "guesses"


def _tell_guess(grade: Grade) -> str:
    risk = "a provable mine" if grade.risk == 1 else f"risk {percent(grade.risk, grade.exact)}"
    if grade.verdict == "undecided":
        return f"Not judged: {grade.cell}, {risk}."
    if grade.safest is None:
        return f"Needless guess at {grade.cell}, {risk}: {grade.missed} was safe."
    if grade.safest_cell == grade.cell:
        return f"Forced guess at {grade.cell}, {risk}: no cell was safer."
    least = percent(grade.safest, grade.exact)
    return f"Forced guess at {grade.cell}, {risk}: the safest was {grade.safest_cell}, at {least}."


def explain_loss(loss: Loss) -> Explanation:
    """What could be known before the losing move."""
    grade = loss.grade
    sentences = [_verdict_on(loss)]
    if loss.opened_first:
        first = listing(loss.opened_first, _MOST_NAMED)
        sentences.append(f"That showed only once {first}, on the same line, had opened.")
    if loss.wrong_flags:
        flags = "flag" if len(loss.wrong_flags) == 1 else "flags"
        sentences.append(f"The chord trusted your wrong {flags} at {listing(loss.wrong_flags)}.")
    if not loss.proof:
        pointers = {grade.cell: Pointer.MINE}
        better = grade.missed or grade.safest_cell
        if better and better != grade.cell:
            pointers[better] = Pointer.SAFE
        meanings = _MEANINGS if grade.missed else _MEANINGS | {Pointer.SAFE: "safest"}
        return Explanation(loss.position, " ".join(sentences), pointers, meanings)
    sentences.append(tell_proof(loss.position, loss.proof))
    explanation = _explain_proof(loss.position, " ".join(sentences), loss.proof)
    explanation.pointers[grade.cell] = Pointer.MINE
    return explanation


def _verdict_on(loss: Loss) -> str:
    grade = loss.grade
    if grade.risk == 1:
        return f"You lost by a mistake: {grade.cell} had to be a mine."
    if grade.missed:
        return f"You lost by a needless guess at {grade.cell}: {grade.missed} was safe."
    if grade.safest is None:
        return f"The board was too tangled to tell whether {grade.cell} was bad luck."
    if loss.is_sound_guess:
        return f"You lost by bad luck: no cell was safe, and {grade.cell} was a sound guess."
    risk, least = percent(grade.risk, grade.exact), percent(grade.safest, grade.exact)
    return (
        f"You had to guess, but chose badly: {grade.cell} had a risk of {risk}, "
        f"and {grade.safest_cell} only {least}."
    )
