"""Checks a hint by brute force, from nothing but its words, its command and the position."""

import re

from minesweeper.solver.proofs.cases import Cases
from minesweeper.solver.proofs.what_if import WhatIf
from tests.solver.oracle import all_clues, cases, clue, forced
from tests.support import cells_of

CELL = r"\(\d+, \d+\)"
# Such as "the 2 at (0, 1)", or "the 1s at (2, 3) and (3, 2)".
NUMBERS = rf"[Tt]he (?:(?:\d|blank) at {CELL}|\ds at {CELL}(?:, {CELL})* and {CELL})"
NAME = rf"(?:{NUMBERS}|[Tt]he board)"
GROUP = rf"{NAME}(?:(?:, | and ){NAME})*"
# Such as "3", or "1 + 2 = 3".
AMOUNT = r"(?:([\d +]+) = )?(\d+)"


def kind_of(step):
    if isinstance(step.reason, Cases):
        return "cases" if step.reason.needs else "all layouts"
    if isinstance(step.reason, WhatIf):
        return "what if"
    if step.uses_total:
        return "total"
    return {1: "one number", 2: "two numbers"}.get(len(step.numbers), "several numbers")


def without(mines, clues):
    return [(cells - mines, need - len(cells & mines)) for cells, need in clues]


def cell_list(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", text)]


def cells_in(text):
    return set(cell_list(text))


def numbers_named(text):
    return [cell for name in re.findall(NUMBERS, text) for cell in cell_list(name)]


def total_of(position):
    mines_left = position.mines - len(cells_of(position.lines, "@"))
    return frozenset(cells_of(position.lines, "#F?")), mines_left


def clues_named(position, text, flags):
    """The clue of the board and of each number that some words name, less the proved flags."""
    clues = [total_of(position)] if re.search("[Tt]he board", text) else []
    clues += [clue(position.lines, cell) for cell in dict.fromkeys(numbers_named(text))]
    return without(flags, clues)


def cells_typed(command, flagged):
    """Whether each cell that a command flags or reveals is taken for a mine."""
    is_mine = {}
    for move in command.split("; "):
        verb, *words = move.split()
        for cell in zip(map(int, words[::2]), map(int, words[1::2]), strict=True):
            takes_a_flag_off = verb == "f" and cell in flagged
            if not takes_a_flag_off:
                is_mine[cell] = verb == "f"
    return is_mine


def check_step(position, advice, provable_mines):
    """Check a step by brute force, from just the numbers it names, and the provable flags."""
    step, reason = advice.deduction, advice.reason()
    flagged = set(cells_of(position.lines, "F"))
    flags = flagged & provable_mines
    assert set(numbers_named(reason)) == set(step.numbers)
    if kind_of(step) == "all layouts":
        clues = without(flags, [*all_clues(position.lines), total_of(position)])
    else:
        clues = clues_named(position, reason, flags)

    typed = cells_typed(advice.command, flagged)
    assert typed
    assert typed.keys() <= cells_in(reason) - flags
    for cell, is_mine in typed.items():
        assert forced(clues, cell, is_mine), reason

    if kind_of(step) == "what if":
        check_what_if(position, reason, flags)
    elif kind_of(step) == "cases":
        assert f"in {len(list(cases(clues)))} way" in reason
    elif kind_of(step) != "all layouts":
        check_count(position, reason, flags, typed)


def check_count(position, reason, flags, typed):
    """Each figure that a count gives is so, and it leaves out no cell that it decides."""
    verb = "(?:needs?|holds?|has|the)"
    for group, terms, amount in re.findall(rf"({GROUP}) {verb} {AMOUNT}(?! at)", reason):
        needs = [need for _, need in clues_named(position, group, flags)]
        assert int(amount) == sum(needs), reason
        assert not terms or [int(term) for term in terms.split(" + ")] == needs

    needing = clues_named(position, " ".join(re.findall(rf"({GROUP}) needs? ", reason)), flags)
    holding = clues_named(position, reason, flags)
    for each in needing:
        holding.remove(each)
    difference = sum(need for _, need in needing) - sum(need for _, need in holding)
    for amount in re.findall(r"(?:That leaves|the missing) (\d+)", reason):
        assert int(amount) == difference, reason

    for amount in re.findall(r"(?:at most |must hold |mines?, (?=\d+ in all))(\d+)", reason):
        assert int(amount) == sum(need for _, need in holding), reason

    def times(cell, clues):
        return sum(cell in cells for cells, _ in clues)

    touched = {cell for cells, _ in needing + holding for cell in cells}
    decided = {cell for cell in touched if times(cell, needing) != times(cell, holding)}
    assert typed.keys() == decided
    for amount in re.findall(r"(?:its|their) (\d+|only) other cell", reason):
        own = [cell for cell in touched if (times(cell, needing), times(cell, holding)) == (1, 0)]
        assert int(amount.replace("only", "1")) == len(own), reason
    for number, where in re.findall(rf"({NUMBERS}) [a-z \d]* mines? (?:among|at) ([^.]*)", reason):
        if "already has" not in reason:
            ((cells, _),) = clues_named(position, number, flags)
            assert cells_in(where) == {cell for cell in cells if times(cell, needing)}, reason


def check_what_if(position, reason, flags):
    """Each sentence of a "what if" follows from one number and the sentences before it."""
    opening, chain = re.search(r"If (.*? were .*?), (.*)\. That cannot be", reason).groups()
    mines, safe = set(flags), set()
    (safe if opening.endswith("safe") else mines).update(cells_in(opening))
    for sentence in chain.split(". Then "):
        number, claim = sentence.split(" would ", 1)
        if number == "the board":
            cells, need = frozenset(cells_of(position.lines, "#F?")), position.mines
        else:
            cells, need = clue(position.lines, *cells_in(number))
        need, free = need - len(cells & mines), cells - mines - safe
        if claim.startswith("get"):
            assert need < 0
            assert claim.startswith(f"get {len(cells & mines - flags)} mines")
            assert cells_in(claim) <= cells & mines
        elif claim.startswith("have all its mines"):
            assert need == 0
            assert cells_in(claim) <= free
            safe |= cells_in(claim)
        else:
            assert re.match(rf"still need {need} mines? with {len(free) or 'no'} cell", claim)
            assert need == len(free) if ", and " in claim else need > len(free)
            assert cells_in(claim) <= free
            mines |= cells_in(claim)
