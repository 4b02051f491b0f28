"""Proofs in words, as a good player would tell them. Each fact has a sentence:

The 1 at (1, 1) needs 1 mine, so A has at most 1.
The 2 at (1, 2) needs 2 mines, so there must be 1 in A and a mine at (0, 3).
With 1 in A, the 1 at (1, 1) is complete, so (0, 0) is safe.
"""

from collections.abc import Collection, Mapping, Sequence

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.facts import Claim, Fact, Region
from minesweeper.solver.proofs.needs import Need
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.what_if import Link, WhatIf, need_after
from minesweeper.words import count, listing, name_cells, name_number, they_are

# Even cells that are marked on a board are named, if they are no more than this.
_FEW_CELLS = 4


def name_of(need: Need) -> str:
    """``the 2 at (3, 4)``, or ``the board``."""
    if need.number_at is None:
        return "the board"
    return name_number(need.shown, need.number_at)


def mines_needed(need: Need) -> str:
    """``2 mines`` or, if the number has some already, ``2 more mines``."""
    return count(need.mines, "more mine" if need.found else "mine")


def tell_count(step: Deduction, are_marked: bool) -> list[str]:
    """A count's sentences. If its cells ``are_marked`` on a board, they need not all be named."""
    names_all = not are_marked and not step.unnamed
    sentences = []
    for fact in step.facts:
        if fact.claim is Claim.COMPLETE:
            sentences.append(_complete(fact, names_all, has_bounds=bool(step.mines)))
        elif fact.claim is Claim.TAKES_ALL:
            sentences.append(_takes_all(fact, names_all))
        else:
            region = fact.regions[0]
            if not region.letter:
                sentences.append(f"{_needs(fact.need)} among {name_cells(region.cells)}.")
                continue
            if not are_marked:
                sentences.append(f"{region.letter} stands for {name_cells(region.cells)}.")
            sentences.append(_at_most(fact) if fact.claim is Claim.AT_MOST else _at_least(fact))
    if step.unnamed:
        nearest = tell_results(step.mines, step.safe)
        sentences.append(f"Nearest, {nearest}; {step.unnamed:,} more follow in the same way.")
    return sentences


def tell_briefly(step: Deduction) -> list[str]:
    """A count whose regions are lettered on a board, with one sentence for all their bounds."""
    bounds = []
    for fact in step.facts:
        if fact.claim in (Claim.AT_MOST, Claim.AT_LEAST):
            region = fact.regions[0]
            side = "at most " if fact.claim is Claim.AT_MOST else "at least "
            is_exact = region.cells == fact.need.cells
            bounds.append(f"{'' if is_exact else side}{_amounts([region])[0]}")
    the_rest = tell_count(step, are_marked=True)[len(bounds) :]
    return [f"The marked numbers put {listing(bounds)}.", *the_rest]


def tell_results(mines: Collection[Cell], safe: Collection[Cell]) -> str:
    """Such as ``(0, 1) is a mine, and (0, 2) and (0, 3) are safe``. Either may have no cells."""
    kinds = ((mines, True), (safe, False))
    return ", and ".join(they_are(cells, is_mine) for cells, is_mine in kinds if cells)


def _needs(need: Need) -> str:
    if need.number_at is None:
        return f"The board has {count(need.mines, 'mine')} left"
    return f"{name_of(need).capitalize()} needs {mines_needed(need)}"


def _amounts(regions: Sequence[Region], joiner: str = "in") -> list[str]:
    """Such as ``1 in A``; or for a region with no letter, ``1 among (0, 1) and (0, 2)``."""
    return [
        f"{region.mines} {joiner} {region.letter}"
        if region.letter
        else f"{region.mines} among {name_cells(region.cells)}"
        for region in regions
    ]


def _others(cells: Collection[Cell], names_all: bool) -> str:
    """A number's cells outside its regions: their names or, for many, how many they are."""
    if names_all or len(cells) <= _FEW_CELLS:
        return name_cells(cells)
    return f"its {len(cells):,} other cells"


def _at_most(fact: Fact) -> str:
    region, *known = fact.regions
    has = f" and has at least {listing(_amounts(known))}" if known else ""
    return f"{_needs(fact.need)}{has}, so {region.letter} has at most {region.mines}."


def _at_least(fact: Fact) -> str:
    region, *known = fact.regions
    sources = _amounts(known, "from")
    if others := fact.others:
        sources.append(f"{len(others):,} from {_others(others, names_all=False)}")
    if sources:
        gets = f"gets at most {listing(sources)}"
        return f"{_needs(fact.need)} and {gets}, so {region.letter} has at least {region.mines}."
    return f"{_needs(fact.need)} in {region.letter}."


def _takes_all(fact: Fact, names_all: bool) -> str:
    """That a number needs all that its regions can give, and a mine in each other cell."""
    need, others = fact.need, fact.others
    if not fact.regions:
        mines = (
            they_are(others, True) if names_all or len(others) <= _FEW_CELLS else "all are mines"
        )
        return f"{_needs(need)} and has just {count(len(others), 'cell')} left, so {mines}."

    places = _amounts(fact.regions)
    if others:
        places.append(
            f"{'a mine' if len(others) == 1 else 'mines'} at {_others(others, names_all)}"
        )
    if not fact.is_centre:
        return f"With just {places[0]}, {name_of(need)} must have {listing(places[1:])}."
    letters = [region.letter for region in fact.regions]
    where = f", all in {listing(letters)}" if all(letters) and not others else ""
    return f"{_needs(need)}{where}, so there must be {listing(places)}."


def _complete(fact: Fact, names_all: bool, has_bounds: bool) -> str:
    """That a number has all its mines, and so which cells are safe.

    ``has_bounds`` says that some region is so far known only to have at least its mines.
    """
    results = []
    if not fact.regions:
        reason = _has_its_mines(fact.need)
    elif fact.is_centre:
        reason = _regions_give_all(fact)
        if has_bounds:
            results.append("no region has more")
    else:
        reason = f"With {listing(_amounts(fact.regions))}, {name_of(fact.need)} is complete"

    if fact.decides and (names_all or len(fact.decides) <= _FEW_CELLS):
        results.append(they_are(fact.decides, is_mine=False))
    elif fact.decides:
        results.append(f"{'its' if fact.need.number_at else 'all'} other closed cells are safe")
    return f"{reason}, so {', and '.join(results)}." if results else f"{reason}."


def _has_its_mines(need: Need) -> str:
    name = name_of(need).capitalize()
    if need.number_at is None:
        return f"{name} has no mine left to find"
    if not need.found:
        return f"{name} has no mine around it"
    mines = "mine" if len(need.found) == 1 else "mines"
    return f"{name} already has its {mines} at {name_cells(need.found)}"


def _regions_give_all(fact: Fact) -> str:
    """Such as ``A and B have 1 + 1 = 2, which takes every mine that the board has left``."""
    need, regions = fact.need, fact.regions
    takes_all = "takes every mine that the board has left"
    if len(regions) == 1:
        gives_all = f"gives {name_of(need)} the {mines_needed(need)} that it needs"
        return f"That {gives_all if need.number_at else takes_all}"
    if not all(region.letter for region in regions):
        return f"{_needs(need)}, and gets {listing(_amounts(regions))}"
    letters = listing([region.letter for region in regions])
    total = " + ".join(str(region.mines) for region in regions)
    have = f"{letters} have {total} = {need.mines}"
    return f"{_needs(need)}, and {have}" if need.number_at else f"{have}, which {takes_all}"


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
