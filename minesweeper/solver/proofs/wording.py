"""Proofs and guesses in words."""

from minesweeper.engine.position import Position
from minesweeper.solver.clues.spots import Spot, Spots
from minesweeper.solver.guesses.tactics import Guess
from minesweeper.solver.proofs.conflicts import name_number
from minesweeper.solver.proofs.simplest import Inference, Proof
from minesweeper.words import count, listing

_TOLD = 8  # a proof with more steps than this has its plainest ones summed up
_GUESS_REASONS = {
    "safest": "No cell is safer.",
    "coin": "No number can ever tell it from its twin at {twin}, so waiting cannot help.",
    "search": "Searching every way to play on shows that no other choice wins more often.",
    "lookahead": "Counting what its number may show, it gives the best chance to go on.",
}


def percent(risk: float, exact: bool = True) -> str:
    """A risk that is not a certainty, and so never reads as one."""
    if not exact:
        return f"about {rough_percent(risk)}%"
    return "under 0.1%" if risk < 0.001 else "over 99.9%" if risk > 0.999 else f"{100 * risk:.3g}%"


def rough_percent(risk: float) -> int:
    """An estimate can be a few points out, so it is told to the nearest five."""
    return min(max(5 * round(20 * risk), 5), 95)


def tell_guess(spots: Spots, guess: Guess, risk: float, exact: bool) -> str:
    opening = "No cell is certain." if exact else "No cell was proved safe within the work budget."
    risk_text = f"{'a' if exact else 'an estimated'} risk of {percent(risk, exact)}"
    reason = " " + _GUESS_REASONS[guess.reason].format(twin=spots.cell(guess.twin)) if exact else ""
    return f"{opening} The best guess is {spots.cell(guess.spot)}, with {risk_text}.{reason}"


def tell_proof(position: Position, spots: Spots, proof: Proof) -> str:
    sentences = []
    if len(proof) > _TOLD:
        plain = {mine for step in proof[:-1] if step.rule == "number" for mine in step.mines}
        proof = [step for step in proof if step.safe or step.rule != "number"]
        if plain:
            sentences.append(
                f"Numbers with no closed cell to spare prove {count(len(plain), 'mine')}: "
                f"{listing(spots.cells(sorted(plain)), 4)}."
            )
    if len(proof) > _TOLD:
        paired = {mine for step in proof[:-1] for mine in step.mines}
        sentences.append(
            f"Pairs of numbers prove mines at {listing(spots.cells(sorted(paired)), 4)}."
        )
        proof = proof[-1:]
    return " ".join([*sentences, *(_tell_step(position, spots, step) for step in proof)])


def _tell_step(position: Position, spots: Spots, step: Inference) -> str:
    names = [name_number(position, cell) for cell in spots.cells(step.numbers[:9])]
    names += [""] * (len(step.numbers) - len(names))  # only counted
    given = listing(spots.cells(step.given))
    if step.safe:
        conclusion = f"{spots.cell(step.safe[0])} is safe"
    else:
        conclusion = listing(spots.cells(step.mines)) + (
            " are mines" if step.mines[1:] else " is a mine"
        )

    if step.rule == "number":
        premise = _number_premise(position, spots, step, names[0])
    elif step.rule == "pair":
        premise = _pair_premise(position, spots, step, *names)
    elif step.rule == "total":
        premise = _total_premise(position, step, names)
    elif step.rule == "cases":
        known = (
            f"with the {'mine' if len(step.given) == 1 else 'mines'} at {given}, " if given else ""
        )
        ways = (
            "only one way; it puts no" if step.cases == 1 else f"{step.cases:,} ways; none puts a"
        )
        premise = f"{known}{listing(names)} can be met together in {ways} mine at {spots.cell(step.safe[0])}"
        conclusion = "it is safe"
    else:
        total, cell = count(position.mines, "mine"), spots.cell(step.safe[0])
        premise = f"of all the layouts of {total} that fit the numbers, none has one at {cell}"
        conclusion = "it is safe"
    return f"{premise[0].upper()}{premise[1:]}, so {conclusion}."


def _number_premise(position: Position, spots: Spots, step: Inference, name: str) -> str:
    if step.mines:
        return f"{name} has only {count(len(step.mines), 'closed neighbour')}"
    number = position[spots.cell(step.numbers[0])]
    if not number:
        return f"{name} has no mine around it"
    mines = listing(spots.cells(sorted([*step.given, *_opened_mines(spots, step.numbers[0])])))
    return f"{name} already has its {'mine' if number == 1 else 'mines'} at {mines}"


def _pair_premise(
    position: Position, spots: Spots, step: Inference, pusher: str, filled: str
) -> str:
    number = step.numbers[1]
    opened = len(_opened_mines(spots, number))
    shared = count((position[spots.cell(number)] or 0) - opened - len(step.given), "mine")
    given = listing(spots.cells(step.given))
    if step.safe:
        fills = f"With {given}, that fills" if given else "That fills"
        return f"{pusher} must have at least {shared} in the cells it shares with {filled}. {fills} {filled}"
    has = f", which has {given} already," if given else ""
    return f"{filled}{has} allows at most {shared} in the cells it shares with {pusher}"


def _opened_mines(spots: Spots, number: Spot) -> list[Spot]:
    return [number + way for way in spots.around if spots.text[number + way] == ord("@")]


def _total_premise(position: Position, step: Inference, names: list[str]) -> str:
    total = count(position.mines, "mine")
    if not position.mines:
        return "the board has no mine"
    if not names:
        verb = "is" if position.mines == 1 else "are"
        return f"the board has only {total}, and no more {verb} left to find"
    numbers = listing(names) + (", which share no cell," if len(names) > 1 else "")
    rest = "all the rest" if step.given else "all of them" if position.mines > 1 else "it"
    return f"the board has {total}, and {numbers} {'need' if len(names) > 1 else 'needs'} {rest}"
