"""Positions that no layout fits."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Position, analyse, best_move
from minesweeper.engine.symbols import CLOSED
from tests.solver.oracle import all_layouts
from tests.support import cells_of, refused, rows_of


@pytest.mark.parametrize("solve", [analyse, best_move])
@pytest.mark.parametrize(
    ("picture", "mines", "cause"),
    [
        ("4#/##", 3, r"the 4 at \(0, 0\) has room for only 3 mines"),
        ("1@1/#../###", 1, r"the blank at \(1, 1\) touches 1 opened mine"),
        ("1.", 0, r"the 1 at \(0, 0\) has room for only 0 mines"),
        (".@", 1, r"the blank at \(0, 0\) touches 1 opened mine"),
        ("1#.#1#", 2, r": the 1 at \(0, 0\) and the blank at \(0, 2\) cannot all be right"),
        ("1####1/3####1", 3, r": the 3 at \(1, 0\) has room"),
        ("1####1/2####1", 3, r": the 1 at \(0, 0\) and the 2 at \(1, 0\) cannot all"),
        ("1#/##", 2, r"a total of 2 mines cannot be placed with the 1 at \(0, 0\)"),
        ("1##1", 1, "a total of 1 mine"),
        ("..", 1, "in the closed cells"),
    ],
)
def test_an_impossible_position_names_the_conflict(picture, mines, cause, solve):
    position = Position.parse(rows_of(picture), mines)
    with refused("no_board", cause):
        solve(position)


@settings(max_examples=300)
@given(rows=st.integers(1, 3), cols=st.integers(1, 4), mines=st.integers(0, 5), seed=st.integers())
def test_a_position_is_refused_just_when_no_layout_fits(rows, cols, mines, seed):
    random = Random(seed)
    lines = ["".join(random.choices("#######.11123@", k=cols)) for _ in range(rows)]
    position = Position.parse("\n".join(lines), min(mines, rows * cols))
    if all_layouts(position):
        assert set(analyse(position).odds) == set(cells_of(lines, CLOSED))
    else:
        with refused("no_board"):
            analyse(position)
