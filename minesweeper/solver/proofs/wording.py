"""Deductions and guesses in words, as a good player would tell them."""

from collections.abc import Mapping, Sequence

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.clues.spots import Spots
from minesweeper.solver.guesses.tactics import Guess
from minesweeper.solver.proofs.cases import Cases
from minesweeper.solver.proofs.counts import Count, least_shared
from minesweeper.solver.proofs.prover import Deduction, uses_total
from minesweeper.solver.proofs.view import Need
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.words import count, listing, name_number, they_are

# A long proof tells only this many steps in full: its last ones.
_MOST_STEPS_TOLD = 6
_MOST_NAMED = 3

_GUESS_REASONS = {
    "safest": "No cell is safer.",
    "coin": "No number can ever tell it from its twin at {twin}, so waiting cannot help.",
    "search": "So few layouts are left that all were tried, and no other cell wins more often.",
    "lookahead": "Of the safer cells, it is the likeliest to lead to a move that needs no guess.",
}


def percent(risk: float, exact: bool = True) -> str:
    """A risk as a percentage. A risk is no certainty, so this never says 0% or 100%."""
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
    """Why a guess is the best one. A risk that is not ``exact`` is an estimate."""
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
    sentences = [_sum_up(early)] if early else []
    sentences += [tell_step(position, step) for step in late]
    return " ".join(sentences)


def _sum_up(steps: Sequence[Deduction]) -> str:
    """What the first steps of a proof decide, without their reasons."""
    results = []
    for is_mine in (True, False):
        cells = sorted(cell for step in steps if step.is_mine == is_mine for cell in step.cells)
        if cells:
            results.append(they_are(cells, is_mine))
    return f"The proof is long. Its first part shows that {', and that '.join(results)}."


def tell_step(position: Position, step: Deduction) -> str:
    """One deduction: its reason, and then what follows from it."""
    match step:
        case Count() if uses_total(step) and step.is_mine:
            reason = _mines_by_total(position, step)
        case Count() if uses_total(step):
            reason = _safe_by_total(position, step)
        case Count() if not step.parts:
            reason = _one_number(position, step)
        case Count() if step.is_mine:
            reason = _mines_by_overlap(position, step)
        case Count():
            reason = _safe_by_overlap(position, step)
        case WhatIf():
            reason = _what_if(position, step)
        case Cases():
            reason = _cases(position, step)
    return f"{reason}, so {they_are(step.cells, step.is_mine)}."


def _name(position: Position, need: Need) -> str:
    if need.number_at is None:
        return "the board"
    return name_number(position[need.number_at] or 0, need.number_at)


def _mines_needed(need: Need) -> str:
    """``2 mines`` or, if the number has some already, ``2 more mines``."""
    return count(need.mines, "more mine" if need.found else "mine")


def _needs(position: Position, need: Need) -> str:
    """Such as ``the 3 at (1, 4) needs 2 more mines``."""
    return f"{_name(position, need)} needs {_mines_needed(need)}"


def _one_number(position: Position, step: Count) -> str:
    """A number has all its mines already, or has just as many cells left as it needs."""
    need = step.whole
    if step.is_mine:
        cells = count(len(need.cells), "cell")
        return f"{_needs(position, need).capitalize()} and has just {cells} left"
    name = _name(position, need).capitalize()
    if not need.found:
        return f"{name} has no mine around it"
    mines = "mine" if len(need.found) == 1 else "mines"
    return f"{name} already has its {mines} at {listing(need.found)}"


def _safe_by_overlap(position: Position, step: Count) -> str:
    """Other numbers put all the mines that a number needs into cells that they share with it."""
    whole = step.whole
    sentences = []
    for part in step.parts:
        needs = _needs(position, part).capitalize()
        shared = listing(sorted(part.cells & whole.cells))
        unshared = sorted(part.cells - whole.cells)
        if unshared:
            least = least_shared(part, whole, is_mine=True)
            even_so = f"Even if {they_are(unshared, is_mine=True)}"
            sentences.append(f"{needs}. {even_so}, it needs {least} among {shared}")
        else:
            sentences.append(f"{needs} among {shared}")
    name = _name(position, whole)
    sentences.append(f"That also gives {name} the {_mines_needed(whole)} that it needs")
    return ". ".join(sentences)


def _mines_by_overlap(position: Position, step: Count) -> str:
    """Other numbers allow so few mines in the shared cells that a number needs all the rest."""
    whole = step.whole
    sentences = []
    for part in step.parts:
        needs = _needs(position, part).capitalize()
        shared = listing(sorted(part.cells & whole.cells))
        sentences.append(f"{needs}, so it allows at most {part.mines} among {shared}")
    rest = whole.mines - sum(part.mines for part in step.parts)
    needs = _needs(position, whole).capitalize()
    others = "only other cell" if rest == 1 else f"{rest} other cells"
    sentences.append(f"{needs}. That leaves {count(rest, 'mine')} for its {others}")
    return ". ".join(sentences)


def _safe_by_total(position: Position, step: Count) -> str:
    """Numbers that share no cell need all the mines that are left."""
    if not step.parts:
        return "The board has no mine left to find"
    total = f"The board has {count(step.whole.mines, 'mine')} left to find"
    needs = listing([_needs(position, part) for part in step.parts]).capitalize()
    if len(step.parts) > 1:
        needs += f". They share no cell, so together they take {step.whole.mines} mines"
    return f"{total}. {needs}. That leaves none for any other cell"


def _mines_by_total(position: Position, step: Count) -> str:
    """Numbers that share no cell take so few of the mines that the rest fill every other cell."""
    mines = count(step.whole.mines, "mine")
    cells = count(len(step.whole.cells), "cell")
    if not step.parts:
        return f"The board has {mines} left to find, and just {cells} left"
    shares = [f"{_needs(position, part)} in its {len(part.cells)} cells" for part in step.parts]
    needs = listing(shares).capitalize()
    if len(step.parts) > 1:
        needs += ". They share no cell"
    rest = step.whole.mines - sum(part.mines for part in step.parts)
    return (
        f"The board has {mines} left to find, in {cells}. {needs}. "
        f"That leaves {count(rest, 'mine')} for the {count(rest, 'other cell')}"
    )


def _what_if(position: Position, step: WhatIf) -> str:
    """Suppose the opposite, and follow it from number to number until one cannot be met."""
    # For each cell that has been told so far, whether it would be a mine.
    supposed = dict.fromkeys(step.cells, not step.is_mine)
    results = []
    for link in step.links:
        state = _would_need(link.need, supposed) if link.is_mine else "would have all its mines"
        result = they_are(link.cells, link.is_mine, verb="would be")
        results.append(f"{_name(position, link.need)} {state}, and {result}")
        supposed.update(dict.fromkeys(link.cells, link.is_mine))

    tell_fault = _would_get_too_many if step.too_many else _would_need
    results.append(f"{_name(position, step.broken)} {tell_fault(step.broken, supposed)}")

    supposition = they_are(step.cells, not step.is_mine, verb="were")
    return f"If {supposition}, {'. Then '.join(results)}. That cannot be"


def _would_need(need: Need, supposed: Mapping[Cell, bool]) -> str:
    """What a number would lack, such as ``would still need 2 mines with 1 cell left``."""
    mines = need.mines - sum(supposed.get(cell, False) for cell in need.cells)
    free = need.cells - supposed.keys()
    room = count(len(free), "cell") if free else "no cell"
    return f"would still need {count(mines, 'mine')} with {room} left"


def _would_get_too_many(need: Need, supposed: Mapping[Cell, bool]) -> str:
    """Such as ``would get 2 mines, at (0, 1) and (0, 2), but it needs only 1 mine``."""
    mines = sorted(cell for cell in need.cells if supposed.get(cell))
    gets = f"{count(len(mines), 'mine')}, at {listing(mines)}"
    return f"would get {gets}, but it needs only {_mines_needed(need)}"


def _cases(position: Position, step: Cases) -> str:
    """The last resort: every way to meet some numbers, or the whole board, agrees on a cell."""
    (cell,) = step.cells
    which = "each" if step.is_mine else "none"
    if not step.needs:
        layouts = f"all the layouts of {count(position.mines, 'mine')} that fit the numbers"
        return f"Of {layouts}, {which} has one at {cell}"
    names = listing([_name(position, need) for need in step.needs]).capitalize()
    ways = count(step.ways, "way")
    return f"{names} can be met together in {ways}, and {which} has a mine at {cell}"
