from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import EASY, HARD, MEDIUM, Level, MinesweeperError
from minesweeper.engine.dealing import deal
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import Settings
from minesweeper.referee.dealers.bitboard import Bitboard, pick
from minesweeper.referee.dealers.no_guess import deal_no_guess
from minesweeper.referee.dealers.stalls import Player
from tests.solver.oracle import clears_without_a_guess
from tests.support import Bot, around, cells_of, refused


@pytest.mark.parametrize(
    ("level", "cell", "boards"),
    [
        (EASY, (0, 0), 30),
        (MEDIUM, (15, 3), 5),
        (HARD, (8, 15), 5),
        (Level(16, 30, 170), (8, 15), 5),
        (Level(9, 9, 60), (4, 4), 5),
        (Level(1, 30, 10), (0, 0), 5),
        (Level(5, 120, 120), (2, 60), 1),
    ],
)
def test_a_no_guess_board_is_cleared_by_an_independent_checker(level, cell, boards):
    dealt = [
        deal_no_guess(Settings(level, seed, "open", kind="no-guess"), cell)
        for seed in range(boards)
    ]
    for layout in dealt:
        assert layout.level == level
        assert not set(cells_of(layout, "*")) & {cell, *around(layout, cell)}
        assert clears_without_a_guess(layout, cell)
    assert deal_no_guess(Settings(level, 0, "open", kind="no-guess"), cell) == dealt[0]


def test_the_checker_rejects_most_ordinary_hard_boards():
    assert (
        sum(
            clears_without_a_guess(deal(Settings(HARD, seed, "open"), (8, 15)), (8, 15))
            for seed in range(10)
        )
        < 5
    )


@given(st.data(), st.integers(1, 3), st.integers(1, 4), st.sampled_from(["open", "safe", "any"]))
def test_a_tiny_board_is_refused_only_if_there_is_none(data, rows, cols, first):
    level, blank = (
        Level(rows, cols, data.draw(st.integers(0, rows * cols - 1))),
        ["." * cols] * rows,
    )
    cell = data.draw(st.sampled_from(cells_of(blank)))
    block = {cell, *around(blank, cell)}
    spared = block if first == "open" and level.mines <= rows * cols - len(block) else {cell}
    try:
        layout = deal_no_guess(Settings(level, 0, first, kind="no-guess"), cell)
    except MinesweeperError:
        choices = combinations(set(cells_of(blank)) - spared, level.mines)
        assert not any(
            clears_without_a_guess(Layout.of(rows, cols, mines), cell) for mines in choices
        )
    else:
        assert layout.level == level and not spared & set(cells_of(layout, "*"))
        assert clears_without_a_guess(layout, cell)


@given(st.integers(0, 10**6), st.integers(5, 22))
def test_what_the_bitboard_clears_needs_no_guess(seed, mines):
    layout = deal(Settings(Level(7, 9, mines), seed, "open"), (3, 4))
    board = Bitboard(layout)
    assert board.layout == layout
    assert Player(board, (3, 4), "pairs").count_stalls() is None or clears_without_a_guess(
        layout, (3, 4)
    )


def test_picking_a_cell_is_even():
    bits = [0, 3, 4, 64, 200]
    cells = sum(1 << bit for bit in bits)
    assert [pick(cells, lambda rank=rank: (rank + 0.5) / 5) for rank in range(5)] == [
        1 << bit for bit in bits
    ]


def test_the_budget_ends_a_search_that_cannot_succeed():
    with refused("no_board"):  # with two rows, an odd mine always leaves a coin toss
        deal_no_guess(Settings(Level(2, 30, 15), 0, "open", kind="no-guess"), (0, 0))


@pytest.mark.parametrize(
    ("kind", "how"), [("no-guess", "without a guess"), ("single", "one number at a time")]
)
def test_a_refusal_says_in_plain_words_what_was_not_found(kind, how):
    message = Bot(Level(3, 3, 7), kind=kind)("r 0 0")["error"]["message"]
    assert message.startswith(
        f"found no board of 3x3, 7 mines that can be cleared from (0, 0) {how};"
    )


@pytest.mark.parametrize(
    ("kind", "level", "cure", "cured"),
    [
        ("pairs", Level(110, 110, 2000), "more mines, or a smaller board", Level(110, 110, 3300)),
        ("deep", Level(110, 110, 2000), "a smaller board", Level(9, 9, 13)),
        ("pairs", Level(9, 9, 0), "more mines, or a smaller board", EASY),
        ("pairs", Level(4, 4, 9), "another cell, or fewer mines", Level(4, 4, 4)),
        ("pairs", Level(1, 9, 0), "more rows and columns", EASY),
    ],
)
def test_a_board_that_takes_thought_is_refused_with_a_cure_that_works(kind, level, cure, cured):
    def first_reply(level):
        return Bot(level, kind=kind, seed=1, quiet=True)("r {} {}".format(*level.centre))

    assert first_reply(level)["error"]["message"].endswith(f"; try {cure}")
    assert first_reply(cured)["ok"]


def test_no_ordinary_board_is_dealt_in_place_of_a_no_guess_one():
    bot = Bot(Level(2, 2, 1), kind="no-guess")
    before = bot("show")
    assert bot.code("r 0 0") == bot.code("auto") == "no_board"
    assert bot("show") == before
    assert bot("surrender")["solution"] is None


def test_auto_wins_a_no_guess_game():
    assert all(
        Bot(HARD, kind="no-guess", seed=seed, first="any")("auto")["status"] == "won"
        for seed in range(5)
    )
