"""The board's quick searches, against looking at each cell in turn."""

from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board
from minesweeper.engine.cells import Cells
from tests.support import around, cells_of, layouts


@st.composite
def boards(draw):
    """A board with cells opened and flagged at random, mines too, and some runs of its cells."""
    lines = draw(layouts())
    rows, cols = len(lines), len(lines[0])
    board = Board(rows, cols, cells_of(lines, "*"))
    moves = draw(st.text("rff. ", min_size=rows * cols, max_size=rows * cols))
    for cell, move in zip(cells_of(lines), moves, strict=True):
        if move == "f":
            board.toggle_flag(*cell)
    for cell, move in zip(cells_of(lines), moves, strict=True):
        if move == "r":
            board.reveal(*cell)
    starts = draw(st.lists(st.sampled_from(cells_of(lines)), max_size=3))
    return board, Cells([(row, col, draw(st.integers(col + 1, cols))) for row, col in starts])


@given(boards())
def test_the_frontier_and_the_overflagged_numbers_are_those_that_a_plain_search_finds(drawn):
    board, near = drawn
    lines = str(board).split()
    numbers = cells_of(lines, ".12345678")
    frontier = [cell for cell in numbers if board.closed_around(*cell)]
    overflagged = [
        cell for cell in numbers if len(board.flags_around(*cell)) > board.mines_around(*cell)
    ]
    nearby = {other for cell in near for other in [cell, *around(lines, cell)]}
    assert board.frontier() == frontier
    assert board.overflagged() == overflagged
    assert board.frontier(near) == [cell for cell in frontier if cell in nearby]
    assert board.overflagged(near) == [cell for cell in overflagged if cell in nearby]
