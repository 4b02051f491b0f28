from collections import Counter
from itertools import permutations, product
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, Game, Level, fisher_yates
from minesweeper.classroom.demo.shuffles import swap_with_any
from minesweeper.engine.dealing import deal, fresh_seed, seed_after
from minesweeper.engine.settings import FIRST_RULES, SEEDS, Settings
from tests.support import around, cells_of

DEALS = 5000
Z_OF_LEVEL = 3.719  # the chi-square test is at the 0.0001 level


def sattolo(items, random):
    for i in range(len(items) - 1):
        j = i + 1 + int(random() * (len(items) - i - 1))
        items[i], items[j] = items[j], items[i]


def gives_each_order_once(shuffle, n):
    orders = Counter()
    for choices in product(*(range(n - i) for i in range(n))):
        items = list(range(n))
        shuffle(
            items, iter([(choice + 0.5) / (n - i) for i, choice in enumerate(choices)]).__next__
        )
        orders[tuple(items)] += 1
    return orders == Counter(permutations(range(n)))


def spared(level, first, cell):
    block = {cell, *around(["." * level.cols] * level.rows, cell)}
    if first == "open" and level.mines <= level.rows * level.cols - len(block):
        return block
    return set() if first == "any" else {cell}


def deals_evenly(shuffle, level, first, cell, seed):
    dealt = [deal(Settings(level, seed + n, first), cell, shuffle) for n in range(DEALS)]
    hits = Counter()
    for row, lines in enumerate(zip(*dealt, strict=True)):
        for col, symbols in enumerate(zip(*lines, strict=True)):
            hits[row, col] = symbols.count("*")
    eligible = set(product(range(level.rows), range(level.cols))) - spared(level, first, cell)
    assert {other for other in hits if hits[other]} <= eligible
    share, freedom = level.mines / len(eligible), len(eligible) - 1
    # Mines are drawn without replacement, which is what the last two factors allow for.
    variance = DEALS * share * (1 - share) * len(eligible) / freedom
    chi_square = sum((hits[other] - DEALS * share) ** 2 for other in eligible) / variance
    critical = (
        freedom * (1 - 2 / (9 * freedom) + Z_OF_LEVEL * sqrt(2 / (9 * freedom))) ** 3
    )  # Wilson-Hilferty
    return chi_square < critical


@given(st.lists(st.integers()), st.randoms())
def test_a_shuffle_is_a_permutation(items, random):
    shuffled = list(items)
    fisher_yates(shuffled, random.random)
    assert sorted(shuffled) == sorted(items)


@given(st.integers(0, 6))
def test_every_sequence_of_choices_gives_another_order(n):
    assert gives_each_order_once(fisher_yates, n)


@settings(max_examples=6)
@given(
    st.sampled_from(FIRST_RULES),
    st.tuples(st.integers(0, 4), st.integers(0, 5)),
    st.integers(0, 10**12),
)
def test_each_eligible_cell_is_a_mine_equally_often(first, cell, seed):
    assert deals_evenly(fisher_yates, Level(5, 6, 6), first, cell, seed)


@pytest.mark.parametrize("wrong", [swap_with_any, sattolo])
def test_both_tests_reject_a_biased_shuffle(wrong):
    assert not any(gives_each_order_once(wrong, n) for n in range(3, 7))
    assert not deals_evenly(wrong, Level(5, 6, 6), "open", (2, 2), 0)


@given(
    st.data(),
    st.integers(1, 6),
    st.integers(1, 6),
    st.sampled_from(FIRST_RULES),
    st.integers(0, SEEDS - 1),
)
def test_the_deal_follows_the_documented_recipe(data, rows, cols, first, seed):
    level = Level(rows, cols, data.draw(st.integers(0, rows * cols - 1)))
    cell = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    eligible = [
        other
        for other in product(range(rows), range(cols))
        if other not in spared(level, first, cell)
    ]
    is_mine, random, n = (
        [i < level.mines for i in range(len(eligible))],
        Random(seed).random,
        len(eligible),
    )
    for i in range(n - 1):
        j = i + int(random() * (n - i))
        is_mine[i], is_mine[j] = is_mine[j], is_mine[i]
    game = Game(level, seed, first)
    game.reveal(*cell)
    assert cells_of(game.layout, "*") == [
        c for c, mine in zip(eligible, is_mine, strict=True) if mine
    ]


def test_a_seed_gives_the_same_board_in_every_release():
    mines = [(0, 3), (0, 6), (2, 1), (2, 3), (4, 1), (4, 7), (5, 1), (7, 3), (7, 4), (7, 8)]
    assert cells_of(deal(Settings(EASY, 7, "open"), (4, 4)), "*") == mines


def test_seeds_have_the_digits_asked_for_and_wrap_around():
    assert {len(str(fresh_seed())) for _ in range(200)} == {8}
    assert {len(str(fresh_seed(15))) for _ in range(200)} == {15}
    assert (seed_after(5, 2), seed_after(SEEDS - 1, 1)) == (7, 0)
