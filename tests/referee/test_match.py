"""What costs a match its place in the scores, or its chance of a best time."""

import pytest

from minesweeper import EASY
from tests.support import Bot


@pytest.mark.parametrize(
    ("kind", "timed"),
    [("random", False), ("no-guess", False), ("single", False), ("pairs", True), ("deep", True)],
)
def test_a_sweep_costs_a_best_time_except_where_the_board_takes_thought(kind, timed):
    bot = Bot(EASY, kind=kind)
    bot("4 4; s")
    assert bot.session.match.ranked
    assert bot.session.match.timed == timed


@pytest.mark.parametrize(
    ("line", "ranked"),
    [("f 0 0", True), ("f 0 0; m 1 1", True), ("f 0 0; r 4 4", False), ("surrender", False)],
)
def test_an_undo_keeps_the_ranking_only_if_it_takes_back_nothing_but_signs(line, ranked):
    bot = Bot(EASY)
    assert bot(line, "undo")["ok"]
    assert bot.session.match.ranked == ranked
    assert bot.session.match.timed == ranked
