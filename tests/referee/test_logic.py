"""Boards that are dealt by logic, against a slow player that shares no code with the dealer."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, HARD, MEDIUM, Level, dumps, loads, no_guess_game
from minesweeper.engine.settings import LOGICS, Settings
from minesweeper.referee.dealers.logic import floor_for
from minesweeper.referee.equipment import deal_by_kind
from tests.solver.oracle import cases, forced
from tests.support import Bot, around, cells_of, invoke, refused


def stalls_of(lines, start):
    """What ended each stall: "pairs" or "deep". None if the board forces a guess."""
    mines = set(cells_of(lines, "*"))
    closed = set(cells_of(lines)) - {start}
    numbers = {start: set(around(lines, start))}
    stalls = []
    while closed - mines:
        clues = {
            (frozenset(near & closed), len(near & closed & mines)) for near in numbers.values()
        }
        clues = [(cells, need) for cells, need in clues if cells]
        decided = {cell for cells, need in clues if need in (0, len(cells)) for cell in cells}
        if not decided:
            decided = by_two_numbers(clues)
            stalls.append("pairs" if decided else "deep")
        if not decided:
            decided = by_any_reasoning(clues, closed, mines)
        if not decided:
            return None
        closed -= decided
        numbers |= {cell: set(around(lines, cell)) for cell in decided - mines}
    return stalls


def by_two_numbers(clues):
    decided = set()
    for one in clues:
        for other in clues:
            if one[0] & other[0] and one != other:
                ways = list(cases([one, other]))
                decided |= {cell for cell in one[0] if len({cell in way for way in ways}) == 1}
    return decided


def by_any_reasoning(clues, closed, mines):
    total = (frozenset(closed), len(closed & mines))
    frontier = {cell for cells, _ in clues for cell in cells}
    decided = {cell for cell in frontier if forced([*clues, total], cell, cell in mines)}
    # The cells that touch no number are all alike.
    outside = sorted(closed - frontier)
    if outside and forced([*clues, total], outside[0], outside[0] in mines):
        decided.update(outside)
    return decided


def check_promise(level, logic, seed, cell, least, least_deep):
    layout = deal_by_kind(Settings(level, seed, kind=logic), cell)
    assert layout.level == level
    stalls = stalls_of(layout, cell)
    assert stalls is not None
    if logic == "single":
        assert stalls == []
    else:
        assert len(stalls) >= least
    if logic == "deep":
        assert stalls.count("deep") >= least_deep
    else:
        assert "deep" not in stalls


@settings(max_examples=30)
@given(st.sampled_from(LOGICS), st.integers(0, 10**15 - 1), st.integers(0, 8), st.integers(0, 8))
def test_an_easy_board_keeps_its_promise(logic, seed, row, col):
    check_promise(EASY, logic, seed, (row, col), least=4, least_deep=1)


@pytest.mark.parametrize("logic", LOGICS)
@pytest.mark.parametrize(("level", "least", "least_deep"), [(MEDIUM, 8, 2), (HARD, 16, 3)], ids=str)
def test_a_larger_board_keeps_its_promise(level, logic, least, least_deep):
    check_promise(level, logic, 0, level.centre, least, least_deep)


@pytest.mark.parametrize(
    ("level", "floor"),
    [
        (Level(3, 3, 1), (1, 1)),
        (Level(6, 7, 6), (2, 1)),
        (EASY, (4, 1)),
        (Level(12, 14, 25), (5, 1)),
        (MEDIUM, (8, 2)),
        (Level(20, 20, 80), (13, 2)),
        (HARD, (16, 3)),
        (Level(1000, 1000, 9), (16, 3)),
    ],
)
def test_the_floor_is_in_proportion_up_to_hards(level, floor):
    assert floor_for(level, deep=True) == floor
    assert floor_for(level, deep=False) == (floor[0], 0)


@pytest.mark.parametrize(
    "level", [Level(4, 4, 0), Level(3, 3, 8), Level(1, 9, 1), Level(101, 101, 3)]
)
def test_where_no_board_is_found_the_reveal_is_refused_and_nothing_changes(level):
    bot = Bot(level, kind="pairs", seed=1)
    before = bot("show")
    error = bot("r 0 0")["error"]
    assert error["code"] == "no_board"
    assert "; try " in error["message"]
    assert bot("show") == before


def test_a_sweep_wins_a_single_board_and_never_a_pairs_one():
    for seed in range(10):
        assert Bot(MEDIUM, kind="single", seed=seed, win="clear")("8 8;s")["status"] == "won"
        assert Bot(EASY, kind="pairs", seed=seed)("4 4;s")["status"] == "playing"


def test_python_generate_and_play_deal_the_same_board_and_a_save_keeps_its_logic():
    game = loads(dumps(no_guess_game(EASY, seed=3, logic="deep")))
    game.reveal(4, 4)
    game.surrender()
    generated = invoke("generate", "--logic=deep", "--no-guess", "--seed=3").stdout
    assert generated.splitlines()[2:] == game.solution
    assert Bot(EASY, kind="deep", seed=3)("4 4", "surrender")["solution"] == game.solution


def test_the_solver_wins_every_board_of_a_logic_under_autoplay():
    done = invoke("autoplay", "--logic=pairs", "--games=5", "--jobs=1", "--json")
    assert json.loads(done.stdout)["won"] == 5


def test_a_logic_that_does_not_exist_is_refused():
    with refused("bad_arguments", "logic must be one of single, pairs, deep"):
        no_guess_game(EASY, logic="random")


def test_new_takes_a_kind_after_or_in_place_of_the_level_and_keeps_it():
    bot = Bot(HARD, kind="no-guess")
    expected = {
        "new": (HARD, "no-guess"),
        "new easy PAIRS": (EASY, "pairs"),
        "again": (EASY, "pairs"),
        "new deep": (EASY, "deep"),
        "new medium": (MEDIUM, "deep"),
        "new 5 6 7 single": (Level(5, 6, 7), "single"),
        "new random": (Level(5, 6, 7), "random"),
        "new hard": (HARD, "random"),
        "new no-guess": (HARD, "no-guess"),
    }
    for line, (level, kind) in expected.items():
        bot(line)
        assert (bot.session.game.level, bot.session.game.settings.kind) == (level, kind)
    assert "then a kind" in bot("new pairs easy")["error"]["message"]
