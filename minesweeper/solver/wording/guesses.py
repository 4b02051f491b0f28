"""Risks and guesses in words."""

from minesweeper.solver.clues.spots import Spots
from minesweeper.solver.guesses.tactics import Guess

_GUESS_REASONS = {
    "safest": "No cell is safer.",
    "coin": "No number can ever tell it from its twin at {twin}, so waiting cannot help.",
    "search": "So few layouts are left that all were tried, and no other cell wins more often.",
    "sealed": "Nothing else can shed light on its part of the board, so waiting cannot help.",
    "lookahead": "Its number can tell something new, and a look ahead found no better guess.",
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
