"""A count in words: what one group has room for, what the other needs, and what follows.

    The 1s at (2, 3) and (3, 2) have room for 2 mines in all. The 3 at (2, 2) needs 3. The shared
    cells give it at most 2, and it has just 1 other cell, so (1, 1) is a mine. The other 2 must be
    shared, which fills the 1s, so their other cells are safe.

A count that finds no mine is easier to follow the other way round:

    The 1 at (0, 0) needs 1 mine among (1, 0) and (1, 1). Those all touch the 1 at (0, 1), which has
    room for just 1. That fills it, so (0, 2) is safe.

A cell that two numbers of one group touch gets a sentence of its own.
"""

from collections.abc import Sequence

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

    # A mine that counts twice gives the needing group more than it takes from the other, or the
    # same, or less. A cell that the needing group does not touch is safe however often it counts.
    twice = [cell for cell in sorted(reason.counted_twice()) if needing.times_at(cell) > 0]
    gains = [cell for cell in twice if needing.times_at(cell) > holding.times_at(cell)]
    draws = [cell for cell in twice if needing.times_at(cell) == holding.times_at(cell)]
    losses = [cell for cell in twice if needing.times_at(cell) < holding.times_at(cell)]

    if step.mines:
        own_cells = sum(weight > 0 for weight in reason.weights().values()) - len(gains)
        mines = _result(step.mines, True, are_marked, "those")
        sentences = [
            f"{holding.full_name.capitalize()} {_room(holding)}.",
            f"{needing.full_name.capitalize()} {_needs(needing, with_noun=False)}.",
            f"{_shortfall(needing, holding, own_cells, gains)}, so {mines}.",
        ]
    else:
        sentences = _all_within(needing, holding)

    own_safe = [cell for cell in step.safe if cell not in losses]
    filled = _filled(holding, found_mines=bool(step.mines))
    if own_safe:
        others = f"{holding.says('its', 'their')} other cells"
        if holding.is_the_board:
            others = f"the cells that {needing.says('it does', 'they do')} not touch"
        sentences.append(f"{filled}, so {_result(own_safe, False, are_marked, others)}.")
    elif losses:
        sentences.append(f"{filled}.")
    sentences += _too_many(losses, holding)
    if draws:
        where = listing(draws, joiner="or")
        sentences.append(f"A mine at {where} would add as much to one sum as to the other.")
    return sentences


def _room(holding: Group) -> str:
    """Such as ``have room for 2 mines in all``."""
    if holding.is_the_board:
        return f"has {count(holding.mines, 'mine')} left"
    return f"{holding.says('has', 'have')} room for {holding.amount()}"


def _needs(needing: Group, with_noun: bool) -> str:
    """Such as ``needs 3 mines``."""
    return f"{needing.says('needs', 'need')} {needing.amount(with_noun)}"


def _shortfall(needing: Group, holding: Group, own_cells: int, gains: Sequence[Cell]) -> str:
    """Where the needing group must get the mines that the other group has no room for.

    It has ``own_cells`` that only one of its numbers touches, and ``gains`` that count twice.
    """
    if not gains:
        shared = f"The shared cells give {needing.says('it', 'them')} at most {holding.mines:,}"
        has = needing.says("it has", "they have")
        return f"{shared}, and {has} just {count(own_cells, 'other cell')}"

    extra = f"That is {needing.mines - holding.mines:,} extra, which they can get only"
    twice = f"where one mine counts for two of them, at {listing(gains)}"
    if own_cells:
        return f"{extra} in their {count(own_cells, 'unshared cell')} and {twice}"
    return f"{extra} {twice}"


def _all_within(needing: Group, holding: Group) -> list[str]:
    """That the needing group must put all its mines in the cells of the other."""
    needs = f"{needing.full_name.capitalize()} {_needs(needing, with_noun=True)}"
    if holding.is_the_board:
        return [needing.says(f"{needs}.", f"{needs}, and share no cell.")]

    cells = sorted({cell for need in needing.needs for cell in need.cells})
    where = listing(cells) if len(cells) <= _FEW_CELLS else count(len(cells), "cell")
    room = f"{holding.says('has', 'have')} room for just {holding.amount(with_noun=False)}"
    return [f"{needs} among {where}.", f"Those all touch {holding.full_name}, which {room}."]


def _filled(holding: Group, found_mines: bool) -> str:
    """That the needing group takes all the mines that the holding one has room for."""
    if holding.is_the_board:
        return "That takes every mine that the board has left"
    if found_mines:
        return f"The other {holding.mines:,} must be shared, which fills {holding.name}"
    return f"That fills {holding.says('it', 'them')}"


def _too_many(losses: Sequence[Cell], holding: Group) -> list[str]:
    """That a mine in any of these cells would count twice for a holding group that is full."""
    by_numbers: dict[str, list[Cell]] = {}
    for cell in losses:
        numbers = listing([name_of(need) for need in holding.needs if cell in need.cells])
        by_numbers.setdefault(numbers, []).append(cell)
    return [
        f"A mine at {listing(cells, joiner='or')} would count for {numbers} at once, which makes "
        f"too many, so {'it is' if len(cells) == 1 else 'they are'} safe."
        for numbers, cells in by_numbers.items()
    ]
