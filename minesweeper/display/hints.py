"""Hints and nudges: their words, and the cells that those point at."""

from collections.abc import Sequence

from minesweeper.display.marked_board import MEANINGS, Explanation
from minesweeper.display.styles import Pointer
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.hints import Advice, Hint
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.words import listing, name_number


def explain_hint(position: Position, advice: Advice) -> Explanation:
    """A hint's next step: the reason for it, what to type, and the cells to point at."""
    what_to_type = f"Type '{advice.command}'."
    words = [*advice.reason(), what_to_type]
    if advice.deduction is None:
        return explain_reveal(position, advice.hint, words)
    short_words = [*advice.reason(are_marked=True), what_to_type]
    return explain_steps(position, [advice.deduction], words, short_words)


def explain_reveal(position: Position, hint: Hint, words: Sequence[str]) -> Explanation:
    """The words for a hint that has no proof, with a pointer at its cell."""
    return Explanation(
        position, words, {hint.cell: Pointer.SAFE if hint.certain else Pointer.GUESS}
    )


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
    return Explanation(position, [words], dict.fromkeys(numbers, Pointer.NUMBER))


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
    position: Position, steps: Sequence[Deduction], words: Sequence[str], short_words: Sequence[str]
) -> Explanation:
    """The words for some steps, with pointers at the numbers they use and the cells they decide.

    At most one step may have letters. The cells that the last step reasons about are marked too.
    """
    last = steps[-1]
    letters = {cell: letter for step in steps for cell, letter in step.letters.items()}
    pointers = {cell: Pointer.INVOLVED for cell in _cells_involved(last) if cell not in letters}
    for step in steps:
        pointers |= dict.fromkeys(step.numbers, Pointer.NUMBER)
        pointers |= dict.fromkeys(step.mines, Pointer.MINE)
        pointers |= dict.fromkeys(step.safe, Pointer.SAFE)

    meanings = MEANINGS
    if isinstance(last.reason, WhatIf):
        meanings = MEANINGS | {Pointer.INVOLVED: "what if"}
    return Explanation(position, words, pointers, meanings, short_words, letters)


def _cells_involved(step: Deduction) -> list[Cell]:
    """The cells that a step reasons about: those in its "what if", or in its regions."""
    if isinstance(step.reason, WhatIf):
        return [cell for link in step.reason.links for cell in link.cells]
    return [cell for fact in step.facts for region in fact.regions for cell in region.cells]
