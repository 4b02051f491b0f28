"""Lays out an explanation: the board with its pointers, a key to them, and the words."""

from collections.abc import Collection, Sequence

from minesweeper.display.advice import Explanation
from minesweeper.display.highlights import draw_highlighted
from minesweeper.display.screen import Screen
from minesweeper.display.styles import POINTER_STYLES
from minesweeper.display.window import Window, around, fit
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.symbols import FLAG
from minesweeper.words import count


def draw_explanation(explanation: Explanation, notes: Sequence[str], screen: Screen) -> list[str]:
    """The lines to show. If the screen is too short for all, the board's key gives way first."""
    position = explanation.position
    words = screen.wrap(" ".join([*notes, explanation.words]))
    if not explanation.pointers:
        return words
    under = _status_and_key(explanation, screen)
    centre = middle_of(explanation.pointers)
    window = fit(position.rows, position.cols, screen, centre, reserved_lines=len(under + words))
    if not window.whole:
        under.append(f"{window}.")
    if len(window.rows) < position.rows:
        taller = _tallest_window(window, centre, screen, len(words))
        cuts_a_pointer = not all(map(window.shows, explanation.pointers))
        if taller.whole or cuts_a_pointer:
            window, under = taller, []
    board = draw_highlighted(
        lambda row: position.lines[row], window, screen, Cells(), explanation.pointers, in_play=True
    )
    return board + under + words


def middle_of(cells: Collection[Cell]) -> Cell:
    """The middle of the smallest rectangle that holds some cells."""
    rows, cols = Cells.of(cells).extent
    return rows[len(rows) // 2], cols[len(cols) // 2]


def _tallest_window(window: Window, centre: Cell, screen: Screen, lines_of_words: int) -> Window:
    """A window that takes every line that its ruler, the words and the prompt leave."""
    assert screen.height is not None
    all_rows, _ = window.size
    room = screen.height - window.ruler_lines - lines_of_words - 1
    return window._replace(rows=around(centre[0], room, all_rows), ruler_below=0)


def _status_and_key(explanation: Explanation, screen: Screen) -> list[str]:
    position = explanation.position
    flags_left = position.mines - sum(line.count(FLAG) for line in position.lines)
    size = f"{position.rows}x{position.cols}, {count(position.mines, 'mine')}"
    status = f"{size} | {count(flags_left, 'flag')} left"
    key = []
    for pointer, meaning in explanation.meanings.items():
        if pointer not in explanation.pointers.values():
            continue
        if screen.is_terminal and screen.colour:
            key.append(screen.paint(meaning, POINTER_STYLES[pointer]))
        else:
            key.append(f"{pointer.value} {meaning}")
    one_line = f"{status} | {'  '.join(key)}"
    return [one_line] if len(screen.wrap(one_line)) == 1 else [status, "  ".join(key)]
