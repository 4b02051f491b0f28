"""Odds: drawn on the board, and in words."""

from heapq import nsmallest

from minesweeper.display.board import draw, fit, fits_across, styles_for
from minesweeper.display.screen import DIM, GREEN, RED, Screen
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.hints import wrong_flags
from minesweeper.solver.proofs.wording import percent, rough_percent
from minesweeper.words import listing

_PERCENTAGES, _DIGITS, _LETTERS = (
    4,
    3,
    2,
)  # the room that a cell needs for "12%", for "12" and for "c"
_PIPE_PERCENTAGES = 17  # up to this many columns, "12%" in every cell fits in 80 characters
_ALPHABET = "abcdeghijklnopqrtuvwyz"  # without the small F, M and S, nor the x of a wrong flag
_ESTIMATES = "Too tangled to count in full: these are estimates, to the nearest 5, but what is called certain is."


def draw_odds(
    position: Position, analysis: Analysis, screen: Screen, centre: Cell = (0, 0), text: int = 0
) -> list[str]:
    """``text`` is how many other lines must fit the screen with it."""
    pitch = _pitch(position, screen)
    window = fit(position.rows, position.cols, screen, centre, pitch)
    closed = [
        (row, col) for row in window.rows for col in window.cols if (row, col) in analysis.odds
    ]
    # Percentages on a pipe keep the look that programs read, in which a flag is one more closed cell.
    keep_flags = screen.width or pitch == _LETTERS
    flags = {(row, col) for row, col in closed if keep_flags and position.lines[row][col] == "F"}
    texts = {cell: _text(cell, analysis) for cell in closed if cell not in flags}
    keys = ["S safe", "M mine", "F your flag"] if flags else ["S safe", "M mine"]
    if pitch == _LETTERS:
        keys += _put_letters(texts, analysis)
    elif pitch == _DIGITS:
        texts = {cell: text if text in "SM" else text[:-1].zfill(2) for cell, text in texts.items()}
        keys.append("01-99 the chance of a mine, in %")
    else:
        keys.append("% the chance of a mine")

    notes = Screen(screen.width or 80).wrap("  ".join(keys))
    if wrong := sorted(flags & analysis.safe):
        notes += screen.wrap(wrong_flags(wrong))
    if not analysis.exact:
        notes += screen.wrap(_ESTIMATES)
    window = fit(position.rows, position.cols, screen, centre, pitch, text + len(notes))
    if not window.whole:
        notes.append(f"{window}.")

    def line(row: int) -> list[str]:
        return [texts.get((row, col), symbol) for col, symbol in enumerate(position.lines[row])]

    styles = {
        **dict.fromkeys(".12345678?*@", DIM),
        "F": styles_for(screen)["F"],
        "S": GREEN,
        "M": RED,
    }
    return draw(line, window, screen, styles=styles) + notes


def _pitch(position: Position, screen: Screen) -> int:
    """Letters are only for a board that nothing else would show in its whole width."""
    if screen.width is None:
        return _PERCENTAGES if position.cols <= _PIPE_PERCENTAGES else _LETTERS
    pitches = (_PERCENTAGES, _DIGITS, _LETTERS)
    return next(
        (p for p in pitches if fits_across(position.rows, position.cols, p, screen.width)), _DIGITS
    )


def _text(cell: Cell, analysis: Analysis) -> str:
    if cell in analysis.safe or cell in analysis.mines:
        return "S" if cell in analysis.safe else "M"
    if not analysis.exact:
        return f"{rough_percent(analysis.odds[cell])}%"
    return f"{min(max(round(100 * analysis.odds[cell]), 1), 99)}%"  # rounding must not look like certainty


def _put_letters(texts: dict[Cell, str], analysis: Analysis) -> list[str]:
    """Replace each percentage by a letter, from ``a`` for the safest. Returns the key."""
    ranked = sorted(
        (cell for cell in texts if texts[cell] not in "SM"), key=analysis.odds.__getitem__
    )
    values = list(dict.fromkeys(texts[cell] for cell in ranked))
    letters = dict(zip(values, _ALPHABET, strict=False))
    texts.update((cell, letters.get(texts[cell], _ALPHABET[-1])) for cell in ranked)
    keys = [f"{letter}={value}" for value, letter in letters.items()]
    if len(values) > len(letters):
        keys[-1] += " or more"
    return ["Chance of a mine:", *keys] if keys else []


def say_odds(analysis: Analysis) -> str:
    certain = {"Safe": analysis.safe, "Mines": analysis.mines}
    said = [f"{name}: {listing(sorted(cells))}." for name, cells in certain.items() if cells]
    unsure = analysis.odds.keys() - analysis.safe - analysis.mines
    if safest := nsmallest(5, unsure, key=lambda cell: (analysis.odds[cell], cell)):
        risks = [f"{cell} {percent(analysis.odds[cell], analysis.exact)}" for cell in safest]
        said.append(f"Lowest risks: {listing(risks)}.")
    return " ".join(said if analysis.exact else [*said, _ESTIMATES]) or "No cell is closed."


def say_chance(analysis: Analysis, cell: Cell) -> str:
    if cell not in analysis.odds:
        return f"{cell} is open."
    if cell in analysis.safe or cell in analysis.mines:
        return f"{cell} is {'safe' if cell in analysis.safe else 'a mine'} for certain."
    chance = f"{cell} has a mine with a chance of {percent(analysis.odds[cell], analysis.exact)}."
    return chance if analysis.exact else f"{chance} That is an estimate."
