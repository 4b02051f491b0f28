"""Hints, nudges and reviews, in marks and in words."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from minesweeper.display.board import MARK_STYLES
from minesweeper.display.screen import Screen
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.referee.review import Grade
from minesweeper.solver.hints import Hint
from minesweeper.solver.proofs.conflicts import name_number
from minesweeper.solver.proofs.wording import percent
from minesweeper.words import count, listing

_MEANINGS = {">": "reveal", "=": "number used", "!": "proved mine"}


def hint_marks(hint: Hint) -> dict[Cell, str]:
    return {**dict.fromkeys(hint.numbers, "="), **dict.fromkeys(hint.mines, "!"), hint.cell: ">"}


def key_to(marks: Mapping[Cell, str], screen: Screen, by_style: bool) -> str:
    used = set(marks.values())
    return "  ".join(
        screen.paint(meaning, MARK_STYLES[mark]) if by_style else f"{mark} {meaning}"
        for mark, meaning in _MEANINGS.items()
        if mark in used
    )


def tell_nudge(position: Position, hint: Hint) -> str:
    """Where to look, but not what is to be found."""
    if not hint.certain:
        return (
            f"No cell {'can be' if hint.exact else 'was'} proved safe; 'hint' gives the best guess."
        )
    if hint.numbers:
        names = [name_number(position, cell) for cell in hint.numbers]
        total = ", and count the mines that are left" if hint.uses_total else ""
        return f"Some cell is provably safe. Look at {listing(names)}{total}."
    if hint.uses_total:
        return "Some cell is provably safe: count the mines that are left."
    return (
        "Some cell is safe: the board's start if it names one, and else whichever you reveal first."
    )


def tell_review(grades: Sequence[Grade]) -> list[str]:
    if not grades:
        return ["No cell was revealed, so there is nothing to review."]
    lines = []
    for safe, run in groupby(enumerate(grades, 1), key=lambda item: item[1].verdict == "safe"):
        numbered = list(run)
        if safe:
            first, last = numbered[0][0], numbered[-1][0]
            cells = listing([grade.cell for _, grade in numbered], 5)
            lines.append(f"{first}{f'-{last}' if last > first else ''}. Safe: {cells}.")
        else:
            lines += [f"{number}. {_tell_guess(grade)}" for number, grade in numbered]
    verdicts: list[str] = [grade.verdict for grade in grades]
    forced, needless, undecided = map(
        verdicts.count, ("forced_guess", "needless_guess", "undecided")
    )
    others = f"; {undecided:,} undecided within the work budget" if undecided else ""
    lines.append(
        f"{count(len(grades), 'reveal')}; guesses: {forced:,} forced, {needless:,} needless{others}."
    )
    if fatal := next((grade for grade in grades if grade.fatal), None):
        lines.append(_tell_loss(fatal))
    return lines


def _tell_guess(grade: Grade) -> str:
    risk = "a provable mine" if grade.risk == 1 else f"risk {percent(grade.risk, grade.exact)}"
    if grade.opened_first:
        risk += f" once {listing(grade.opened_first, 3)}, on the same line, had opened"
    if grade.verdict == "undecided":
        return f"Undecided: {grade.cell}, {risk}."
    if grade.missed is None:
        return f"Forced guess at {grade.cell}, {risk}."
    return f"Needless guess at {grade.cell}, {risk}: {grade.missed} was safe."


def _tell_loss(grade: Grade) -> str:
    if grade.opened_first:
        first = listing(grade.opened_first, 3)
        return f"The loss came of haste: {first}, on the same line, had to open first. {grade.why}".strip()
    if grade.verdict == "undecided" and grade.risk < 1:
        return "Whether the loss was bad luck could not be decided within the work budget."
    if grade.missed:
        return f"The loss was a mistake: {grade.missed} was safe. {grade.why}".strip()
    if grade.risk == 1:
        return f"The loss was a mistake: {grade.cell} was a mine for certain."
    return "The loss was bad luck: no cell could be proved safe."
