"""Proofs in words: a step of any kind, and several steps in a row."""

from collections.abc import Mapping, Sequence

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.what_if import Link, WhatIf, need_after
from minesweeper.solver.wording.facts import mines_needed, name_of, tell_count, tell_results
from minesweeper.words import count, listing, name_cells, they_are

# A long proof tells only this many steps in full: its last ones.
_MOST_STEPS_TOLD = 6
# The earlier steps are summed up by at most this many mines, and as many safe cells.
_MOST_SUMMED = 8
MOST_FLAGS_NAMED = 3


def tell_wrong_flags(cells: Sequence[Cell]) -> str:
    if len(cells) == 1:
        return f"The flag at {cells[0]} is wrong: that cell is provably safe."
    return (
        f"The flags at {listing(cells, MOST_FLAGS_NAMED)} are wrong: those cells are provably safe."
    )


def tell_proof(proof: Sequence[Deduction]) -> str:
    """A proof of several steps. The early steps of a long one are summed up by what they show."""
    early, late = proof[:-_MOST_STEPS_TOLD], proof[-_MOST_STEPS_TOLD:]
    sentences = [sum_up(early, late)] if early else []
    sentences += [sentence for step in late for sentence in tell_step(step)]
    return " ".join(sentences)


def sum_up(early: Sequence[Deduction], late: Sequence[Deduction]) -> str:
    """What the ``early`` steps of a proof show that its ``late`` ones use, without the reasons."""
    shown = {cell for step in early for cell in step.cells}
    # The total uses every cell, and a number only its neighbours. Those may all be among the cells
    # that a step has left unnamed.
    if not any(step.uses_total for step in late):
        used = shown & {cell for step in late for cell in step.around_numbers}
        shown = used or shown
    mines = sorted(cell for step in early for cell in step.mines if cell in shown)
    safe = sorted(cell for step in early for cell in step.safe if cell in shown)
    return f"Earlier steps show that {tell_results(mines[:_MOST_SUMMED], safe[:_MOST_SUMMED])}."


def tell_step(step: Deduction, are_marked: bool = False) -> list[str]:
    """One deduction, a sentence to a fact.

    If its cells ``are_marked`` on a board, the words may leave out where they are.
    """
    if isinstance(step.reason, Count):
        return tell_count(step, are_marked)
    results = tell_results(step.mines, step.safe)
    if isinstance(step.reason, WhatIf):
        return [*_what_if(step, step.reason), f"That cannot be, so {results}."]
    names = listing([name_of(need) for need in step.reason.needs], limit=len(step.reason.needs))
    return [f"In every layout that fits {names or 'the numbers and the total'}, {results}."]


def _what_if(step: Deduction, what_if: WhatIf) -> list[str]:
    """Suppose the opposite, and follow it from number to number until one cannot be met."""
    # For each cell that has been told so far, whether it would be a mine.
    supposed = dict.fromkeys(step.cells, not step.mines)
    sentences = [f"Suppose that {they_are(step.cells, not step.mines, verb='were')}."]
    for link in what_if.links:
        sentences += _tell_link(link, supposed)
        supposed.update(dict.fromkeys(link.cells, link.is_mine))

    broken = what_if.broken
    if what_if.too_many:
        mines = [cell for cell in broken.cells if supposed.get(cell)]
        gets = f"{count(len(mines), 'mine')}, at {name_cells(mines)}"
        fault = f"would get {gets}, but it needs only {mines_needed(broken)}"
    else:
        mines_lacking, free_cells = need_after(broken, supposed)
        fault = _would_need(mines_lacking, len(free_cells))
    return [*sentences, f"Then {name_of(broken)} {fault}."]


def _tell_link(link: Link, supposed: Mapping[Cell, bool]) -> list[str]:
    """What one number would decide. An inner number has a sentence of its own before that."""
    sentences = []
    opening = "Then"
    mines, cells = need_after(link.need, supposed)
    room = len(cells)
    if link.inner:
        inner_mines, inner_cells = need_after(link.inner, supposed)
        among = f"{count(inner_mines, 'mine')} among {name_cells(inner_cells)}"
        sentences.append(f"Then {name_of(link.inner)} would need {among}.")
        opening = "With that,"
        mines -= inner_mines
        room -= len(inner_cells)

    state = _would_need(mines, room) if link.is_mine else "would have all its mines"
    result = they_are(link.cells, link.is_mine, verb="would be")
    return [*sentences, f"{opening} {name_of(link.need)} {state}, and {result}."]


def _would_need(mines: int, cells: int) -> str:
    room = count(cells, "cell") if cells else "no cell"
    return f"would still need {count(mines, 'mine')} with {room} left"
