"""A sentence for each fact of a count.

The 1 at (1, 1) needs 1 mine, so A has at most 1.
The 2 at (1, 2) needs 2 mines, so there must be 1 in A and a mine at (0, 3).
With 1 in A, the 1 at (1, 1) is complete, so (0, 0) is safe.
"""

from collections.abc import Collection, Sequence

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.facts import Claim, Fact, Region
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.view import Need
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
            sentences.append(_complete(fact, names_all))
        elif fact.claim is Claim.TAKES_ALL:
            sentences.append(_takes_all(fact, names_all))
        else:
            region = fact.regions[0]
            if region.letter and not are_marked:
                sentences.append(f"{region.letter} stands for {name_cells(region.cells)}.")
            sentences.append(_at_most(fact) if fact.claim is Claim.AT_MOST else _at_least(fact))
    if step.unnamed:
        nearest = tell_results(step.mines, step.safe)
        sentences.append(f"Nearest, {nearest}; {step.unnamed:,} more follow in the same way.")
    return sentences


def tell_results(mines: Collection[Cell], safe: Collection[Cell]) -> str:
    """Such as ``(0, 1) is a mine, and (0, 2) and (0, 3) are safe``. Either may have no cells."""
    kinds = ((mines, True), (safe, False))
    return ", and ".join(they_are(cells, is_mine) for cells, is_mine in kinds if cells)


def _needs(need: Need) -> str:
    if need.number_at is None:
        return f"The board has {count(need.mines, 'mine')} left"
    return f"{name_of(need).capitalize()} needs {mines_needed(need)}"


def _amounts(regions: Sequence[Region], joiner: str = "in") -> list[str]:
    return [f"{region.mines} {joiner} {region.letter}" for region in regions]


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
    if region.letter:
        return f"{_needs(fact.need)} in {region.letter}."
    return f"{_needs(fact.need)} among {name_cells(region.cells)}."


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
    where = "" if others else f", all in {listing([region.letter for region in fact.regions])}"
    return f"{_needs(need)}{where}, so there must be {listing(places)}."


def _complete(fact: Fact, names_all: bool) -> str:
    """That a number has all its mines, and so which cells are safe."""
    if not fact.regions:
        reason = _has_its_mines(fact.need)
    elif fact.is_centre:
        reason = _regions_give_all(fact)
    else:
        reason = f"With {listing(_amounts(fact.regions))}, {name_of(fact.need)} is complete"
    if not fact.decides:
        return f"{reason}."
    if names_all or len(fact.decides) <= _FEW_CELLS:
        return f"{reason}, so {they_are(fact.decides, is_mine=False)}."
    return f"{reason}, so {'its' if fact.need.number_at else 'all'} other cells are safe."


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
    opening = "That"
    if len(regions) > 1:
        letters = listing([region.letter for region in regions])
        terms = " + ".join(str(region.mines) for region in regions)
        opening = f"{letters} have {terms} = {need.mines}, which"
    if need.number_at is None:
        return f"{opening} takes every mine that the board has left"
    return f"{opening} gives {name_of(need)} the {mines_needed(need)} that it needs"
