"""A count in words. It tells what one group holds, what the other needs, and what follows:

    The 1s at (2, 3) and (3, 2) hold 2 mines in all. The 3 at (2, 2) needs 3. It gets at most 2
    from the shared cells, and has just 1 other cell, so (1, 1) is a mine. The shared
    mines use up the 1s, so their other cells are safe.

A count that finds no mine is easier to follow the other way round:

    The 1 at (0, 0) needs 1 mine, and all its cells touch the 1 at (0, 1). That gives it the 1 that
    it needs, so (0, 2) is safe.

A cell that two numbers of one group touch gets a sentence of its own.
"""

from collections.abc import Sequence

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.deduction import Deduction
from minesweeper.solver.wording.names import Group, mines_needed, name_group, name_of
from minesweeper.words import count, listing, they_are

# Even cells that are marked on a board are named, if they are no more than this.
_FEW_CELLS = 3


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
        needs = needing.says("needs", "need")
        sentences = [
            f"{holding.full_name.capitalize()} {holding.says('holds', 'hold')} {holding.amount()}.",
            f"{needing.full_name.capitalize()} {needs} {needing.amount(with_noun=False)}.",
        ]
    else:
        sentences = [_all_within(needing, holding)]
    if draws:
        sentences.append(f"A mine at {listing(draws, joiner='or')} counts twice on both sides.")

    if step.mines:
        own_cells = sum(weight > 0 for weight in reason.weights().values()) - len(gains)
        mines = _result(step.mines, True, are_marked, "those")
        sentences.append(f"{_shortfall(needing, holding, own_cells, gains)}, so {mines}.")
    if step.safe:
        used_up = _used_up(holding, found_mines=bool(step.mines))
        sentences += _safe_cells(used_up, step.safe, losses, holding, are_marked)
    return sentences


def _all_within(needing: Group, holding: Group) -> str:
    """That the needing group must put all its mines in the cells of the other."""
    needs = f"{needing.full_name.capitalize()} {needing.says('needs', 'need')} {needing.amount()}"
    if holding.is_the_board:
        return needing.says(f"{needs}.", f"{needs}, and share no cell.")
    return f"{needs}, and all {needing.says('its', 'their')} cells touch {holding.full_name}."


def _used_up(holding: Group, found_mines: bool) -> str:
    """That the needing group takes all the mines of the holding one."""
    if holding.is_the_board:
        return "That takes every mine that the board has left"
    if found_mines:
        return f"The shared mines use up {holding.name}"
    amount = holding.amount(with_noun=False)
    if len(holding.needs) == 1:
        return f"That gives it the {amount} that it needs"
    return f"That gives them all that they need, {amount}"


def _shortfall(needing: Group, holding: Group, own_cells: int, gains: Sequence[Cell]) -> str:
    """Where the needing group must get the mines that the other group cannot give it.

    It has ``own_cells`` that only one of its numbers touches, and ``gains`` that count twice.
    """
    if not gains:
        gets, has = needing.says("It gets", "They get"), needing.says("has", "have")
        shared = f"{gets} at most {holding.mines:,} from the shared cells"
        return f"{shared}, and {has} just {count(own_cells, 'other cell')}"

    extra = f"The extra {needing.mines - holding.mines:,} can come only from"
    counting_twice = f"{listing(gains)}, where a mine counts for more than one of them"
    if own_cells:
        return f"{extra} their {count(own_cells, 'unshared cell')} and from {counting_twice}"
    return f"{extra} {counting_twice}"


def _safe_cells(
    used_up: str, safe: Sequence[Cell], losses: Sequence[Cell], holding: Group, are_marked: bool
) -> list[str]:
    """What follows from the holding group's being ``used_up``. The ``losses`` are told apart."""
    own = [cell for cell in safe if cell not in losses]
    if own:
        others = f"{holding.says('its', 'their')} other cells"
        sentences = [f"{used_up}, so {_result(own, False, are_marked, others)}."]
    else:
        sentences = [f"{used_up}."]
    if losses:
        result = they_are(losses, is_mine=False)
        result = f"{result} too" if own else f"So {result}"
        cause = "a mine there counts for more than one of them, and would give them too many"
        sentences.append(f"{result}: {cause}.")
    return sentences
