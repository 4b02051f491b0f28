import copy
import json
import pickle
from pathlib import Path

import pytest

import minesweeper
from minesweeper import (
    EASY,
    HARD,
    Board,
    Game,
    Level,
    Position,
    analyse,
    dumps,
    loads,
    no_guess_game,
    read_board,
    review,
)
from tests.support import msweep, refused


class Integer:
    """Like NumPy's integers, it is no ``int``. Unlike them, it can only give its index."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@pytest.mark.parametrize(
    "copier", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_its_own_way(copier):
    game = Game(EASY, seed=7)
    game.reveal(4, 4)
    game.flag(0, 0)
    game.undo()
    before, twin = (str(game), game.flags_left, game.safe_left), copier(game)
    twin.redo()
    twin.reveal(0, 3)
    assert (twin.status, game.status) == ("lost", "playing")
    for _ in range(3):
        twin.undo()
    assert (str(game), game.flags_left, game.safe_left) == before and twin.seconds == 0
    game.redo()
    assert game.flags_left == 9
    game.undo()
    game.undo()
    assert game.safe_left == 71


def test_the_solution_is_told_only_once_the_game_is_over():
    game = Game.from_layout("..*\n...")
    assert (game.solution, game.bbbv) == (None, None)
    game.surrender()
    assert (game.solution, game.bbbv) == (["..*", "..."], 2)


def test_a_solution_can_be_played_again():
    game = Game(EASY, seed=7)
    opened = game.reveal(4, 4)
    game.surrender()
    assert Game.from_layout(game.solution).reveal(4, 4) == opened


@pytest.mark.parametrize(
    "name",
    [
        "level",
        "seed",
        "over",
        "seconds",
        "flags_left",
        "safe_left",
        "status",
        "position",
        "solution",
        "bbbv",
    ],
)
def test_what_is_read_only_is_so(name):
    with pytest.raises(AttributeError):
        setattr(Game(), name, 1)


def test_a_no_guess_game_is_the_command_lines_and_stays_one_through_a_save():
    game = loads(dumps(no_guess_game(HARD, seed=3)))
    game.reveal(8, 15)
    played = msweep("play", "--hard", "--no-guess", "--seed=3", "--at", 8, 15, "--json")
    assert str(game).split() == json.loads(played.stdout)["board"]
    while not game.over:
        for cell in analyse(game.position).safe:
            game.reveal(*cell)
    assert game.status == "won" and {(grade.verdict, grade.risk) for grade in review(game)} == {
        ("safe", 0)
    }


def test_saves_pass_between_python_and_the_command_line():
    msweep("play", "--seed=7", stdin="r 4 4\nf 0 0; m 0 1\nundo\npause\nsave s")
    text = Path("s").read_text()
    assert dumps(loads(text.replace("\n", "\r\n"))) == text
    with refused("file_error", "is not a save"):
        loads("hello")


def test_read_board_takes_any_form_and_keeps_its_start():
    path = Path("b")
    path.write_text("1 2\n.*\n# start 0 2\n1 3\n1 0 0\n")
    game = read_board(path, 1)
    with refused("not_allowed"):
        review(game)
    game.reveal(0, 2)
    assert [(grade.cell, grade.verdict) for grade in review(game)] == [((0, 2), "safe")]
    assert str(read_board("b").level) == "1x2, 1 mine"


def test_a_position_is_rows_of_numbers_and_back():
    position = Position.parse(["01#", "8F@"], 2)
    assert position.numbers == [[0, 1, None], [8, None, -1]]
    assert str(Position.parse(position.numbers, 2)) == ".1#\n8#@"


def test_any_integer_type_goes_in_and_only_int_comes_out():
    one, four, nine = map(Integer, (1, 4, 9))
    game = Game(Level(nine, nine, Integer(10)), seed=Integer(7))
    opened = game.reveal(four, four)
    game.flag(one, one)
    game.surrender()
    position, board = Position.parse([[one, None]], one), Board(four, four, [(one, one)])
    board.toggle_flag(one, one)
    came_out = [
        game.seed,
        *vars(game.level).values(),
        *min(opened),
        *review(game)[0].cell,
        position.mines,
        board.rows,
    ]
    assert {type(value) for value in came_out} == {int} and "flag 1 1\n" in dumps(game)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("Game('easy')", "str"),
        ("Game(seed=1.5)", "float"),
        ("Game().reveal('1', 2)", "str and int"),
        ("Game.from_layout([5])", "int"),
        ("Level(9, None, 1)", "NoneType"),
        ("Board(2, 2, 3)", "int"),
        ("Board(2, 2, [3])", "int"),
        ("Position.parse(5, 1)", "int"),
        ("Position.parse([5], 1)", "int"),
        ("Position.parse([[1.0]], 1)", "float"),
        ("Game().position[3]", "int"),
        ("analyse(Game())", "Game"),
        ("best_move('1#')", "str"),
        ("dumps(None)", "NoneType"),
        ("loads(b'')", "bytes"),
        ("review(Game().position)", "Position"),
        ("read_board(3)", "int"),
        ("no_guess_game((9, 9, 10))", "tuple"),
    ],
)
def test_a_wrong_type_is_named(code, kind):
    with refused("bad_arguments", f"not (this )?{kind}$"):
        eval(code, {name: getattr(minesweeper, name) for name in minesweeper.__all__})
