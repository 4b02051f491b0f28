"""``c`` and ``s``, against a model that looks at the whole board again and again."""

import cProfile
import pstats

from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Level
from tests.support import Bot, around, cells_of

CELLS = st.builds("{} {} {}".format, st.sampled_from("rffm"), st.integers(0, 5), st.integers(0, 6))
LINES = st.lists(
    CELLS | st.sampled_from(["c", "c", "s", "undo", "redo", "c; f 0-5 0-6"]), max_size=14
)


def model(game, with_flags):
    """The board that the shortcut ends on, or None if it opens a mine."""
    game = game.copy()
    while True:
        lines, before = game.position.lines, str(game)
        for row, col in cells_of(lines, ".12345678"):
            signs = {cell: game.board.symbol(*cell) for cell in around(lines, (row, col))}
            needed = game.board.mines_around(row, col) - list(signs.values()).count("F")
            closed = [cell for cell, sign in signs.items() if sign in "#?"]
            if closed and needed == 0:
                game.chord(row, col)
            elif with_flags and needed == len(closed):
                for cell in closed[: game.flags_left]:
                    game.flag(*cell)
            if game.status == "lost":
                return None
        if str(game) == before:
            return list(game.position.lines)


@settings(max_examples=150)
@given(st.integers(0, 999), st.integers(4, 12), LINES)
def test_the_shortcuts_end_where_the_plain_model_does(seed, mines, lines):
    bot = Bot(Level(6, 7, mines), seed=seed, win="clear")
    bot("r 2 3")
    for line in [*lines, "c", "s"]:
        if line not in ("c", "s") or bot.session.game.over or not bot.session.game.layout:
            bot(line)
            continue
        before, expected, reply = (
            bot("show")["board"],
            model(bot.session.game, line == "s"),
            bot(line),
        )
        on_safe_cells = set(cells_of(before, "F")) - set(cells_of(bot.session.game.layout, "*"))
        if (
            line == "s" and on_safe_cells
        ):  # whether a wrong flag is met before a right one is a matter of order
            assert reply["status"] != "lost" or "wrong" in reply["note"]
        elif expected is None:
            assert reply["status"] == "lost" and "wrong" in reply["note"]
        elif reply["status"] == "won":  # the last flags need not be placed
            assert not set(cells_of(expected, "#?F")) - set(cells_of(reply["solution"], "*"))
        else:
            assert reply["board"] == expected
        if reply["board"] != before:
            assert bot("undo")["board"] == before and bot("redo")["board"] == reply["board"]


def test_a_sweep_trusts_the_flags_and_its_loss_names_the_wrong_one():
    reply = Bot("*...*")("r 0 1", "f 0 2", "s")
    assert reply["status"] == "lost" and "wrong flag at (0, 2)" in reply["note"]


def test_a_number_that_lacked_a_flag_is_swept_once_there_is_one():
    bot = Bot(".*.....", win="clear")
    assert "Every flag is in use" in bot("f 0 6", "r 0 0", "s")["note"]
    assert bot("f 0 6", "s")["board"] == ["1F#####"]


def test_chording_all_is_allowed_under_no_assist():
    assert Bot(".*...*", assist=False)("r 0 2", "f 0 1", "c")["status"] == "playing"


def test_a_shortcut_after_a_small_change_takes_no_more_work_on_a_huge_board():
    def calls_on(side):
        bot = Bot(Level(side, side, side * side // 4), seed=1, quiet=True)
        bot(f"r {side // 2} {side // 2}; s; c", "m 0 0")
        profile = cProfile.Profile()
        profile.runcall(bot, "c", "s", "s")
        return pstats.Stats(profile).total_calls

    assert calls_on(1000) <= 1.1 * calls_on(100)
