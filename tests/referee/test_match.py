"""What costs a match its place in the scores, or its chance of a best time; and its copies."""

import pytest

from minesweeper import EASY, HARD
from minesweeper.referee.match import Shortcut
from tests.support import Bot


@pytest.mark.parametrize(
    ("line", "ranked"),
    [("f 0 0", True), ("f 0 0; m 1 1", True), ("f 0 0; r 4 4", False), ("surrender", False)],
)
def test_an_undo_keeps_the_ranking_only_if_it_takes_back_nothing_but_signs(line, ranked):
    bot = Bot(EASY)
    assert bot(line, "undo")["ok"]
    assert bot.session.match.ranked == ranked
    assert bot.session.match.timed == ranked


def test_a_copy_has_its_own_sweep_still_to_make_as_after_ctrl_c():
    bot = Bot(HARD, seed=7)
    bot("r 4 4")
    match = bot.session.match
    before_ctrl_c = match.copy()
    swept = match.play([Shortcut.SWEEP])
    assert swept.moves
    assert before_ctrl_c.play([Shortcut.SWEEP]).moves == swept.moves
