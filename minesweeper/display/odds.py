"""Odds: drawn on the board, and in words."""

from heapq import nsmallest

from minesweeper.display.board import draw
from minesweeper.display.screen import DIM, GREEN, RED, Screen
from minesweeper.display.styles import styles_for
from minesweeper.display.window import fit, fits_across
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import FLAG, NUMBERS
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.proofs.wording import percent, rough_percent, tell_wrong_flags
from minesweeper.words import listing

# The room that a cell needs to show its risk as "12%", as "12", or as a letter.
_PERCENTAGES = 4
_DIGITS = 3
_LETTERS = 2
# On a pipe, up to this many columns of percentages fit in 80 characters.
_MOST_COLS_WITH_PERCENTAGES = 17

_SAFE = "S"
_MINE = "M"
# The letters for risks. They leave out f, m and s, and the x of a wrong flag.
_ALPHABET = "abcdeghijklnopqrtuvwyz"
_CELLS_NAMED = 4
_ESTIMATES = (
    "There are too many layouts to count, so these are estimates, to the nearest 5%. "
    "What is called certain is proved."
)


def draw_odds(
    position: Position,
    analysis: Analysis,
    screen: Screen,
    centre: Cell = (0, 0),
    reserved_lines: int = 0,
) -> list[str]:
    """Draw the board with a risk in each closed cell, and a key, leaving this many lines free."""
    pitch = _pitch(position, screen)
    window = fit(position.rows, position.cols, screen, centre, pitch)
    closed = {(row, col) for row in window.rows for col in window.cols} & analysis.odds.keys()
    flags = set()
    # Percentages on a pipe keep the look that programs read, in which a flag is just closed.
    if screen.is_terminal or pitch == _LETTERS:
        flags = {(row, col) for row, col in closed if position.lines[row][col] == FLAG}
    risks, risk_key = _risk_texts(closed - flags - analysis.safe - analysis.mines, analysis, pitch)
    texts = risks | dict.fromkeys((closed & analysis.safe) - flags, _SAFE)
    texts |= dict.fromkeys((closed & analysis.mines) - flags, _MINE)

    flag_key = ["F your flag"] if flags else []
    key = "  ".join([f"{_SAFE} safe", f"{_MINE} mine", *flag_key, *risk_key])
    notes = Screen(screen.width or 80).wrap(key)
    if pitch == _LETTERS:
        notes += screen.wrap(*_best_cells(analysis, _CELLS_NAMED)[:1])
    wrong_flags = flags & analysis.safe
    if wrong_flags:
        notes += screen.wrap(tell_wrong_flags(sorted(wrong_flags)))
    if not analysis.exact:
        notes += screen.wrap(_ESTIMATES)
    window = fit(position.rows, position.cols, screen, centre, pitch, reserved_lines + len(notes))
    if not window.whole:
        notes.append(f"{window}.")

    def line(row: int) -> list[str]:
        return [texts.get((row, col), symbol) for col, symbol in enumerate(position.lines[row])]

    styles = dict.fromkeys(NUMBERS, DIM) | {
        FLAG: styles_for(screen)[FLAG],
        _SAFE: GREEN,
        _MINE: RED,
    }
    return draw(line, window, screen, style_of=lambda _, text: styles.get(text, "")) + notes


def _pitch(position: Position, screen: Screen) -> int:
    """The room for each cell. Letters are used only if nothing else shows the whole width."""
    if screen.width is None:
        return _PERCENTAGES if position.cols <= _MOST_COLS_WITH_PERCENTAGES else _LETTERS
    for pitch in (_PERCENTAGES, _DIGITS, _LETTERS):
        if fits_across(position.rows, position.cols, pitch, screen.width):
            return pitch
    return _DIGITS


def _risk_texts(
    cells: set[Cell], analysis: Analysis, pitch: int
) -> tuple[dict[Cell, str], list[str]]:
    """What each of these uncertain cells shows, and the key to that."""
    percents = {cell: _whole_percent(analysis.odds[cell], analysis.exact) for cell in cells}
    if pitch == _PERCENTAGES:
        return {cell: f"{percents[cell]}%" for cell in cells}, ["% the chance of a mine"]
    if pitch == _DIGITS:
        return {cell: f"{percents[cell]:02}" for cell in cells}, [
            "01-99 the chance of a mine, in %"
        ]
    if not cells:
        return {}, []
    # A letter for each percentage, from the safest. The last letter takes all that are left.
    values = sorted(set(percents.values()))
    letters = dict(zip(values, _ALPHABET, strict=False))
    key = [f"{letter}={value}%" for value, letter in letters.items()]
    if len(values) > len(letters):
        key[-1] += " or more"
    texts = {cell: letters.get(percents[cell], _ALPHABET[-1]) for cell in cells}
    return texts, ["Chance of a mine:", *key]


def _whole_percent(risk: float, exact: bool) -> int:
    """A risk from 1 to 99, since rounding must not make it look like a certainty."""
    if not exact:
        return rough_percent(risk)
    return min(max(round(100 * risk), 1), 99)


def _best_cells(analysis: Analysis, limit: int) -> list[str]:
    """A sentence on the safe cells and one on the lowest risks, where there are any."""
    sentences = []
    if analysis.safe:
        sentences.append(f"Safe: {listing(sorted(analysis.safe), limit)}.")
    uncertain = analysis.odds.keys() - analysis.safe - analysis.mines
    safest = nsmallest(_CELLS_NAMED, uncertain, key=lambda cell: (analysis.odds[cell], cell))
    if safest:
        risks = [f"{cell} {percent(analysis.odds[cell], analysis.exact)}" for cell in safest]
        sentences.append(f"Lowest risks: {listing(risks)}.")
    return sentences


def say_odds(analysis: Analysis) -> str:
    """The odds for a listener: the safe cells, the lowest risks, and the mines."""
    if not analysis.odds:
        return "No cell is closed."
    sentences = _best_cells(analysis, 2 * _CELLS_NAMED)
    if analysis.mines:
        sentences.append(f"Mines: {listing(sorted(analysis.mines))}.")
    if not analysis.exact:
        sentences.append(_ESTIMATES)
    return " ".join(sentences)


def say_chance(analysis: Analysis, cell: Cell) -> str:
    if cell not in analysis.odds:
        return f"{cell} is open."
    if cell in analysis.safe:
        return f"{cell} is safe for certain."
    if cell in analysis.mines:
        return f"{cell} is a mine for certain."
    chance = f"{cell} has a mine with a chance of {percent(analysis.odds[cell], analysis.exact)}."
    return chance if analysis.exact else f"{chance} That is an estimate."
