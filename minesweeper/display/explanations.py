"""Lays out an explanation: the board with its pointers, a key to them, and the words."""

from collections.abc import Collection, Sequence

from minesweeper.display.advice import Explanation
from minesweeper.display.highlights import draw_highlighted
from minesweeper.display.screen import Screen
from minesweeper.display.styles import POINTER_STYLES, Pointer
from minesweeper.display.window import Window, around, fit
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.symbols import FLAG
from minesweeper.words import count


def draw_explanation(explanation: Explanation, notes: Sequence[str], screen: Screen) -> list[str]:
    """The board with its pointers, its status and key, and then the notes and the words."""
    position, pointers = explanation.position, explanation.pointers
    words = screen.wrap(" ".join([*notes, explanation.words]))
    if not pointers:
        return words

    status = _status_and_key(explanation, screen)
    centre = middle_of(pointers)
    window = fit(position.rows, position.cols, screen, centre, reserved_lines=len(status + words))
    if not window.whole:
        status.append(f"{window}.")

    # On a short screen the status gives way, if that shows the whole board or a hidden pointer.
    if len(window.rows) < position.rows:
        taller = _tallest_window(window, pointers, screen, len(words))
        hides_a_pointer = not all(window.shows(cell) for cell in pointers)
        if taller.whole or hides_a_pointer:
            window = taller
            status = []

    board = draw_highlighted(
        lambda row: position.lines[row],
        window,
        screen,
        changed=Cells(),
        pointers=pointers,
        in_play=True,
    )
    return board + status + words


def middle_of(cells: Collection[Cell]) -> Cell:
    """The middle of the smallest rectangle that holds some cells."""
    rows, cols = Cells.of(cells).extent
    return rows[len(rows) // 2], cols[len(cols) // 2]


def _tallest_window(
    window: Window, pointers: Collection[Cell], screen: Screen, lines_of_words: int
) -> Window:
    """A window that takes every line that its ruler, the words and the prompt leave.

    If the pointers need more rows than that, they get them, up to a screenful, and the top scrolls.
    """
    assert screen.height is not None
    room = screen.height - window.ruler_lines - lines_of_words - 1
    pointer_rows, _ = Cells.of(pointers).extent
    height = max(room, min(len(pointer_rows), screen.height))
    middle_row, _ = middle_of(pointers)
    all_rows, _ = window.size
    return window._replace(rows=around(middle_row, height, all_rows), ruler_lines_below=0)


def _status_and_key(explanation: Explanation, screen: Screen) -> list[str]:
    """The board's size and flags, and what its pointers mean: on one line if they fit, or two."""
    position = explanation.position
    flags_left = position.mines - sum(line.count(FLAG) for line in position.lines)
    size = f"{position.rows}x{position.cols}, {count(position.mines, 'mine')}"
    status = f"{size} | {count(flags_left, 'flag')} left"
    key = ", ".join(
        _key_entry(pointer, meaning, screen)
        for pointer, meaning in explanation.meanings.items()
        if pointer in explanation.pointers.values()
    )
    one_line = f"{status} | {key}"
    return [one_line] if len(screen.wrap(one_line)) == 1 else [status, key]


def _key_entry(pointer: Pointer, meaning: str, screen: Screen) -> str:
    """A pointer's meaning, shown as the board shows it: in its colour, or after its mark."""
    if screen.is_terminal and screen.colour:
        return screen.paint(meaning, POINTER_STYLES[pointer])
    return f"{pointer.value}{meaning}"
