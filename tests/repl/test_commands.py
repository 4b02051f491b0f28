import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, HARD, Level
from minesweeper.display.screen import Screen
from minesweeper.engine.moves import Action
from minesweeper.repl.commands import BY_WORD, COMMANDS
from minesweeper.repl.loop import dispatch
from minesweeper.repl.parser import parse
from minesweeper.repl.presenters.speech import SpeechPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Noted, Quit, Refused
from minesweeper.repl.terminal import completions
from tests.support import Bot, fits_screen, start_session

ASSISTS = ["hint", "odds", "auto", "trace 0 0", "undo", "redo", "new", "restart", "save s", "load s"]


@pytest.mark.parametrize(
    "line",
    [
        "r 3 4",
        "reveal 3 4",
        "3 4",
        " R\t3   4 ",
        "r 3,4",
        "r (3, 4)",
        "r3 4",
        "(3,4)",
        "r 03 4#why",
        "r(3,4) # x",
    ],
)
def test_spelling_makes_no_difference(line):
    command, request = parse(line)
    assert (command.name, request.moves) == ("reveal", [(Action.REVEAL, (3, 4))])


@pytest.mark.parametrize("line", ["", " \t", "# r 1 1", "  #"])
def test_blank_lines_and_comments_do_nothing(line):
    assert parse(line) is None


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("revel 1 1", "unknown_command", "did you mean 'reveal'?"),
        ("sur", "unknown_command", "did you mean 'surrender'?"),
        ("\x1b[2J\x07", "unknown_command", r"'\x1b[2J\x07' is not a command; 'help'"),
        ("help flog", "unknown_command", "'flag'"),
        ("help r f", "bad_arguments", "takes one command"),
        ("r", "bad_arguments", "for example: reveal 3 4"),
        ("r 1 2 3", "bad_arguments", "a row and a column for each cell"),
        ("-1 2", "bad_arguments", "not '-1'"),
        ("r 1_0 2", "bad_arguments", "digits 0 to 9"),
        ("r \u0663 2", "bad_arguments", r"not '\u0663'"),
        ("look 1", "bad_arguments", "one row and one column"),
        ("row 1 2", "bad_arguments", "needs one row"),
        ("undo 2", "bad_arguments", "takes nothing"),
        ("save # x", "bad_arguments", "name of a file"),
        ("save game#1", "bad_arguments", "put the name in quotes"),
        ("rr 1 1", "unknown_command", "did you mean 'reveal'?"),
        ("save.txt", "bad_arguments", "name of a file"),
        ("new 9 9", "bad_arguments", "ROWS COLS MINES"),
        ("new 2 2 4", "bad_arguments", "from 0 to 3"),
        ("r 12 0", "out_of_range", "row 12 is off the board (rows are 0 to 8)"),
        ("r 0 " + "9" * 5000, "out_of_range", "that column"),
        ("row 9", "out_of_range", "row 9"),
        ("view 0 9", "out_of_range", "column 9"),
        ("r 1 1" + " " * 70_000, "bad_arguments", "64 KiB"),
        ("review", "not_allowed", "a game that is over"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_refusal_names_the_cause_and_the_cure(line, code, words):
    error = Bot(EASY)(line)["error"]
    assert error["code"] == code and words in error["message"]


def test_a_line_is_checked_for_syntax_permission_status_and_range_in_that_order():
    bot = Bot(EASY, assist=False)
    bot("pause")
    assert list(map(bot.code, ["trace 99", "trace 99 99", "r 99 99"])) == [
        "bad_arguments",
        "not_allowed",
        "paused",
    ]


def test_a_pause_shows_nothing_of_the_board():
    bot = Bot(EASY)
    assert bot("pause", "pause", "show")["board"] is None
    assert set(map(bot.code, ["look 0 0", "row 0", "view 0 0", "hint", "odds", "auto", "trace 0 0"])) == {
        "paused"
    }


def test_after_a_loss_help_is_refused_and_after_a_win_a_move_is_only_noted():
    bot = Bot(".*.")
    bot("r 0 1")
    assert set(map(bot.code, ["hint", "odds", "auto", "trace 0 0", "pause", "surrender"])) == {"game_over"}
    bot("restart", "r 0 0 0 2")
    for line in ("r 0 1", "f 0 1", "auto", "trace 0 1", "pause", "surrender"):
        reply = bot(line)
        assert (reply["status"], reply["board"], reply["note"]) == (
            "won",
            ["1#1"],
            "The game is already won.",
        )


def test_no_assist_allows_one_game_by_the_clear_rule_on_a_long_seed():
    bot = Bot(EASY, assist=False)
    assert set(map(bot.code, ASSISTS)) == {"not_allowed"}
    assert "undo" not in bot("help")["text"]
    assert len(str(bot("surrender")["seed"])) == 15 and bot("review")["ok"]
    assert Bot(".*", assist=False)("f 0 1")["status"] == "playing"


def test_new_counts_seeds_up_and_a_refused_one_uses_none():
    bot = Bot(EASY, seed=5, win="flag")
    assert bot.code("new 3 3 0") == "bad_arguments"
    games = [bot(line, "surrender") for line in ("new HARD", "new", "new 2 3 1")]
    assert [(game["seed"], game["mines"]) for game in games] == [(6, 99), (7, 99), (8, 1)]
    assert bot("new", "undo")["error"]["code"] == "nothing_to_undo"


def test_restart_keeps_the_mines():
    bot = Bot(EASY, seed=7)
    solution = bot("r 4 4", "surrender")["solution"]
    assert bot("restart")["board"] == ["#" * 9] * 9
    assert "start with 'r 4 4'" in bot("restart", "hint")["note"]
    reply = bot("r 0 3")
    assert (reply["opened"], reply["solution"], reply["seed"]) == ([[0, 3, -1]], solution, 7)


def test_quiet_json_has_a_board_only_where_opened_is_not_enough():
    bot = Bot(EASY, quiet=True, seed=7)
    lines = ["r 4 4", "f 0 0", "hint", "", "x", "save s", "show", "undo", "redo", "new", "restart", "load s"]
    assert ["board" in bot(line) for line in lines] == [False] * 6 + [True] * 6


def test_while_a_game_runs_no_reply_depends_on_the_hidden_mines():
    one, other = Bot(".*.*....", win="clear"), Bot(".*....*.", win="clear")
    for line in [
        "r 0 0",
        "f 0 3",
        "c 0 0",
        "look 0 3",
        "row 0",
        "hint",
        "odds",
        "auto",
        "trace 0 3",
        "review",
        "undo",
    ]:
        assert one(line) == other(line)


def test_many_notes_are_summed_up():
    assert Bot("..*.")("r 0 0" + " 0 1" * 10)["note"].count("already open") == 3


def test_the_table_drives_dispatch_help_and_completion():
    bot = Bot(EASY)
    overview = bot("?")["text"]
    assert fits_screen(f"\n{overview}\n")
    for command in COMMANDS:
        assert command.usage in overview and command.sample in bot(f"help {command.name}")["text"]
        assert parse(command.sample)[0] is command
        assert f"{command.name} " in completions("", command.name[:2].upper())
    bot("save game.txt")
    assert [completions(*typed) for typed in [("new ", "h"), ("? ", "ch"), ("load ", "g"), ("r 1 ", "")]] == [
        ["hard "],
        ["chord "],
        ["game.txt"],
        [],
    ]


WORDS = st.sampled_from(
    [*BY_WORD.keys() - {"save"}, *"0123", "0 0", "1 2", "2 2 1", "#", ",", "hard"]
) | st.text(max_size=3)


@settings(max_examples=200)
@given(
    st.lists(st.lists(WORDS, max_size=3).map(" ".join), max_size=15),
    st.sampled_from([Screen(), Screen(30, 8)]),
)
def test_any_line_gets_an_answer_in_ascii_and_a_refusal_changes_nothing(lines, screen):
    bot = Bot(Level(3, 4, 3), seed=1)
    presenters = [kind(bot.session, screen, at_prompt=True) for kind in (TextPresenter, SpeechPresenter)]
    for line in lines:
        before, reply = bot("show"), dispatch(bot.session, line)
        texts = [presenter.present(reply, 1) for presenter in [bot.presenter, *presenters]]
        if isinstance(reply, Refused):
            texts = [reply.error.message]
            assert bot("show") == before
        assert all(texts) or reply in (Noted(), Quit())
        assert all(text.replace("\n", "").isprintable() for text in texts)
        assert all(text.isascii() for text in texts) or "load" in line  # a name is shown as it is written


@pytest.mark.parametrize("seed", range(10))
def test_boards_and_odds_of_a_hard_game_fit_the_screen(seed):
    session = start_session(HARD, seed=seed)
    presenter = TextPresenter(session, Screen(80, 24), at_prompt=True)
    for line in ("r 8 15", "odds", "auto", "odds", "surrender"):
        assert fits_screen(presenter.present(dispatch(session, line), 1))
