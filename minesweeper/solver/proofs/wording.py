"""Deductions and guesses in words, as a good player would tell them."""

from collections.abc import Sequence

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.clues.spots import Spots
from minesweeper.solver.guesses.tactics import Guess
from minesweeper.solver.proofs.cases import Cases
from minesweeper.solver.proofs.counts import Count, least_shared
from minesweeper.solver.proofs.prover import Deduction
from minesweeper.solver.proofs.view import Need
from minesweeper.solver.proofs.what_if import Link, WhatIf
from minesweeper.words import count, listing, name_number, they_are

# Of a longer proof, only the last so many steps are told in full.
_MOST_STEPS_TOLD = 6
_MOST_NAMED = 3

_GUESS_REASONS = {
    "safest": "No cell is safer.",
    "coin": "No number can ever tell it from its twin at {twin}, so waiting cannot help.",
    "search": "So few layouts are left that all were tried, and no other cell wins more often.",
    "lookahead": "Of the safer cells, it is the likeliest to lead to a move that needs no guess.",
}


def percent(risk: float, exact: bool = True) -> str:
    """A risk in words. It is not a certainty, so it never reads as one."""
    if not exact:
        return f"about {rough_percent(risk)}%"
    if risk < 0.001:
        return "under 0.1%"
    if risk > 0.999:
        return "over 99.9%"
    return f"{100 * risk:.3g}%"


def rough_percent(risk: float) -> int:
    """An estimate can be a few points out, so it is told to the nearest five, from 5 to 95."""
    return min(max(5 * round(100 * risk / 5), 5), 95)


def tell_guess(spots: Spots, guess: Guess, risk: float, exact: bool) -> str:
    best = f"The best guess is {spots.cell(guess.spot)}"
    if not exact:
        opening = "No cell was proved safe: there are too many layouts to count."
        return f"{opening} {best}, with an estimated risk of {percent(risk, exact)}."
    reason = _GUESS_REASONS[guess.reason].format(twin=spots.cell(guess.twin))
    return f"No cell is certain to be safe. {best}, with a risk of {percent(risk)}. {reason}"


def tell_wrong_flags(cells: Sequence[Cell]) -> str:
    if len(cells) == 1:
        return f"The flag at {cells[0]} is wrong: that cell is provably safe."
    return f"The flags at {listing(cells, _MOST_NAMED)} are wrong: those cells are provably safe."


def tell_proof(position: Position, proof: Sequence[Deduction]) -> str:
    """A proof of several steps. The early steps of a long one are summed up by what they show."""
    early, late = proof[:-_MOST_STEPS_TOLD], proof[-_MOST_STEPS_TOLD:]
    sentences = []
    for is_mine in (True, False):
        cells = sorted(cell for step in early if step.is_mine == is_mine for cell in step.cells)
        if cells:
            sentences.append(f"Earlier steps show that {they_are(cells, is_mine)}.")
    return " ".join([*sentences, *(tell_step(position, step) for step in late)])


def tell_step(position: Position, step: Deduction) -> str:
    match step:
        case Count() if step.whole.number is None:
            reason = _count_in_the_total(position, step)
        case Count() if not step.parts:
            reason = _one_number(position, step)
        case Count() if len(step.parts) == 1:
            reason = _two_numbers(position, step)
        case Count():
            reason = _several_numbers(position, step)
        case WhatIf():
            reason = _what_if(position, step)
        case Cases():
            reason = _cases(position, step)
    return f"{reason}, so {they_are(step.cells, step.is_mine)}."


def _name(position: Position, need: Need) -> str:
    if need.number is None:
        return "the board"
    return name_number(position[need.number] or 0, need.number)


def _needs(position: Position, need: Need) -> str:
    """Such as ``the 3 at (1, 4) needs 2 more mines``."""
    noun = "more mine" if need.found else "mine"
    return f"{_name(position, need)} needs {count(need.mines, noun)}"


def _one_number(position: Position, step: Count) -> str:
    need = step.whole
    if step.is_mine:
        cells = count(len(need.cells), "cell")
        return f"{_needs(position, need).capitalize()} and has just {cells} left"
    name = _name(position, need).capitalize()
    if not need.found:
        return f"{name} has no mine around it"
    mines = "mine" if len(need.found) == 1 else "mines"
    return f"{name} already has its {mines} at {listing(need.found)}"


def _two_numbers(position: Position, step: Count) -> str:
    (part,) = step.parts
    whole = step.whole
    needs = f"{_needs(position, part).capitalize()}, and {_needs(position, whole)}."
    shared = f"the {count(len(part.cells & whole.cells), 'cell')} that they share"
    if step.is_mine:
        return (
            f"{needs} The first allows only {part.mines} in {shared}. "
            f"The second needs all its others"
        )
    own = len(part.cells - whole.cells)
    if own == 0:
        return f"{needs} The first has room only in {shared}. That fills the second"
    least = least_shared(part, whole, is_mine=True)
    return (
        f"{needs} The first has room for {own} elsewhere, and must put {least} in {shared}. "
        f"That fills the second"
    )


def _several_numbers(position: Position, step: Count) -> str:
    whole = step.whole
    shares = []
    for part in step.parts:
        shared = listing(sorted(part.cells & whole.cells))
        if step.is_mine:
            shares.append(f"{_name(position, part)} allows only {part.mines} among {shared}")
        else:
            least = least_shared(part, whole, is_mine=True)
            shares.append(f"{_name(position, part)} must put {least} among {shared}")
    name = f"the {position[whole.number] if whole.number else ''}"
    result = (
        f"That leaves {name} needing all its other cells" if step.is_mine else f"That fills {name}"
    )
    return f"{_needs(position, whole).capitalize()}. {'; '.join(shares).capitalize()}. {result}"


def _count_in_the_total(position: Position, step: Count) -> str:
    mines = count(step.whole.mines, "mine")
    cells = count(len(step.whole.cells), "cell")
    if not step.parts:
        if step.is_mine:
            return f"The board has {mines} left to find, and just {cells} left"
        return "The board has no mine left to find"
    apart = ", and they share no cell" if len(step.parts) > 1 else ""
    if step.is_mine:
        shares = [
            f"{_name(position, part)} allows only {part.mines} in its {len(part.cells)}"
            for part in step.parts
        ]
        return (
            f"The board has {mines} left to find, in {cells}. "
            f"{listing(shares).capitalize()}{apart}. The rest need every other cell"
        )
    shares = [f"{_name(position, part)} needs {part.mines}" for part in step.parts]
    return (
        f"The board has {mines} left to find. {listing(shares).capitalize()}{apart}. "
        f"That leaves none for any other cell"
    )


def _what_if(position: Position, step: WhatIf) -> str:
    supposition = they_are(step.cells, not step.is_mine, verb="were")
    fault = "too many mines" if step.too_many else "too few cells left for its mines"
    results = [_link(position, link) for link in step.links]
    results.append(f"{_name(position, step.broken)} would have {fault}")
    return f"If {supposition}, {'. Then '.join(results)}. That cannot be"


def _link(position: Position, link: Link) -> str:
    state = "need all its other cells" if link.is_mine else "be full"
    result = they_are(link.cells, link.is_mine, verb="would be")
    return f"{_name(position, link.need)} would {state}, and {result}"


def _cases(position: Position, step: Cases) -> str:
    (cell,) = step.cells
    which = "each" if step.is_mine else "none"
    if not step.needs:
        layouts = f"all the layouts of {count(position.mines, 'mine')} that fit the numbers"
        return f"Of {layouts}, {which} has one at {cell}"
    names = listing([_name(position, need) for need in step.needs]).capitalize()
    ways = count(step.ways, "way")
    return f"{names} can be met together in {ways}, and {which} has a mine at {cell}"
