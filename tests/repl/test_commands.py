import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, HARD, Level, Position, analyse
from minesweeper.display.screen import Screen
from minesweeper.engine.board import Board
from minesweeper.formats.positions import parse_position
from minesweeper.repl.commands import BY_WORD, COMMANDS
from minesweeper.repl.loop import dispatch
from minesweeper.repl.parser import parse
from minesweeper.repl.presenters.help import help_text
from minesweeper.repl.presenters.speech import SpeechPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Noted, Refused
from minesweeper.repl.terminal import completions
from minesweeper.repl.typed_line import dispatch_typed
from tests.support import Bot, fits_screen, invoke

ASSISTS = [
    "s",
    "c; s; r 1 1",
    "nudge",
    "hint",
    "odds",
    "auto",
    "trace 0 0",
    "undo",
    "redo",
    "new",
    "restart",
    "save s",
    "load s",
]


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
        "r [3 4]",
        "[3,4]",
        "open 3 4",
        "DIG 3 4;",
        "3 4 r",
        "(3, 4) reveal",
        "3 4r # a; b",
        "r 3-3 4",
    ],
)
def test_spelling_makes_no_difference(line):
    command, _ = parse(line)
    assert command.name == "reveal"
    assert Bot(EASY, seed=7)(line) == Bot(EASY, seed=7)("reveal 3 4")


@pytest.mark.parametrize("line", ["", " \t", "# r 1 1", "  #"])
def test_blank_lines_and_comments_do_nothing(line):
    assert parse(line) is None


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("revel 1 1", "unknown_command", "did you mean 'reveal'?"),
        ("sur", "unknown_command", "did you mean 'surrender'?"),
        ("\x1b[2J\x07", "unknown_command", r"'\x1b[2J\x07' is not a command; 'help'"),
        ("how to play", "unknown_command", "'rules' tells how to play"),
        ("udno", "unknown_command", "did you mean 'undo'?"),
        *((word, "unknown_command", "'help' lists") for word in ("start", "rr", "a", "solve")),
        ("a3", "unknown_command", "ROW COL"),
        *((line, "bad_arguments", "two numbers, ROW COL") for line in ("c3", "r B12", "3b")),
        ("3 4 f 5 6 f", "bad_arguments", "a ; must stand between two moves"),
        ("3 4 f 5 6", "bad_arguments", "a ; must stand between two moves"),
        ("r 3 4 f5 6 c", "bad_arguments", "a ; must stand between two moves"),
        ("3 4 s", "bad_arguments", "r 3 4; s"),
        ("s 3 4", "bad_arguments", "takes no cell"),
        ("r 1 1; undo", "bad_arguments", "'undo' is no move"),
        ("show; r 1 1", "bad_arguments", "'show' is no move"),
        ("r 1 2-", "bad_arguments", "not '2-'"),
        ("r 1 2-3-4", "bad_arguments", "not '2-3-4'"),
        ("r 0-999 0-999; f 0 0", "bad_arguments", "at most 1,000,000 cells"),
        ("r 0 0-" + "9" * 99, "bad_arguments", "at most 1,000,000 cells"),
        ("r 4 4; f 0 7-9", "out_of_range", "column 9"),
        ("odds 1", "bad_arguments", "nothing, or one row and one column"),
        ("col 9", "out_of_range", "column 9"),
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
    assert set(
        map(
            bot.code,
            [
                "look 0 0",
                "row 0",
                "view 0 0",
                "hint",
                "odds",
                "auto",
                "trace 0 0",
                "col 0",
                "frontier",
                "nudge",
                "c",
                "s",
            ],
        )
    ) == {"paused"}


def test_after_a_loss_help_is_refused_and_after_a_win_a_move_is_only_noted():
    bot = Bot(".*.")
    bot("r 0 1")
    assert set(
        map(bot.code, ["hint", "odds", "auto", "frontier", "trace 0 0", "pause", "surrender"])
    ) == {"game_over"}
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
    assert "undo" not in bot("help")["text"] and fits_screen(bot("help")["text"])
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
    assert "start with 'r 4 4'" in bot("restart")["note"]
    reply = bot("r 0 3")
    assert (reply["opened"], reply["solution"], reply["seed"]) == ([[0, 3, -1]], solution, 7)


def test_quiet_json_has_a_board_only_where_opened_is_not_enough():
    bot = Bot(EASY, quiet=True, seed=7)
    lines = [
        "r 4 4",
        "f 0 0",
        "hint",
        "",
        "x",
        "save s",
        "show",
        "undo",
        "redo",
        "new",
        "restart",
        "load s",
    ]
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
        "nudge",
        "frontier",
        "odds",
        "auto",
        "trace 0 3",
        "review",
        "undo",
    ]:
        assert one(line) == other(line)


def test_many_notes_are_summed_up():
    assert Bot("..*.")("r 0 0", "r" + " 0 1" * 10)["note"].count("already open") == 3


def test_the_table_drives_dispatch_help_and_completion():
    bot = Bot(EASY)
    overview = bot("? all")["text"]
    assert fits_screen(f"\n{overview}\n")
    for command in COMMANDS:
        assert command.usage in overview and command.sample in bot(f"help {command.name}")["text"]
        assert parse(command.sample)[0] is command
        assert f"{command.name} " in completions("", command.name[:2].upper())
    bot("save game.txt")
    assert [
        completions(*typed) for typed in [("new ", "h"), ("? ", "ch"), ("load ", "g"), ("r 1 ", "")]
    ] == [
        ["hard "],
        ["chord "],
        ["game.txt"],
        [],
    ]


WORDS = st.sampled_from(
    [*BY_WORD.keys() - {"save"}, *"0123", "0 0", "1 2", "2 2 1", ";", "0-2", "#", ",", "hard"]
) | st.text(max_size=3)


@settings(max_examples=200)
@given(
    st.lists(st.lists(WORDS, max_size=3).map(" ".join), max_size=15),
    st.sampled_from([Screen(), Screen(30, 8)]),
)
def test_any_line_gets_an_answer_in_ascii_and_a_refusal_changes_nothing(lines, screen):
    bot = Bot(Level(3, 4, 3), seed=1)
    presenters = [
        kind(bot.session, screen, at_prompt=True) for kind in (TextPresenter, SpeechPresenter)
    ]
    for line in lines:
        before, reply = bot("show"), dispatch(bot.session, line)
        texts = [presenter.present(reply, 1) for presenter in [bot.presenter, *presenters]]
        if isinstance(reply, Refused):
            texts = [reply.error.message]
            assert bot("show") == before
        assert all(texts) or (isinstance(reply, Noted) and not reply.notes)
        assert all(text.replace("\n", "").isprintable() for text in texts)
        assert (
            all(text.isascii() for text in texts) or "load" in line
        )  # a name is shown as it is written


@pytest.mark.parametrize(
    ("word", "name"),
    [("h", "help"), ("stats", "scores"), ("board", "show"), ("again", "new"), ("s", "sweep")],
)
def test_everyday_words_work(word, name):
    assert parse(word)[0].name == name


def test_the_levels_have_their_classic_names_too():
    assert [
        Bot(HARD)(f"new {name}")["mines"] for name in ("beginner", "Intermediate", "expert")
    ] == [
        10,
        40,
        99,
    ]
    assert "\n16 30\n" in invoke("generate", "--expert").stdout


def test_only_moves_share_a_line_so_a_file_name_may_have_a_semicolon():
    assert parse("save a;b")[1].word == "a;b"


def test_a_line_of_moves_and_ranges_is_one_step_whole_or_not_at_all():
    bot = Bot("*.*.*/.....", win="clear")
    assert bot("f 0 0; r 1 2-0; 0 1 m")["board"] == ["F?###", "121##"]
    before = bot("show")
    assert bot.code("r 1 3; f 0 2-4") == "no_flags_left" and bot("show") == before
    assert bot("undo")["board"] == ["#####"] * 2


def test_a_refused_first_line_leaves_the_deal_that_redo_needs():
    bot = Bot(EASY, seed=7)
    board = bot("r 4 4")["board"]
    assert bot("undo", "r 0 0; f 0-8 0-8")["error"]["code"] == "no_flags_left"
    assert bot("save s", "load s")["ok"] and bot("redo")["board"] == board


def test_a_cell_that_its_own_line_floods_gets_no_note_and_an_open_number_points_to_chords():
    bot = Bot("...*.")
    assert "note" not in bot("r 0 0 0 1")
    assert "'c 0 2'" in bot("r 0 2")["note"] and "'c" not in bot("r 0 0")["note"]


def test_a_column_is_told_like_a_row_and_look_counts_first():
    bot = Bot("../../.*/..")
    assert (
        bot("r 0 0", "col 1")["text"]
        == "Column 1: row 0 is blank; row 1 is 1; rows 2 to 3 are closed."
    )
    assert "is 1. Around it: 2 closed, 0 flagged, 3 open. Up blank" in bot("look 1 0")["text"]


def test_the_example_in_the_rules_is_right_and_fits_a_small_screen():
    text = Bot(EASY)("rules")["text"]
    analysis = analyse(Position(parse_position(text, "rules").lines, 1))
    assert (analysis.mines, analysis.safe) == ({(0, 2)}, {(0, 3), (1, 3)})
    assert fits_screen(text + "\n", 60, 20)


def stop_the_third_reveal(monkeypatch, stop):
    reveal, opened = Board.reveal, []

    def reveal_and_stop(board, row, col):
        opened.append(reveal(board, row, col))
        if len(opened) == 3:
            raise stop
        return opened[-1]

    monkeypatch.setattr(Board, "reveal", reveal_and_stop)


def test_ctrl_c_in_a_long_command_leaves_the_game_as_it_was(monkeypatch):
    bot = Bot(EASY, seed=7)
    before = bot("r 4 4", "show")
    stop_the_third_reveal(monkeypatch, KeyboardInterrupt)
    assert "as it was" in dispatch_typed(bot.session, "auto").notes[0]
    assert bot("show") == before and bot("s", "auto")["status"] == "won"


def test_a_hang_up_in_a_long_command_leaves_no_half_move_to_be_stored(monkeypatch):
    bot = Bot(EASY, seed=7)
    before = bot("r 4 4", "show")
    stop_the_third_reveal(monkeypatch, SystemExit)
    with pytest.raises(SystemExit):
        dispatch_typed(bot.session, "auto")
    assert bot("show") == before


def test_a_nudge_gives_the_numbers_of_a_step_or_none():
    bot = Bot(EASY, seed=7)
    assert bot("nudge")["nudge"] == {"certain": True, "numbers": []}
    assert bot("r 4 4", "nudge")["nudge"] == {"certain": True, "numbers": [[3, 4]]}
    assert Bot("*../...")("r 0 2", "nudge")["nudge"] == {"certain": False, "numbers": []}


def test_a_huge_range_is_refused_without_being_spelt_out():
    bot = Bot(EASY)
    tracemalloc.start()
    code = bot.code("m 0-999 0-999")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert code == "out_of_range"
    assert peak < 100_000


def test_opened_lists_each_flood_in_turn_and_row_by_row():
    opened = Bot("..*../..*..")("r 1 4 0 0")["opened"]
    right, left = [[0, 3], [0, 4], [1, 3], [1, 4]], [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert [cell[:2] for cell in opened] == right + left


def test_the_columns_of_help_stand_apart_and_fit_the_screen():
    lines = help_text("all", assist=True).splitlines()
    for command in COMMANDS:
        assert any(f"{command.summary}  " in f"{line}  " for line in lines)
    assert max(map(len, lines)) < 80
