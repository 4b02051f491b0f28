"""A count as a person follows it: a list of facts, each about one number and some regions.

A *region* is cells that a needing number shares with a holding one. No cell has two letters. The
regions join the numbers into a tree, and the facts go in to its centre and out again:

    A A 1 >    1. The 1 needs one mine, so A has at most 1.
    ! 2 . .    2. The 2 needs two, so it takes 1 in A and a mine at the cell marked !.
               3. With 1 in A, the 1 is complete, so the cell marked > is safe.

On the way in, each number sets a *bound* on one region. The centre can be met only if every region
is just at its bound. So on the way out, each number's cells outside its regions are decided.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.symbols import REGION_LETTERS
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.needs import Need


class Region(NamedTuple):
    # It is "" if the cells are all of one number's, and are named one by one.
    letter: str
    cells: frozenset[Cell]
    # Its bound, which the centre then shows to be just what it holds.
    mines: int


class Claim(Enum):
    # The first region has at most its mines, since the others have at least theirs.
    AT_MOST = auto()
    # The first region has at least its mines, since the others have at most theirs.
    AT_LEAST = auto()
    # The regions give the number all its mines. Each has just its own, and other cells are safe.
    COMPLETE = auto()
    # The number needs all that it can get. Each region has just its own, and other cells are mines.
    TAKES_ALL = auto()


class Fact(NamedTuple):
    claim: Claim
    need: Need
    # All the regions that the number has.
    regions: tuple[Region, ...]
    is_centre: bool = False
    # The cells that it decides, and that no fact before it has.
    decides: frozenset[Cell] = frozenset()

    @property
    def others(self) -> frozenset[Cell]:
        """The number's cells outside its regions."""
        return self.need.cells.difference(*(region.cells for region in self.regions))


class _Branch(NamedTuple):
    """A number in the tree, with the cells that it shares with the one nearer the centre."""

    need: Need
    is_needing: bool
    shared: frozenset[Cell]
    branches: list["_Branch"]
    has_letter: bool = True


def facts_of(count: Count) -> list[Fact]:
    """The facts that tell a count. There are none if its numbers make a ring, and not a tree."""
    if len(count.needs) == 1:
        (need,) = count.needs
        return [
            Fact(Claim.TAKES_ALL if count.needing else Claim.COMPLETE, need, (), True, need.cells)
        ]
    weights = count.weights()
    mines = {cell for cell, weight in weights.items() if weight > 0}
    safe = {cell for cell, weight in weights.items() if weight < 0}
    letters = "" if len(count.needs) == 2 and not mines else REGION_LETTERS
    for centre in _centres(count, proves_mines=bool(mines)):
        bounds: list[Fact] = []
        outward = _walk(_tree(count, centre), bounds, iter(letters))
        if len(outward) == len(count.needs) and all(
            fact.others <= (mines if fact.claim is Claim.TAKES_ALL else safe) for fact in outward
        ):
            return bounds + _that_decide_cells(outward)
    return []


def _centres(count: Count, proves_mines: bool) -> list[Need]:
    """The numbers, with the best centre first: the one that overlaps most of the other group."""

    def partners(need: Need) -> int:
        group = count.holding if need in count.needing else count.needing
        return sum(not need.cells.isdisjoint(other.cells) for other in group)

    needs = count.needing + count.holding if proves_mines else count.holding + count.needing
    return sorted(needs, key=partners, reverse=True)


def _tree(count: Count, centre: Need) -> _Branch:
    """Join each number, from the centre outward, to one of the other group that it overlaps."""
    root = _Branch(centre, centre in count.needing, frozenset(), [])
    joined = [root]
    in_a_region: set[Cell] = set()
    for branch in joined:
        if not branch.has_letter:
            continue
        for need in count.holding if branch.is_needing else count.needing:
            if any(need is other.need for other in joined):
                continue
            its_regions = branch.shared.union(*(outer.shared for outer in branch.branches))
            lies_within = need.cells <= branch.need.cells and need.cells.isdisjoint(its_regions)
            if lies_within and not need.cells.isdisjoint(in_a_region):
                # A cell can have only one letter, so this number's cells go without.
                branch.branches.append(_Branch(need, not branch.is_needing, need.cells, [], False))
            elif shared := (need.cells & branch.need.cells) - in_a_region:
                in_a_region |= shared
                branch.branches.append(_Branch(need, not branch.is_needing, shared, []))
        joined += branch.branches
    return root


def _walk(branch: _Branch, bounds: list[Fact], letters: Iterator[str]) -> list[Fact]:
    """Add a branch's facts on the way in to ``bounds``, and return those on the way out."""
    further_out = []
    regions = []
    for outer in branch.branches:
        further_out += _walk(outer, bounds, letters)
        regions.append(bounds[-1].regions[0])

    if branch.shared:
        mines = branch.need.mines - sum(region.mines for region in regions)
        if branch.is_needing:
            # Each of its other cells may be a mine.
            in_regions = len(branch.shared) + sum(len(region.cells) for region in regions)
            mines -= len(branch.need.cells) - in_regions
        letter = next(letters, "") if branch.has_letter else ""
        regions.insert(0, Region(letter, branch.shared, mines))
        bound = Claim.AT_LEAST if branch.is_needing else Claim.AT_MOST
        bounds.append(Fact(bound, branch.need, tuple(regions)))

    claim = Claim.TAKES_ALL if branch.is_needing else Claim.COMPLETE
    return [Fact(claim, branch.need, tuple(regions), is_centre=not branch.shared), *further_out]


def _that_decide_cells(outward: list[Fact]) -> list[Fact]:
    """Give each decided cell to the first fact that shows it, and drop those that lead to none."""
    kept: list[Fact] = []
    for index, fact in reversed(list(enumerate(outward))):
        decides = fact.others.difference(*(earlier.others for earlier in outward[:index]))
        if decides or any(later.regions[0] in fact.regions for later in kept):
            kept.append(fact._replace(decides=decides))
    return kept[::-1]
