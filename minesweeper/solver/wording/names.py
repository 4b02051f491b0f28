"""What a proof calls a number, a group of numbers, and the mines that they need."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.view import Need
from minesweeper.words import count, listing, name_number

# The name of the mine total.
_BOARD = "the board"


def name_of(need: Need) -> str:
    """``the 2 at (3, 4)``, or ``the board``."""
    if need.number_at is None:
        return _BOARD
    return name_number(need.shown, need.number_at)


def mines_needed(need: Need) -> str:
    """``2 mines`` or, if the number has some already, ``2 more mines``."""
    return count(need.mines, "more mine" if need.found else "mine")


class Group(NamedTuple):
    """One side of a count, with what it is called at first, and from then on."""

    # In the order in which the full name has them.
    needs: Sequence[Need]
    full_name: str
    name: str

    @property
    def mines(self) -> int:
        return sum(need.mines for need in self.needs)

    def times_at(self, cell: Cell) -> int:
        """How many of its numbers touch a cell."""
        return sum(cell in need.cells for need in self.needs)

    def says(self, singular: str, plural: str) -> str:
        """Whichever of two wordings agrees with the group."""
        return singular if len(self.needs) == 1 else plural

    @property
    def is_the_board(self) -> bool:
        return self.full_name == _BOARD

    def amount(self, with_noun: bool = True) -> str:
        """Such as ``2 mines in all``. Where flags make the sum less plain, ``1 + 2 = 3 more``."""
        noun = (" mine" if self.mines == 1 else " mines") if with_noun else ""
        if not any(need.found for need in self.needs):
            return f"{self.mines:,}{noun}{self.says('', ' in all')}"
        terms = " + ".join(f"{need.mines:,}" for need in self.needs)
        return f"{self.says('', f'{terms} = ')}{self.mines:,} more{noun}"


def name_group(needs: Sequence[Need], others: Sequence[Need]) -> Group:
    """Name one group of a count. ``others`` is the other group."""
    by_digit: dict[int | None, list[Need]] = {}
    for need in needs:
        by_digit.setdefault(_digit(need), []).append(need)
    in_order = [need for alike in by_digit.values() for need in alike]

    # Such as "the 1s at (2, 3) and (3, 2)".
    full_names = []
    for digit, alike in by_digit.items():
        if len(alike) == 1:
            full_names.append(name_of(alike[0]))
        else:
            full_names.append(f"the {digit}s at {listing([need.number_at for need in alike])}")

    full_name = listing(full_names)
    return Group(in_order, full_name, _short_name(needs, others) or full_name)


def _short_name(needs: Sequence[Need], others: Sequence[Need]) -> str | None:
    """Such as ``the 1s``, or None if no digit tells this group from the other."""
    digits = {_digit(need) for need in needs}
    if len(digits) > 1 or None in digits or any(_digit(other) in digits for other in others):
        return None
    return f"the {needs[0].shown}" + ("s" if len(needs) > 1 else "")


def _digit(need: Need) -> int | None:
    """The number that a need's cell shows, or None for the mine total."""
    return need.shown if need.number_at else None
