"""Perfect play, where so few layouts are left that every line of play can be searched.

The layouts are numbered, and a set of them is an integer with a bit for each. Revealing a cell
loses the layouts that have a mine there, and splits the rest by the number that the cell shows.
The search finds how many layouts of a set the best play wins.

Take the row ``a b c`` with one mine, and call the layouts with the mine at a, b and c 001, 010 and
100. Revealing b loses 010, and shows 1 in both of the others. That leaves a coin toss, so it wins
one layout. Revealing a loses 001, but shows 1 in 010 and 0 in 100, so it wins both of those.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.counting import Part

# A layout, as the spots of its mines.
Mines = tuple[Spot, ...]

# A set of layouts, with a bit for each.
LayoutSet = int

# Setting up a search costs a step for this many pairs of a cell and a layout.
_PAIRS_PER_STEP = 4


@dataclass(slots=True)
class _Probe:
    """A cell that might be revealed."""

    spot: Spot
    # The layouts in which it is safe, split by the number that it shows.
    outcomes: list[LayoutSet]
    # How many layouts those are in all.
    survivors: int


def list_layouts(parts: Sequence[Part], outside: Sequence[Spot], mines: int) -> list[Mines]:
    """List every way to lay a total of ``mines`` in the parts and the outside cells."""
    # Fill the parts one by one, leaving only a number of mines that the rest of the board can hold.
    layouts: list[Mines] = [()]
    for part, later_totals in zip(parts, _totals_after(parts, len(outside)), strict=True):
        longer = []
        for begun in layouts:
            for mines_in_part in part.counts:
                mines_left = mines - len(begun) - mines_in_part
                if mines_left in later_totals:
                    longer += [begun + more for more in part.layouts(mines_in_part)]
        layouts = longer

    # The mines that are still left go outside.
    finished = []
    for begun in layouts:
        finished += [begun + rest for rest in combinations(outside, mines - len(begun))]
    return finished


def _totals_after(parts: Sequence[Part], cells_outside: int) -> list[set[int]]:
    """For each part, the totals of mines that the later parts and the outside cells can hold."""
    totals_after = []
    totals = set(range(cells_outside + 1))
    for part in reversed(parts):
        totals_after.append(totals)
        totals = {mines + total for mines in part.counts for total in totals}
    totals_after.reverse()
    return totals_after


def best_play(
    knowledge: Knowledge, cells: Sequence[Spot], layouts: Sequence[Mines], budget: Budget
) -> Spot | None:
    """The cell to reveal that wins the most layouts, or None if no cell can tell them apart."""
    budget.spend(len(cells) * len(layouts) // _PAIRS_PER_STEP)
    all_layouts = (1 << len(layouts)) - 1
    with_mine_at = _layouts_by_mine(cells, layouts)

    probes = []
    for spot in cells:
        safe_in = all_layouts & ~with_mine_at[spot]
        outcomes = _split_by_mines(safe_in, knowledge.undecided_around(spot), with_mine_at)
        probes.append(_Probe(spot, outcomes, safe_in.bit_count()))
    _, choice = _Search(budget).best(all_layouts, probes)
    return choice


def _layouts_by_mine(cells: Sequence[Spot], layouts: Sequence[Mines]) -> dict[Spot, LayoutSet]:
    """For each cell, the set of the layouts that have a mine there."""
    with_mine_at = dict.fromkeys(cells, 0)
    for bit, layout in enumerate(layouts):
        for spot in layout:
            with_mine_at[spot] |= 1 << bit
    return with_mine_at


def _split_by_mines(
    layouts: LayoutSet, cells: Iterable[Spot], with_mine_at: Mapping[Spot, LayoutSet]
) -> list[LayoutSet]:
    """Split a set of layouts into those with 0, 1, 2 ... mines in these cells."""
    by_mines = [layouts]
    for cell in cells:
        mined = with_mine_at.get(cell, 0)
        # The layouts with a mine in this cell move up one place, and the others stay.
        staying = [each & ~mined for each in by_mines] + [0]
        moving_up = [0] + [each & mined for each in by_mines]
        by_mines = [stay | move for stay, move in zip(staying, moving_up, strict=True)]
    return by_mines


class _Search:
    """A search of every line of play, which remembers what each set of layouts is worth."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known_wins: dict[LayoutSet, int] = {}

    def best(self, layouts: LayoutSet, probes: list[_Probe]) -> tuple[int, Spot | None]:
        """How many of these layouts the best play wins, and the cell that it reveals first."""
        self._budget.spend(len(probes))
        probes = _useful_probes(layouts, probes)
        if not probes:
            # Nothing tells the layouts apart, so the player can only bet on one of them.
            return 1, None

        most_wins = 0
        choice = None
        for probe in probes:
            # The safest come first, and no cell wins more layouts than it survives.
            if probe.survivors <= most_wins:
                break
            wins = self._wins_after(probe, probes, to_beat=most_wins)
            if wins > most_wins:
                most_wins = wins
                choice = probe.spot
            # A safe cell that tells something is never a mistake, so no other need be tried.
            if probe.survivors == layouts.bit_count():
                break
        return most_wins, choice

    def _wins_after(self, first: _Probe, probes: list[_Probe], to_beat: int) -> int:
        """How many layouts revealing ``first`` wins, or 0 if that is no more than ``to_beat``."""
        # Start as if every survivor were won, and take off the losses of each outcome in turn.
        wins = first.survivors
        for outcome in first.outcomes:
            losses = outcome.bit_count() - self._wins(outcome, probes)
            wins -= losses
            if wins <= to_beat:
                return 0
        return wins

    def _wins(self, layouts: LayoutSet, probes: list[_Probe]) -> int:
        """How many of these layouts the best play wins."""
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._known_wins:
            wins, _ = self.best(layouts, probes)
            self._known_wins[layouts] = wins
        return self._known_wins[layouts]


def _useful_probes(layouts: LayoutSet, probes: list[_Probe]) -> list[_Probe]:
    """The probes that can show more than one number in these layouts, the safest first.

    Revealing any other cell is all risk and no gain. Each probe keeps only these layouts.
    """
    useful = []
    for probe in probes:
        outcomes = [outcome & layouts for outcome in probe.outcomes if outcome & layouts]
        if len(outcomes) > 1:
            survivors = sum(map(int.bit_count, outcomes))
            useful.append(_Probe(probe.spot, outcomes, survivors))
    return sorted(useful, key=lambda probe: probe.survivors, reverse=True)
