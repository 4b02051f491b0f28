"""Hints, odds and reviews: drawn, in words, and as data for JSON."""

import textwrap
from collections.abc import Sequence
from heapq import nsmallest
from itertools import groupby
from string import ascii_lowercase

from minesweeper.display.board import STYLES, draw, fit
from minesweeper.display.screen import DIM, GREEN, RED, Screen
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.words import count, listing
from minesweeper.referee.review import Grade
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.hints import Hint
from minesweeper.solver.wording import percent

_WHOLE_PERCENTAGES = 17  # up to this many columns, "12%" in every cell fits in 80 characters
_ODDS_STYLES = {**dict.fromkeys(STYLES, DIM), "x": "", "S": GREEN, "M": RED}
_ESTIMATES = "Too tangled to count in full: these are estimates, but what is called certain is."


def hint_marks(hint: Hint) -> dict[Cell, str]:
    return {**dict.fromkeys(hint.numbers, "="), **dict.fromkeys(hint.mines, "!"), hint.cell: ">"}


def hint_key(hint: Hint) -> str:
    keys = ["> reveal", *["= number used"] * bool(hint.numbers), *["! proved mine"] * bool(hint.mines)]
    return "  ".join(keys)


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
        keys += ["Chance of a mine:"] * bool(letters)
        keys += [f"{letter}={value}" for value, letter in letters.items()]
        keys[-1] += " or more" * (len(values) > len(letters))
        texts.update((cell, letters.get(texts[cell], "z")) for cell in ranked)
    else:
        keys.append("% the chance of a mine")

    def line(row: int) -> list[str]:
        return [texts.get((row, col), symbol) for col, symbol in enumerate(position.lines[row])]

    notes = [
        *textwrap.wrap("  ".join(keys), 79),
        *[f"{window}."] * (not window.whole),
        *[_ESTIMATES] * (not analysis.exact),
    ]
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
        said.append(
            f"Lowest risks: {listing([f'{cell} {percent(analysis.odds[cell])}' for cell in safest])}."
        )
    return " ".join(said + [_ESTIMATES] * (not analysis.exact)) or "No cell is closed."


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
        return (
            f"The loss was a mistake: no cell was safe for certain, but {grade.cell} was a mine for certain."
        )
    return "The loss was bad luck: no cell could be proved safe."


def hint_data(hint: Hint | None) -> dict[str, object]:
    return {"hint": hint and {"cell": hint.cell, "certain": hint.certain, "risk": hint.risk, "why": hint.why}}


def odds_data(analysis: Analysis, rows: int, cols: int) -> dict[str, object]:
    odds = [[analysis.odds.get((row, col)) for col in range(cols)] for row in range(rows)]
    return {"odds": odds, "exact": analysis.exact}


def review_data(grades: Sequence[Grade]) -> dict[str, object]:
    return {"review": [_grade_data(grade) for grade in grades]}


def _grade_data(grade: Grade) -> dict[str, object]:
    data: dict[str, object] = {"cell": grade.cell, "verdict": grade.verdict, "risk": grade.risk}
    if grade.missed:
        data["missed"] = grade.missed
    if not grade.exact:
        data["exact"] = False
    return data
