import sys
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, Game
from minesweeper.engine.flood import flood_by_recursion
from minesweeper.engine.grid import CellGrid
from minesweeper.engine.layout import Layout
from tests.support import around, cells_of, layouts


class Scene(NamedTuple):
    lines: list
    flags: set
    marks: set
    earlier: list  # cells revealed before, while the flags stood elsewhere
    chosen: tuple

    def board(self):
        board = Board(len(self.lines), len(self.lines[0]), cells_of(self.lines, "*"))
        for cell in self.marks:
            board.toggle_flag(*cell)
        for cell in self.earlier:
            board.reveal(*cell)
        for cell in self.marks:
            board.put_sign(*cell, "?")
        for cell in self.flags:
            board.toggle_flag(*cell)
        return board

    def is_blank(self, cell):
        return all(self.lines[r][c] == "." for r, c in [cell, *around(self.lines, cell)])


@st.composite
def scenes(draw):
    lines = draw(layouts(max_side=9))
    cell = st.sampled_from(cells_of(lines))
    signs = st.sets(cell, max_size=6)
    return Scene(lines, draw(signs), draw(signs), draw(st.lists(cell, max_size=1)), draw(cell))


@pytest.fixture(scope="module")
def all_scenes():
    """Drawing a scene takes far longer than flooding it, so the tests share one draw."""
    drawn = []

    @settings(max_examples=150)
    @given(scenes())
    def keep(scene):
        drawn.append(scene)

    keep()
    return drawn


def for_every_scene(test):
    def run(all_scenes):
        for scene in all_scenes:
            test(scene)

    return run


def shown(board, symbols):
    return set(cells_of(str(board).split(), symbols))


@for_every_scene
def test_flood_never_opens_a_flag_nor_any_mine_but_the_chosen_cell(scene):
    board = scene.board()
    flags = shown(board, "F")
    opened = board.reveal(*scene.chosen)
    assert not opened & flags
    assert shown(board, "F") == flags
    assert opened & set(cells_of(scene.lines, "*")) <= {scene.chosen}


@for_every_scene
def test_each_opened_cell_is_chained_by_blanks_to_the_chosen_one(scene):
    opened = set(scene.board().reveal(*scene.chosen))
    chain = [scene.chosen] if opened else []
    for cell in chain:
        if scene.is_blank(cell):
            chain += [
                other
                for other in around(scene.lines, cell)
                if other in opened and other not in chain
            ]
    assert set(chain) == opened


@for_every_scene
def test_every_unflagged_neighbour_of_an_opened_blank_ends_up_open(scene):
    board = scene.board()
    for cell in filter(scene.is_blank, board.reveal(*scene.chosen)):
        assert not set(around(scene.lines, cell)) & shown(board, "#?")


@for_every_scene
def test_revealing_twice_is_revealing_once(scene):
    board = scene.board()
    board.reveal(*scene.chosen)
    once = str(board)
    assert not board.reveal(*scene.chosen)
    assert str(board) == once


@given(scenes(), st.booleans(), st.booleans(), st.booleans())
def test_turning_or_mirroring_the_board_does_the_same_to_the_result(
    scene, upturn, mirror, transpose
):
    rows, cols = len(scene.lines), len(scene.lines[0])

    def move(cell):
        row, col = (
            rows - 1 - cell[0] if upturn else cell[0],
            cols - 1 - cell[1] if mirror else cell[1],
        )
        return (col, row) if transpose else (row, col)

    lines = Layout.of(
        *((cols, rows) if transpose else (rows, cols)), map(move, cells_of(scene.lines, "*"))
    )
    moved = Scene(lines, *(list(map(move, cells)) for cells in scene[1:4]), move(scene.chosen))
    assert moved.board().reveal(*moved.chosen) == set(
        map(move, scene.board().reveal(*scene.chosen))
    )


@given(scenes())
def test_the_iterative_fill_opens_what_the_recursive_definition_opens(scene):
    board, grid = scene.board(), CellGrid(scene.lines)
    for cell in shown(board, "F"):
        grid.put_sign(*cell, "F")
    for cell in shown(board, ".12345678@"):
        grid.open_cell(*cell)
    assert list(board.reveal(*scene.chosen)) == sorted(flood_by_recursion(grid, *scene.chosen))


@for_every_scene
def test_closing_what_opened_restores_the_board(scene):
    board = scene.board()
    before = str(board), board.open_cells, board.has_revealed_mine
    board.close(board.reveal(*scene.chosen))
    assert (str(board), board.open_cells, board.has_revealed_mine) == before


@given(layouts())
def test_numbers_count_the_mines_around(lines):
    board = Board(len(lines), len(lines[0]), cells_of(lines, "*"))
    for cell in cells_of(lines):
        assert board.mines_around(*cell) == sum(lines[r][c] == "*" for r, c in around(lines, cell))


@given(layouts())
def test_3bv_is_the_fewest_reveals_that_clear_the_board(lines):
    scene = Scene(lines, set(), set(), [], (0, 0))
    board, safe = scene.board(), cells_of(lines, ".")
    reveals = sum(bool(board.reveal(*cell)) for cell in [*filter(scene.is_blank, safe), *safe])
    assert Layout(tuple(lines)).bbbv == reveals


@pytest.mark.parametrize("side", [32, 1000])
def test_a_huge_flood_wins_without_touching_the_recursion_limit(side, monkeypatch):
    game = Game.from_layout("\n".join(["." * side] * (side - 1) + ["." * (side - 1) + "*"]))
    monkeypatch.delattr(sys, "setrecursionlimit")
    assert len(game.reveal(0, 0)) == side * side - 1
    assert game.status == "won"
