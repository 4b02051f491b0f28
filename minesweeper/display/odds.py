"""Odds: drawn on the board, and in words."""

from heapq import nsmallest

from minesweeper.display.board import draw
from minesweeper.display.screen import DIM, GREEN, RED, SYMBOL_STYLES, Screen
from minesweeper.display.window import Window, fit, fits_across
from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import FLAG, NUMBERS
from minesweeper.solver.findings import Analysis
from minesweeper.solver.wording import tell_wrong_flags
from minesweeper.words import listing, percent, rough_percent

# The room that a cell needs to show its risk as "12%", as "12", or as a letter.
_PERCENTAGES = 4
_DIGITS = 3
_LETTERS = 2
# What a pipe is taken to have room for.
_USUAL_WIDTH = 80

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
    """Draw the board with a risk in each closed cell, and a key, leaving ``reserved_lines`` free.

    Of a board that is too large for the screen, the part around ``centre`` is drawn.
    """
    pitch = _pitch(position, screen)

    # The notes depend on the cells in view, so they are written for the largest possible window.
    largest = fit(position.rows, position.cols, screen, centre, pitch)
    in_view = {(row, col) for row in largest.rows for col in largest.cols}
    closed = in_view & analysis.odds.keys()
    flags = {(row, col) for row, col in closed if position.lines[row][col] == FLAG}
    texts, risk_key = _cell_texts(closed - flags, analysis, pitch)
    notes = _notes(analysis, flags, risk_key, screen, pitch)

    # The window that is drawn leaves room for those notes.
    window = fit(position.rows, position.cols, screen, centre, pitch, reserved_lines + len(notes))
    if not window.whole:
        notes.append(f"{window}.")
    return _draw_board(position, texts, window, screen) + notes


def _pitch(position: Position, screen: Screen) -> int:
    """The room for each cell. Letters are used only if nothing else shows the whole width."""
    for pitch in (_PERCENTAGES, _DIGITS, _LETTERS):
        if fits_across(position.rows, position.cols, pitch, screen.width or _USUAL_WIDTH):
            return pitch
    # Columns are lost anyway, and digits are easier to read than letters.
    return _DIGITS


def _cell_texts(
    closed: set[Cell], analysis: Analysis, pitch: int
) -> tuple[dict[Cell, str], list[str]]:
    """What each closed cell shows (safe, mine or a risk), and the key to the risks."""
    uncertain = closed - analysis.safe - analysis.mines
    percents = {cell: _whole_percent(analysis.odds[cell], analysis.exact) for cell in uncertain}
    if pitch == _PERCENTAGES:
        texts = {cell: f"{percents[cell]}%" for cell in uncertain}
        risk_key = ["% the chance of a mine"]
    elif pitch == _DIGITS:
        texts = {cell: f"{percents[cell]:02}" for cell in uncertain}
        risk_key = ["01-99 the chance of a mine, in %"]
    else:
        texts, risk_key = _as_letters(percents)
    texts |= dict.fromkeys(closed & analysis.safe, _SAFE)
    texts |= dict.fromkeys(closed & analysis.mines, _MINE)
    return texts, risk_key


def _as_letters(percents: dict[Cell, int]) -> tuple[dict[Cell, str], list[str]]:
    """A letter for each cell's percentage, with ``a`` for the lowest, and the key to them."""
    if not percents:
        return {}, []
    values = sorted(set(percents.values()))
    letter_for = dict(zip(values, _ALPHABET, strict=False))
    key = [f"{letter}={value}%" for value, letter in letter_for.items()]
    # If the letters run out, the last one stands for all the higher percentages too.
    if len(values) > len(_ALPHABET):
        key[-1] += " or more"
    texts = {cell: letter_for.get(value, _ALPHABET[-1]) for cell, value in percents.items()}
    return texts, ["Chance of a mine:", *key]


def _notes(
    analysis: Analysis, flags: set[Cell], risk_key: list[str], screen: Screen, pitch: int
) -> list[str]:
    """The lines under the odds: a key, and then any remarks. ``flags`` are those on show."""
    flag_key = ["F your flag"] if flags else []
    key = "  ".join([f"{_SAFE} safe", f"{_MINE} mine", *flag_key, *risk_key])
    # A key to letters is long, so the key is wrapped even on a pipe.
    lines = Screen(screen.width or _USUAL_WIDTH).wrap(key)

    if pitch == _LETTERS:
        # The best cells are hard to spot among letters, so one sentence names them: the safe
        # cells if there are any, or else the lowest risks.
        sentences = _best_cells(analysis, most_safe_cells=_CELLS_NAMED)
        if sentences:
            lines += screen.wrap(sentences[0])
    wrong_flags = flags & analysis.safe
    if wrong_flags:
        lines += screen.wrap(tell_wrong_flags(sorted(wrong_flags)))
    if not analysis.exact:
        lines += screen.wrap(_ESTIMATES)
    return lines


def _draw_board(
    position: Position, texts: dict[Cell, str], window: Window, screen: Screen
) -> list[str]:
    """Draw a position with ``texts`` in place of some cells. Its numbers are dimmed."""

    def texts_in_row(row: int) -> list[str]:
        return [texts.get((row, col), symbol) for col, symbol in enumerate(position.lines[row])]

    styles = dict.fromkeys(NUMBERS, DIM)
    styles |= {FLAG: SYMBOL_STYLES[FLAG], _SAFE: GREEN, _MINE: RED}
    return draw(texts_in_row, window, screen, style_of=lambda _, text: styles.get(text, ""))


def _whole_percent(risk: float, exact: bool) -> int:
    """A risk as a percentage from 1 to 99: rounding must not make it look like a certainty."""
    if not exact:
        return rough_percent(risk)
    return min(max(round(100 * risk), 1), 99)


def _best_cells(analysis: Analysis, most_safe_cells: int) -> list[str]:
    """A sentence on the safe cells and one on the lowest risks, where there are any."""
    sentences = []
    if analysis.safe:
        sentences.append(f"Safe: {listing(sorted(analysis.safe), most_safe_cells)}.")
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
    sentences = _best_cells(analysis, most_safe_cells=2 * _CELLS_NAMED)
    if analysis.mines:
        sentences.append(f"Mines: {listing(sorted(analysis.mines))}.")
    if not analysis.exact:
        sentences.append(_ESTIMATES)
    return " ".join(sentences)


def say_chance(analysis: Analysis, cell: Cell) -> str:
    """One cell's chance of a mine, in words."""
    if cell not in analysis.odds:
        return f"{cell} is open."
    if cell in analysis.safe:
        return f"{cell} is safe for certain."
    if cell in analysis.mines:
        return f"{cell} is a mine for certain."
    chance = f"{cell} has a mine with a chance of {percent(analysis.odds[cell], analysis.exact)}."
    return chance if analysis.exact else f"{chance} That is an estimate."
