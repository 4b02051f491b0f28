"""Hints and nudges: their words, the cells that those point at, and the board that shows them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from minesweeper.display.highlights import draw_highlighted
from minesweeper.display.screen import POINTER_STYLES, REGION_STYLES, Pointer, Screen
from minesweeper.display.window import PROMPT_LINES, Window, around, fit
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import FLAG
from minesweeper.solver.hints import Advice, Hint
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.solver.wording import tell_briefly
from minesweeper.words import count, listing, name_number

_FEWEST_ROWS = 5
MEANINGS = {
    Pointer.SAFE: "safe",
    Pointer.GUESS: "guess",
    Pointer.MINE: "mine",
    Pointer.NUMBER: "number",
    Pointer.INVOLVED: "shared",
}


class Explanation(NamedTuple):
    """Words about a position, with what they point at on its board."""

    position: Position
    # Each starts a line.
    words: Sequence[str]
    pointers: dict[Cell, Pointer]
    # What each kind of pointer means here.
    meanings: Mapping[Pointer, str] = MEANINGS
    # Fewer words, if the pointers and letters can spare some coordinates.
    short_words: Sequence[str] = ()
    letters: Mapping[Cell, str] = {}
    # Fewer still, for a hint whose regions are far apart on a tall board.
    fewest_words: Sequence[str] = ()

    @property
    def cells(self) -> list[Cell]:
        """All that it points at."""
        return [*self.pointers, *self.letters]


class Drawn(NamedTuple):
    """The lines of an explanation."""

    # The board, with its caption and key.
    board: list[str]
    words: list[str]
    # Whether they fit the screen with every row of the board.
    all_fits: bool


def draw_explanation(explanation: Explanation, notes: Sequence[str], screen: Screen) -> list[str]:
    """The board with its pointers, its status and key, and then the notes and the words."""
    note_lines = screen.wrap(*notes)
    if not explanation.pointers:
        return note_lines + screen.wrap(*explanation.words)
    drawn = lay_out(explanation, status_of(explanation.position), screen, len(note_lines))
    return drawn.board + note_lines + drawn.words


def lay_out(explanation: Explanation, caption: str, screen: Screen, reserved_lines: int) -> Drawn:
    """Draw as much of the board as the words leave room for, with ``reserved_lines`` to spare."""
    position, pointers = explanation.position, explanation.pointers
    short_words = explanation.short_words or explanation.words
    fewest_words = explanation.fewest_words or short_words
    # Only a pointer that is in view can stand in for its coordinates. To bring all into view, the
    # words are cut and the caption goes. If that is not enough, the words say where each cell is.
    for text, its_caption in (
        (short_words, caption),
        ([" ".join(short_words)], caption),
        ([" ".join(fewest_words)], ""),
        ([" ".join(explanation.words)], caption),
    ):
        words = screen.wrap(*text)
        window, under = _window_and_caption(
            explanation, its_caption, screen, reserved_lines + len(words)
        )
        if all(window.shows(cell) for cell in explanation.cells):
            break

    board = draw_highlighted(
        lambda row: position.lines[row],
        window,
        screen,
        changed=Cells(),
        pointers=pointers,
        in_play=True,
        letters=explanation.letters,
    )
    height = len(board + under + words) + reserved_lines + PROMPT_LINES
    is_too_tall = screen.height is not None and height > screen.height
    all_fits = len(window.rows) == position.rows and not is_too_tall
    return Drawn(board + under, words, all_fits)


def status_of(position: Position) -> str:
    """Such as ``9x9, 10 mines | 4 flags left``."""
    flags_left = position.mines - sum(line.count(FLAG) for line in position.lines)
    size = f"{position.rows}x{position.cols}, {count(position.mines, 'mine')}"
    return f"{size} | {count(flags_left, 'flag')} left"


def middle_of(cells: Collection[Cell]) -> Cell:
    """The middle of the smallest rectangle that holds some cells."""
    rows, cols = Cells.of(cells).extent
    return rows[len(rows) // 2], cols[len(cols) // 2]


def _window_and_caption(
    explanation: Explanation, caption: str, screen: Screen, reserved_lines: int
) -> tuple[Window, list[str]]:
    """The part of the board to draw, and the lines under it. They say so if it is not the whole."""
    key = _key(explanation, screen)
    under = _one_line_or_two(caption, key, screen)
    window = _window(explanation, screen, reserved_lines + len(under))
    if window.whole:
        return window, under

    # Saying which part is shown may take a line more, and that makes the part smaller.
    under = _one_line_or_two(f"{caption} | {_part_shown(window)}", key, screen)
    window = _window(explanation, screen, reserved_lines + len(under))
    return window, _one_line_or_two(f"{caption} | {_part_shown(window)}", key, screen)


def _window(explanation: Explanation, screen: Screen, reserved_lines: int) -> Window:
    """A window on the pointers, as tall as the screen allows with ``reserved_lines`` to spare.

    On a very low screen it keeps a few rows for the pointers, and the top scrolls.
    """
    position, pointers = explanation.position, explanation.cells
    middle = middle_of(pointers)
    window = fit(position.rows, position.cols, screen, middle, reserved_lines=reserved_lines)
    if screen.height is None or len(window.rows) == position.rows:
        return window

    room = screen.height - reserved_lines - window.ruler_lines - PROMPT_LINES
    pointer_rows, _ = Cells.of(pointers).extent
    height = max(room, min(len(pointer_rows), _FEWEST_ROWS))
    middle_row, _ = middle
    return window._replace(rows=around(middle_row, height, position.rows), ruler_lines_below=0)


def _part_shown(window: Window) -> str:
    """Such as ``rows 1-15``, with the columns too if some are left out."""
    _, all_cols = window.size
    if len(window.cols) == all_cols:
        return f"rows {window.rows[0]}-{window.rows[-1]}"
    return str(window).lower()


def _one_line_or_two(caption: str, key: str, screen: Screen) -> list[str]:
    one_line = f"{caption} | {key}".lstrip(" |")
    if len(screen.wrap(one_line)) == 1:
        return [one_line]
    return screen.wrap(caption, key)


def _key(explanation: Explanation, screen: Screen) -> str:
    """What the pointers and letters mean, as the board shows them: in colour, or after a mark."""
    in_colour = screen.is_terminal and screen.colour
    entries = [
        screen.paint(meaning, POINTER_STYLES[pointer]) if in_colour else pointer.value + meaning
        for pointer, meaning in explanation.meanings.items()
        if pointer in explanation.pointers.values()
    ]
    if letters := sorted(set(explanation.letters.values())):
        painted = " ".join(screen.paint(letter, REGION_STYLES[letter]) for letter in letters)
        entries.append(f"{painted}: {'region' if len(letters) == 1 else 'regions'} of closed cells")
    return ", ".join(entries)


def explain_hint(position: Position, advice: Advice) -> Explanation:
    """A hint's next step: the reason for it, what to type, and the cells to point at."""
    what_to_type = f"Type '{advice.command}'."
    words = [*advice.reason(), what_to_type]
    if advice.deduction is None:
        return explain_reveal(position, advice.hint, words)
    short_words = [*advice.reason(are_marked=True), what_to_type]
    explanation = explain_steps(position, [advice.deduction], words, short_words)
    if not explanation.letters:
        return explanation
    fewest_words = [*advice.warnings, *tell_briefly(advice.deduction), what_to_type]
    return explanation._replace(fewest_words=fewest_words)


def explain_reveal(position: Position, hint: Hint, words: Sequence[str]) -> Explanation:
    """The words for a hint that has no proof, with a pointer at its cell."""
    return Explanation(
        position, words, {hint.cell: Pointer.SAFE if hint.certain else Pointer.GUESS}
    )


def explain_nudge(position: Position, advice: Advice) -> Explanation:
    """Where to look for a hint's next step, without giving the step away."""
    numbers = []
    if advice.deduction:
        numbers = advice.deduction.numbers
        words = _where_to_look(position, advice.deduction)
    elif advice.hint.certain:
        # Only a first reveal is safe without a deduction.
        words = "A cell is safe: the board's start if it names one, or else any first reveal."
    else:
        words = "No cell is proved safe; 'hint' gives the best guess."
    if advice.wrong_flags:
        words += " One of your flags is wrong."
    return Explanation(position, [words], dict.fromkeys(numbers, Pointer.NUMBER))


def _where_to_look(position: Position, step: Deduction) -> str:
    """Such as ``A mine can be found: look at the 1 at (0, 2).``"""
    found = "A cell is provably safe" if step.safe else "A mine can be found"
    names = [name_number(position[cell] or 0, cell) for cell in step.numbers]
    ways = []
    if names:
        ways.append(f"look at {listing(names)}")
    if step.uses_total:
        ways.append("count the mines that are left")
    return f"{found}: {', and '.join(ways)}."


def explain_steps(
    position: Position, steps: Sequence[Deduction], words: Sequence[str], short_words: Sequence[str]
) -> Explanation:
    """The words for some steps, with pointers at the numbers they use and the cells they decide.

    At most one step may have letters. The cells that the last step reasons about are marked too.
    """
    last = steps[-1]
    letters = {cell: letter for step in steps for cell, letter in step.letters.items()}
    pointers = {cell: Pointer.INVOLVED for cell in _cells_involved(last) if cell not in letters}
    for step in steps:
        pointers |= dict.fromkeys(step.numbers, Pointer.NUMBER)
        pointers |= dict.fromkeys(step.mines, Pointer.MINE)
        pointers |= dict.fromkeys(step.safe, Pointer.SAFE)

    meanings = MEANINGS
    if isinstance(last.reason, WhatIf):
        meanings = MEANINGS | {Pointer.INVOLVED: "what if"}
    elif last.uses_total:
        meanings = MEANINGS | {Pointer.INVOLVED: "counted"}
    return Explanation(position, words, pointers, meanings, short_words, letters)


def _cells_involved(step: Deduction) -> list[Cell]:
    """The cells that a step reasons about: those in its "what if", or in its regions."""
    if isinstance(step.reason, WhatIf):
        links = step.reason.links
        inner_cells = [cell for link in links if link.inner for cell in link.inner.cells]
        return inner_cells + [cell for link in links for cell in link.cells]
    return [cell for fact in step.facts for region in fact.regions for cell in region.cells]
