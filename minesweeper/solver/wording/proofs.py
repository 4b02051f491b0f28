"""Proofs in words: a step of any kind, and several steps in a row."""

from collections.abc import Mapping, Sequence

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.cases import Cases
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.view import Need
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.solver.wording.counts import tell_count
from minesweeper.solver.wording.names import mines_needed, name_of
from minesweeper.words import count, listing, they_are

# A long proof tells only this many steps in full: its last ones.
_MOST_STEPS_TOLD = 6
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
    sentences += [tell_step(step) for step in late]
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

    results = []
    if mines:
        results.append(they_are(mines, is_mine=True))
    if safe:
        results.append(they_are(safe, is_mine=False))
    return f"Earlier steps show that {', and '.join(results)}."


def tell_step(step: Deduction, are_marked: bool = False) -> str:
    """One deduction: its reason, and then what follows from it.

    If its cells ``are_marked`` on a board, the words may leave out where they are.
    """
    match step.reason:
        case Count():
            return tell_count(step, step.reason, are_marked)
        case WhatIf():
            reason = _what_if(step, step.reason)
        case Cases():
            reason = _cases(step, step.reason)
    return f"{reason}, so {they_are(step.cells, is_mine=bool(step.mines))}."


def _what_if(step: Deduction, what_if: WhatIf) -> str:
    """Suppose the opposite, and follow it from number to number until one cannot be met."""
    # For each cell that has been told so far, whether it would be a mine.
    supposed = dict.fromkeys(step.cells, not step.mines)
    results = []
    for link in what_if.links:
        state = _would_need(link.need, supposed) if link.is_mine else "would have all its mines"
        result = they_are(link.cells, link.is_mine, verb="would be")
        results.append(f"{name_of(link.need)} {state}, and {result}")
        supposed.update(dict.fromkeys(link.cells, link.is_mine))

    tell_fault = _would_get_too_many if what_if.too_many else _would_need
    results.append(f"{name_of(what_if.broken)} {tell_fault(what_if.broken, supposed)}")

    supposition = they_are(step.cells, not step.mines, verb="were")
    return f"If {supposition}, {'. Then '.join(results)}. That cannot be"


def _would_need(need: Need, supposed: Mapping[Cell, bool]) -> str:
    """What a number would lack, such as ``would still need 2 mines with 1 cell left``."""
    mines = need.mines - sum(supposed.get(cell, False) for cell in need.cells)
    free = need.cells - supposed.keys()
    room = count(len(free), "cell") if free else "no cell"
    return f"would still need {count(mines, 'mine')} with {room} left"


def _would_get_too_many(need: Need, supposed: Mapping[Cell, bool]) -> str:
    """Such as ``would get 2 mines, at (0, 1) and (0, 2), but it needs only 1 mine``."""
    mines = sorted(cell for cell in need.cells if supposed.get(cell))
    gets = f"{count(len(mines), 'mine')}, at {listing(mines)}"
    return f"would get {gets}, but it needs only {mines_needed(need)}"


def _cases(step: Deduction, cases: Cases) -> str:
    """The last resort: every way to meet some numbers, or the whole board, agrees on a cell."""
    (cell,) = step.cells
    which = "each" if step.mines else "none"
    if not cases.needs:
        layouts = "all the layouts that fit the numbers and the total"
        return f"Of {layouts}, {which} has a mine at {cell}"
    names = listing([name_of(need) for need in cases.needs]).capitalize()
    ways = count(cases.ways, "way")
    return f"{names} can be met together in {ways}, and {which} has a mine at {cell}"
