"""A count in words: what one group holds, what the other needs, and what follows.

    The 1s at (1, 2) and (2, 1) hold 2 mines in all. The 3 at (1, 1) needs 3, and the shared cells
    can give it at most 2. That leaves 1 for its only other cell, so (0, 0) is a mine. The shared
    cells must hold 2 mines. That fills the 1s, so their other cells are safe.

A count that only fills one number is easier to follow the other way round:

    The 1 at (0, 0) needs 1 mine among (1, 0) and (1, 1). That also gives the 1 at (0, 1) the 1 mine
    that it needs, so (0, 2) is safe.

A cell that two numbers of one group touch gets a sentence of its own, if that is what decides it.
"""

from collections.abc import Collection, Sequence

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.wording.names import Group, mines_needed, name_group, name_of
from minesweeper.words import count, listing, they_are

# Even cells that are marked on a board are named, if they are no more than this.
_FEW_CELLS = 4


def tell_count(step: Deduction, reason: Count, are_marked: bool) -> str:
    """A count, and what it decides. Cells that ``are_marked`` on a board need not be named."""
    if len(reason.needs) == 1:
        sentences = [_one_number(step, are_marked)]
    else:
        sentences = _two_groups(step, reason, are_marked)
    if step.unnamed:
        sentences.append(
            f"Those are the nearest, and {step.unnamed:,} more follow in the same way."
        )
    return " ".join(sentences)


def _result(cells: Sequence[Cell], is_mine: bool, are_marked: bool, described: str) -> str:
    """That cells are mines, or safe. Many marked cells are ``described``, in place of a list."""
    if are_marked and len(cells) > _FEW_CELLS:
        return f"{described} are {'mines' if is_mine else 'safe'}"
    return they_are(cells, is_mine, limit=len(cells))


def _one_number(step: Deduction, are_marked: bool) -> str:
    """A number has all its mines already, or has just as many cells left as it needs."""
    (need,) = step.reason.needs
    name = name_of(need).capitalize()
    if step.mines:
        reason = f"needs {mines_needed(need)} and has just {count(len(need.cells), 'cell')} left"
        return f"{name} {reason}, so {_result(step.mines, True, are_marked, 'those')}."

    if need.number_at is None:
        reason = "has no mine left to find"
    elif need.found:
        mines = "mine" if len(need.found) == 1 else "mines"
        reason = f"already has its {mines} at {listing(need.found)}"
    else:
        reason = "has no mine around it"
    return f"{name} {reason}, so {_result(step.safe, False, are_marked, 'its other cells')}."


def _two_groups(step: Deduction, reason: Count, are_marked: bool) -> list[str]:
    """How the two groups compare, and the mines and the safe cells that follow."""
    holding = name_group(reason.holding, others=reason.needing)
    needing = name_group(reason.needing, others=reason.holding)

    if len(holding.needs) == 1 and not step.mines:
        sentences = _each_needs(needing, holding, are_marked)
        filled = _gives_all(holding)
    else:
        sentences = [_holds(holding), *_shortfall(step, reason, needing, holding, are_marked)]
        filled = _shared_cells_fill(holding)

    # A safe cell that the needing group touches is safe only because it counts twice.
    counted_twice = [cell for cell in step.safe if needing.times_at(cell) > 0]
    own_safe = [cell for cell in step.safe if needing.times_at(cell) == 0]
    if own_safe:
        others = f"{holding.says('its', 'their')} other cells"
        if holding.is_the_board:
            others = "the cells that touch none of those numbers"
        sentences.append(f"{filled}, so {_result(own_safe, False, are_marked, others)}.")
    elif counted_twice:
        sentences.append(f"{filled}.")
    return sentences + _too_many(counted_twice, holding)


def _among(cells: Collection[Cell], are_marked: bool) -> str:
    """Such as ``among (0, 1) and (0, 2)``. Many marked cells are only counted."""
    if len(cells) == 1:
        return f"at {listing(list(cells))}"
    if are_marked and len(cells) > _FEW_CELLS:
        return f"among its {len(cells)} shared cells"
    return f"among {listing(sorted(cells))}"


def _needs(needing: Group, with_noun: bool) -> str:
    """Such as ``The 1s at (0, 1) and (0, 4) need 2 mines in all``."""
    needs = needing.says("needs", "need")
    return f"{needing.full_name.capitalize()} {needs} {needing.amount(with_noun)}"


# A count that only fills one number, or the total


def _each_needs(needing: Group, holding: Group, are_marked: bool) -> list[str]:
    """Where each needing number must put its mines. Against the total, only their sum matters."""
    if holding.is_the_board:
        apart = needing.says("", ", and share no cell")
        return [f"{_needs(needing, with_noun=True)}{apart}."]
    return [
        f"{name_of(need).capitalize()} needs {mines_needed(need)} {_among(need.cells, are_marked)}."
        for need in needing.needs
    ]


def _gives_all(holding: Group) -> str:
    """That those are all the mines of the one holding number."""
    if holding.is_the_board:
        return "That takes every mine that the board has left"
    (need,) = holding.needs
    return f"That also gives {name_of(need)} the {mines_needed(need)} that it needs"


# Any other count


def _holds(holding: Group) -> str:
    if holding.is_the_board:
        return f"The board has {count(holding.mines, 'mine')} left."
    if len(holding.needs) == 2 and any(need.found for need in holding.needs):
        # A sum would not match the digits on the board, so each number is told by itself.
        each = [f"{name_of(need)} holds {mines_needed(need)}" for need in holding.needs]
        return f"{listing(each).capitalize()}, {holding.mines:,} in all."
    return f"{holding.full_name.capitalize()} {holding.says('holds', 'hold')} {holding.amount()}."


def _shortfall(
    step: Deduction, reason: Count, needing: Group, holding: Group, are_marked: bool
) -> list[str]:
    """What the needing group needs, and where it must get what the other group cannot give."""
    needs = _needs(needing, with_noun=False)
    if not step.mines:
        its = needing.says("its", "their")
        return [f"{needs}, and each of {its} cells touches one of those numbers."]

    lacking = needing.mines - holding.mines
    mines = _result(step.mines, True, are_marked, "those")
    # The step may name only the nearest of its mines.
    all_mines = [cell for cell, weight in reason.weights().items() if weight > 0]
    counted_twice = sorted(cell for cell in all_mines if needing.times_at(cell) > 1)
    own_count = len(all_mines) - len(counted_twice)
    own_cells = "only other cell" if own_count == 1 else f"{own_count:,} other cells"
    own_cells = f"{needing.says('its', 'their')} {own_cells}"
    if not counted_twice:
        gives = f"the shared cells can give {needing.says('it', 'them')} at most {holding.mines:,}"
        return [f"{needs}, and {gives}.", f"That leaves {lacking:,} for {own_cells}, so {mines}."]

    where = f"at {listing(counted_twice)}, where one mine serves more than one of them"
    if own_count:
        where = f"in {own_cells} and {where}"
    return [f"{needs}.", f"They can make up the missing {lacking:,} only {where}, so {mines}."]


def _shared_cells_fill(holding: Group) -> str:
    """That all the mines of the holding group are in the cells that it shares."""
    if holding.is_the_board:
        return _gives_all(holding)
    mines = count(holding.mines, "mine")
    return f"The shared cells must hold {mines}. That fills {holding.name}"


def _too_many(counted_twice: Sequence[Cell], holding: Group) -> list[str]:
    """That a mine in any of these cells would count twice for a holding group that is full."""
    by_numbers: dict[str, list[Cell]] = {}
    for cell in counted_twice:
        numbers = listing([name_of(need) for need in holding.needs if cell in need.cells])
        by_numbers.setdefault(numbers, []).append(cell)
    return [
        f"A mine at {listing(cells, joiner='or')} would count for {numbers} at once, and give "
        f"them too many, so {'it is' if len(cells) == 1 else 'they are'} safe."
        for numbers, cells in by_numbers.items()
    ]
