"""Hints, odds and reviews: drawn, and in words."""

import textwrap
from collections.abc import Sequence
from heapq import nsmallest
from itertools import groupby
from string import ascii_lowercase

from minesweeper.display.board import STYLES, draw, fit
from minesweeper.display.screen import DIM, GREEN, RED, Screen
from minesweeper.engine import Cell, Position, count, listing
from minesweeper.referee.review import Grade
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.hints import Hint
from minesweeper.solver.proofs.wording import percent

_WHOLE_PERCENTAGES = 17  # up to this many columns, "12%" in every cell fits in 80 characters
_ODDS_STYLES = {**dict.fromkeys(STYLES, DIM), "x": "", "S": GREEN, "M": RED}
_ESTIMATES = "Too tangled to count in full: these are estimates, but what is called certain is."


def hint_marks(hint: Hint) -> dict[Cell, str]:
    return {**dict.fromkeys(hint.numbers, "="), **dict.fromkeys(hint.mines, "!"), hint.cell: ">"}


def hint_key(hint: Hint) -> str:
    used = {"> reveal": True, "= number used": hint.numbers, "! proved mine": hint.mines}
    return "  ".join(key for key in used if used[key])


def draw_odds(position: Position, analysis: Analysis, screen: Screen, centre: Cell = (0, 0)) -> list[str]:
    """Percentages on the board; on a wide one, a letter for each, from ``a`` for the safest."""
    wide = position.cols > _WHOLE_PERCENTAGES or (screen.width or 80) < 4 * position.cols + 10
    window = fit(position.rows, position.cols, screen, centre, 2 if wide else 4)
    shown = ((row, col) for row in window.rows for col in window.cols)
    texts = {cell: _odds_text(cell, analysis) for cell in shown if cell in analysis.odds}
    keys = ["S safe", "M mine"]
    if wide:
        ranked = sorted((cell for cell in texts if texts[cell] not in "SM"), key=analysis.odds.__getitem__)
        values = list(dict.fromkeys(texts[cell] for cell in ranked))
        letters = dict(zip(values, ascii_lowercase, strict=False))
        if letters:
            keys += ["Chance of a mine:", *(f"{letter}={value}" for value, letter in letters.items())]
        if len(values) > len(letters):
            keys[-1] += " or more"
        texts.update((cell, letters.get(texts[cell], "z")) for cell in ranked)
    else:
        keys.append("% the chance of a mine")

    def line(row: int) -> list[str]:
        return [texts.get((row, col), symbol) for col, symbol in enumerate(position.lines[row])]

    notes = textwrap.wrap("  ".join(keys), 79)
    if not window.whole:
        notes.append(f"{window}.")
    if not analysis.exact:
        notes.append(_ESTIMATES)
    return draw(line, window, screen, styles=_ODDS_STYLES) + screen.wrap(*notes)


def _odds_text(cell: Cell, analysis: Analysis) -> str:
    if cell in analysis.safe or cell in analysis.mines:
        return "S" if cell in analysis.safe else "M"
    return f"{min(max(round(100 * analysis.odds[cell]), 1), 99)}%"  # rounding must not look like certainty


def say_odds(analysis: Analysis) -> str:
    certain = {"Safe": analysis.safe, "Mines": analysis.mines}
    said = [f"{name}: {listing(sorted(cells))}." for name, cells in certain.items() if cells]
    unsure = analysis.odds.keys() - analysis.safe - analysis.mines
    if safest := nsmallest(5, unsure, key=lambda cell: (analysis.odds[cell], cell)):
        risks = [f"{cell} {percent(analysis.odds[cell])}" for cell in safest]
        said.append(f"Lowest risks: {listing(risks)}.")
    return " ".join(said if analysis.exact else [*said, _ESTIMATES]) or "No cell is closed."


def tell_review(grades: Sequence[Grade]) -> list[str]:
    if not grades:
        return ["No cell was revealed, so there is nothing to review."]
    lines = []
    for safe, run in groupby(enumerate(grades, 1), key=lambda item: item[1].verdict == "safe"):
        numbered = list(run)
        if safe:
            first, last = numbered[0][0], numbered[-1][0]
            cells = listing([grade.cell for _, grade in numbered], 5)
            lines.append(f"{first}{f'-{last}' if last > first else ''}. Safe: {cells}.")
        else:
            lines += [f"{number}. {_tell_guess(grade)}" for number, grade in numbered]
    verdicts = [grade.verdict for grade in grades]
    forced, needless = verdicts.count("forced_guess"), verdicts.count("needless_guess")
    lines.append(f"{count(len(grades), 'reveal')}; guesses: {forced:,} forced, {needless:,} needless.")
    if fatal := next((grade for grade in grades if grade.fatal), None):
        lines.append(_tell_loss(fatal))
    return lines


def _tell_guess(grade: Grade) -> str:
    risk = (
        "a provable mine"
        if grade.risk == 1
        else f"risk {'' if grade.exact else 'about '}{percent(grade.risk)}"
    )
    if grade.missed is None:
        return f"Forced guess at {grade.cell}, {risk}."
    return f"Needless guess at {grade.cell}, {risk}: {grade.missed} was safe."


def _tell_loss(grade: Grade) -> str:
    if grade.missed:
        return f"The loss was a mistake: {grade.missed} was safe. {grade.why}".strip()
    if grade.risk == 1:
        return f"The loss was a mistake: no cell was safe for certain, but {grade.cell} was a sure mine."
    return "The loss was bad luck: no cell could be proved safe."
