import pickle
import tracemalloc

import pytest

from minesweeper import (
    EASY,
    HARD,
    MEDIUM,
    Board,
    CellStatus,
    Game,
    GameStatus,
    Level,
    MinesweeperError,
    Position,
)
from minesweeper.engine.dealing import deal
from minesweeper.engine.game import Equipment
from minesweeper.engine.layout import Layout
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import Settings
from tests.support import game_on, play, refused, rows_of


def drawn(picture, **rules):
    return Game.from_layout(rows_of(picture), **rules)


def test_the_levels_are_the_classic_ones():
    assert (Level(9, 9, 10), Level(16, 16, 40), Level(16, 30, 99)) == (EASY, MEDIUM, HARD)
    assert (HARD.name, HARD.centre, Level(1, 2, 1).name) == ("hard", (8, 15), "custom")


@pytest.mark.parametrize(
    "size", [(0, 1, 0), (1, 0, 0), (1001, 1, 0), (1, 1001, 0), (2, 3, 6), (2, 2, -1), (2.0, 2, 1)]
)
def test_an_impossible_level_is_refused(size):
    with refused("bad_arguments", "must be a whole number from"):
        Level(*size)


@pytest.mark.parametrize(
    "arguments",
    [
        {"level": "easy"},
        {"seed": -1},
        {"seed": 10**15},
        {"first": "lucky"},
        {"win": "never"},
        {"level": Level(2, 2, 0), "win": "flag"},
    ],
)
def test_impossible_rules_are_refused(arguments):
    with refused("bad_arguments"):
        Game(**arguments)


@pytest.mark.parametrize("text", ["", "..\n.", ".?", "**", "." * 1001, "001\n000"])
def test_a_bad_layout_is_refused(text):
    with refused("bad_arguments"):
        Game.from_layout(text)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((-1, 0), "row -1 is off"),
        ((2, 0), r"row 2 is off the board \(rows are 0 to 1\)"),
        ((0, 3), r"column 3 is off the board \(columns are 0 to 2\)"),
        ((0, -1), "column -1 is off"),
        ((10**15, 0), "that row is off"),
    ],
)
def test_a_cell_off_the_board_is_refused_and_never_wraps(cell, message):
    board, position = Board(2, 3, []), Position.parse("###\n###", 1)
    for use in (
        board.reveal,
        board.toggle_flag,
        board.mines_around,
        board.cell_status,
        drawn("..*/...").flag,
    ):
        with refused("out_of_range", message):
            use(*cell)
    with refused("out_of_range"):
        position[cell]
    with refused("out_of_range"):
        Board(2, 3, [cell])


def test_a_cell_that_is_no_number_is_refused():
    with refused("bad_arguments"):
        Game().reveal(1.0, 2)


@pytest.mark.parametrize("seed", range(10))
def test_the_first_move_never_loses_even_on_a_full_board(seed):
    for level, cell in ((Level(1, 2, 1), (0, 0)), (Level(3, 3, 8), (1, 1))):
        game = Game(level, seed)
        game.reveal(*cell)
        assert game.status is GameStatus.WON


def test_rows_come_before_columns():
    game = drawn("././*")
    game.reveal(1, 0)
    assert str(game) == "#\n1\n#"


def test_a_flag_stops_the_flood_and_stays():
    game = drawn("...*")
    game.flag(0, 1)
    assert game.reveal(0, 0) == {(0, 0)}
    assert (str(game), game.flags_left) == (".F##", 0)


def test_a_mark_stops_nothing_and_comes_back_with_undo():
    game = drawn("...*")
    game.mark(0, 1)
    assert len(game.reveal(0, 0)) == 3
    game.undo()
    assert str(game) == "#?##"


def test_flagging_everything_does_not_win():
    game = drawn(".*")
    game.flag(0, 0)
    with refused("no_flags_left"):
        game.flag(0, 1)
    assert game.status == "playing"


@pytest.mark.parametrize(
    ("win", "cleared", "flagged"),
    [("either", "won", "won"), ("clear", "won", "playing"), ("flag", "playing", "won")],
)
def test_each_win_rule(win, cleared, flagged):
    one, other = drawn(".*", win=win), drawn(".*", win=win)
    one.reveal(0, 0)
    other.flag(0, 1)
    assert (one.status, other.status) == (cleared, flagged)
    assert str(one) == "1#"


def test_flags_cannot_win_on_a_board_without_mines():
    game = Game(Level(1, 3, 0))
    game.mark(0, 0)
    assert game.status == "playing"
    game = drawn("...")
    game.mark(0, 0)
    assert game.status == "playing"


def test_several_chords_are_one_move():
    game = drawn("..*../*....", win="clear")
    play(game, "flag", (0, 2), (1, 0))
    play(game, "reveal", (0, 1), (0, 3))
    before = str(game)
    assert len(play(game, "chord", (0, 1), (0, 3)).opened) == 6
    game.undo()
    assert str(game) == before


def test_undo_brings_back_the_sign_that_a_move_replaced():
    game = drawn("..**")
    game.mark(0, 0)
    game.flag(0, 0)
    game.undo()
    assert (str(game), game.flags_left) == ("?###", 2)


def test_every_mine_must_carry_its_flag_at_once():
    game = drawn("*.*")
    play(game, "flag", (0, 0), (0, 0), (0, 2))
    assert game.status == "playing"
    game.flag(0, 0)
    assert game.status == "won"


def test_a_flagged_first_cell_deals_nothing_and_undo_takes_the_deal_back():
    game, fresh = Game(EASY, seed=3), Game(EASY, seed=3)
    game.flag(0, 0)
    game.reveal(0, 0)
    assert game.layout is None
    game.reveal(8, 8)
    game.undo()
    assert game.layout is None
    game.reveal(4, 4)
    fresh.reveal(4, 4)
    assert game.layout == fresh.layout


def test_cell_status_while_playing_and_once_over():
    game = drawn("**..*")
    game.flag(0, 0)
    game.flag(0, 3)
    game.reveal(0, 2)

    def statuses():
        return " ".join(f"{game.cell_status(0, col)}" for col in range(5))

    assert statuses() == "FLAGGED HIDDEN M_1 FLAGGED HIDDEN"
    game.reveal(0, 1)
    assert statuses() == "MINE_CORRECT MINE_WRONG M_1 FLAGGED MINE_WRONG"
    assert game.board.uncovered_line(0) == "F@1x*"
    assert game.board.cell_status(0, 1) is CellStatus.M_1


def test_a_board_has_no_turn_rules():
    board = Board(1, 3, [(0, 0), (0, 0)])
    board.toggle_flag(0, 1)
    board.toggle_flag(0, 2)
    assert (board.available_flags, board.has_unflagged_mines, board.has_revealed_mine) == (
        -1,
        True,
        False,
    )
    board.toggle_flag(0, 2)
    assert board.reveal(0, 0) == {(0, 0)}
    assert board.reveal(0, 2) == {(0, 2)}
    board.toggle_flag(0, 2)
    assert (str(board), board.available_flags, board.has_revealed_mine) == ("@F.", 0, True)


def test_the_clock_runs_from_the_first_reveal_to_the_end_but_not_in_a_pause():
    now = [100.0]
    game = Game.from_settings(Settings(EASY, 7), Equipment(deal, lambda: now[0]))
    steps = [
        lambda: game.flag(0, 0),
        lambda: game.reveal(4, 4),
        game.pause,
        game.resume,
        game.surrender,
        game.undo,
        game.undo,
    ]
    seconds = []
    for step in steps:
        step()
        now[0] += 1
        seconds.append(game.seconds)
    assert seconds == [0, 1, 1, 2, 2, 3, 0]


def test_the_clock_goes_on_after_a_pause_with_one_cell_open():
    now = [0.0]
    game = game_on("*..", clock=lambda: now[0])
    game.reveal(0, 1)
    game.pause()
    game.resume()
    now[0] = 5
    assert game.seconds == 5


def test_undoing_a_loss_closes_the_mine_again():
    game = drawn("*..")
    game.reveal(0, 0)
    game.undo()
    assert (game.board.has_revealed_mine, game.safe_left) == (False, 2)


def test_a_region_opens_when_the_mines_only_just_fit():
    game = Game(Level(3, 4, 3))
    assert len(game.reveal(1, 1)) == 9


def test_redo_meets_the_same_mines_without_dealing_again():
    deals = [Layout(("..*.",))]
    game = Game.from_settings(Settings(Level(1, 4, 1)), Equipment(lambda *_: deals.pop()))
    game.reveal(0, 0)
    game.undo()
    game.redo()
    assert str(game) == ".1##"


@pytest.mark.parametrize(
    ("sign", "cols", "status"),
    [("flag", [2, 3], "won"), ("flag", [2, 4], "playing"), ("mark", [2, 3], "playing")],
)
def test_flags_placed_before_the_deal_count_once_it_is_made(sign, cols, status):
    game = Game.from_settings(Settings(Level(1, 5, 2)), Equipment(lambda *_: Layout(("..**.",))))
    play(game, sign, *[(0, col) for col in cols])
    game.reveal(0, 0)
    assert game.status == status


def test_a_step_that_is_refused_part_way_is_taken_back_and_leaves_nothing_to_undo():
    game = drawn("*.*.")
    with refused("out_of_range"):
        play(game, "reveal", (0, 1), (0, 9))
    assert str(game) == "####"
    for move in (game.undo, game.redo):
        with refused(f"nothing_to_{move.__name__}"):
            move()


def test_only_a_dealt_game_has_a_seed():
    assert (Game(seed=10**15 - 1).seed, drawn(".*").seed) == (10**15 - 1, None)
    assert len({Game().seed for _ in range(5)}) > 1


def test_a_lost_game_cannot_be_paused():
    game = Game()
    game.surrender()
    with refused("game_over"):
        game.pause()


def test_a_small_move_on_a_huge_board_neither_copies_nor_scans_it():
    class Watched(list):
        def __iter__(self):
            raise AssertionError("the board was scanned")

    game = drawn("/".join([".*" * 500] * 1000))
    game.reveal(0, 0)
    game.board._grid._lines = Watched(game.board._grid._lines)
    tracemalloc.start()
    for move in (
        lambda: game.flag(5, 5),
        lambda: game.reveal(7, 8),
        game.undo,
        game.redo,
        game.undo,
        game.undo,
    ):
        move()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000


def test_things_read_well_at_the_python_prompt():
    game = drawn("..*/...")
    opened = game.reveal(0, 0)
    assert repr(opened) == "{(0, 0), (0, 1), (1, 0), (1, 1)}"
    assert ((0, 1) in opened, (0, 2) in opened) == (True, False)
    assert repr(Board(3, 3, []).reveal(0, 0)).endswith("(2, 1), ... 9 cells in all}")
    assert (repr(game), repr(game.board)) == (
        "<Game 2x3, 1 mine, playing>",
        "<Board 2x3, 4 open, 0 flagged>",
    )
    assert eval(repr(game.position)) == game.position


def test_a_position_shows_numbers_and_nothing_else():
    position = Position.parse(" 01F\n 8?@ \n", mines=2)
    assert (position.rows, position.cols, position.mines, str(position)) == (2, 3, 2, ".1F\n8?@")
    assert [position[row, col] for row in range(2) for col in range(3)] == [0, 1, None, 8, None, -1]
    for text, mines in (("1*", 1), ("1#", 3), ("1#", -1)):
        with refused("bad_arguments"):
            Position.parse(text, mines)


def test_a_refusal_survives_the_trip_from_another_process():
    error = pickle.loads(pickle.dumps(MinesweeperError("no_board", "none")))
    assert (error.code, str(error)) == ("no_board", "none")


def test_a_step_is_taken_back_whole_if_choosing_its_next_move_fails():
    def moves():
        yield Move(Action.REVEAL, (4, 4))
        raise ZeroDivisionError

    game = Game(seed=1)
    with pytest.raises(ZeroDivisionError):
        game.play(moves())
    assert game.position == Game(seed=1).position
