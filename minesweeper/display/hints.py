"""Hints and nudges: their words, and the cells that those point at."""

from collections.abc import Sequence

from minesweeper.display.marked_board import Explanation
from minesweeper.display.styles import Pointer
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.hints import Advice, Hint
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.words import listing, name_number

MEANINGS = {
    Pointer.SAFE: "safe",
    Pointer.MINE: "mine",
    Pointer.NUMBER: "number",
    Pointer.INVOLVED: "shared",
}


def explain_hint(position: Position, advice: Advice) -> Explanation:
    """A hint's next step: the reason for it, what to type, and the cells to point at."""
    what_to_type = f"Type '{advice.command}'."
    words = f"{advice.reason()} {what_to_type}"
    if advice.deduction is None:
        return explain_reveal(position, advice.hint, words)
    short_words = f"{advice.reason(are_marked=True)} {what_to_type}"
    return explain_steps(position, [advice.deduction], words, short_words)


def explain_reveal(position: Position, hint: Hint, words: str) -> Explanation:
    """The words for a hint that has no proof, with a pointer at its cell."""
    meanings = {Pointer.SAFE: "safe" if hint.certain else "guess"}
    return Explanation(position, words, {hint.cell: Pointer.SAFE}, meanings)


def explain_nudge(position: Position, advice: Advice) -> Explanation:
    """Where to look for a hint's next step, without giving the step away."""
    numbers = []
    if advice.deduction:
        numbers = advice.deduction.numbers
        words = _where_to_look(position, advice.deduction)
    elif advice.hint.certain:
        # Only a first reveal is safe without a deduction.
        words = "A cell is safe: the board's start if it names one, or else any first reveal."
    else:
        words = "No cell is proved safe; 'hint' gives the best guess."
    if advice.wrong_flags:
        words += " One of your flags is wrong."
    return Explanation(position, words, dict.fromkeys(numbers, Pointer.NUMBER), MEANINGS)


def _where_to_look(position: Position, step: Deduction) -> str:
    """Such as ``A mine can be found: look at the 1 at (0, 2).``"""
    found = "A cell is provably safe" if step.safe else "A mine can be found"
    names = [name_number(position[cell] or 0, cell) for cell in step.numbers]
    ways = []
    if names:
        ways.append(f"look at {listing(names)}")
    if step.uses_total:
        ways.append("count the mines that are left")
    return f"{found}: {', and '.join(ways)}."


def explain_steps(
    position: Position, steps: Sequence[Deduction], words: str, short_words: str
) -> Explanation:
    """The words for some steps, with pointers at the numbers they use and the cells they decide.

    The other cells that the last step reasons about get a pointer too.
    """
    last = steps[-1]
    pointers = dict.fromkeys(_cells_involved(last), Pointer.INVOLVED)
    for step in steps:
        pointers |= dict.fromkeys(step.numbers, Pointer.NUMBER)
        pointers |= dict.fromkeys(step.mines, Pointer.MINE)
        pointers |= dict.fromkeys(step.safe, Pointer.SAFE)

    meanings = dict(MEANINGS)
    if isinstance(last.reason, WhatIf):
        meanings[Pointer.INVOLVED] = "what if"
    elif last.uses_total:
        meanings[Pointer.INVOLVED] = "counted"
    return Explanation(position, words, pointers, meanings, short_words)


def _cells_involved(step: Deduction) -> list[Cell]:
    """The cells that a step reasons about: those its groups share, or those in its "what if"."""
    if isinstance(step.reason, Count):
        return [cell for cell, weight in step.reason.weights().items() if weight == 0]
    if isinstance(step.reason, WhatIf):
        return [cell for link in step.reason.links for cell in link.cells]
    return []
