"""At a terminal: held lines, what a guess or a probe costs, and what is said of the scores."""

import re
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, HARD, MEDIUM, Level, analyse, review
from minesweeper.display.screen import Screen
from minesweeper.engine.dealing import Deal
from minesweeper.engine.game import Game
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import Settings
from minesweeper.referee.advice import advice_for
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import Match
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.session import Session
from minesweeper.repl.typed_line import dispatch_typed
from minesweeper.storage.journal import Journal
from tests.solver.oracle import all_layouts
from tests.storage.stores import resumed, tally
from tests.support import Bot, cells_of, fits_screen, rows_of, start_session

A_BEST_TIME = [(1, 1, 1)]
A_LOSS = [(1, 0, 0)]
FAIR_KINDS = ["no-guess", "single", "pairs", "deep"]
# After 'r 0 0', the 1s prove that (2, 0) and (2, 3) are mines, and (2, 1) and (2, 2) safe.
# Nothing is known of the last row.
PUZZLE = "..../..../*..*/.*.."
# After 'r 0 0', the last column is a 50/50.
TOSS_UP = "..*/..."


class Person:
    """Types lines at an 80x24 terminal, and reads the screen."""

    def __init__(self, session):
        self.session = session
        self._presenter = TextPresenter(session, Screen(80, 24), at_prompt=True)

    def __call__(self, *lines):
        """The answer to the last line, as one paragraph. ``screen`` has it as it was drawn."""
        for line in lines:
            self.screen = self._presenter.present(dispatch_typed(self.session, line), 1)
        return " ".join(self.screen.split())

    @property
    def game(self):
        return self.session.game


def on(picture, kind="deep", assist=True, stored=True, **rules):
    """A person in a ranked game that happens to deal these mines, for a start at (0, 0)."""
    layout = Layout.parse(rows_of(picture))
    equipment = WITHOUT_CLOCK._replace(clock=count().__next__)
    chosen = Settings(layout.level, seed=1, kind=kind, **rules)
    match = Match(Game.from_settings(chosen, equipment, Deal(layout, (0, 0))), why_unranked="")
    match.reasoned = match.game.needs_no_guess
    match.assist = assist
    return Person(Session(match, journal=Journal() if stored else None))


def started(picture=PUZZLE, **options):
    person = on(picture, **options)
    person("r 0 0")
    return person


# Held lines


@pytest.mark.parametrize("kind", FAIR_KINDS)
@pytest.mark.parametrize(
    ("line", "cell"),
    [
        ("r 3 0", "(3, 0)"),
        ("r 3 1", "(3, 1)"),
        ("r 2 0", "(2, 0)"),
        ("trace 3 0", "(3, 0)"),
        ("m 3 3; r 2 1 3 2", "(3, 2)"),
        ("f 2 1; c 1 0", "(2, 0)"),
        ("f 2 1; c", "(2, 0)"),
        ("f 2 1; s", "(2, 0)"),
        ("f 2 0 2 3 3 1", "(3, 1)"),
        ("f 3 2 2 0 2 3", "(3, 2)"),
    ],
)
def test_a_line_with_a_guess_in_it_is_not_played_and_costs_nothing(kind, line, cell):
    person = started(kind=kind)
    before = str(person.game)
    answer = person(line)
    assert answer.startswith("Held: ")
    assert cell in answer
    assert "nothing proves yet" in answer
    assert "'hint' shows a step" in answer
    assert (str(person.game), len(person.game.history)) == (before, 1)
    assert person.session.match.timed
    assert tally() == []


def test_a_held_line_is_played_if_it_is_typed_again_at_once():
    person = started()
    assert "Held" in person("r 3 0")
    assert "Held" in person("r 3 2")
    assert "Held" in person("show", "r 3 2")
    assert "Held" not in person(" R 3  2")
    assert person.game.board.symbol(3, 2) == "2"


def test_a_guess_counts_as_lost_at_once_and_the_player_is_told_once_and_plays_on():
    person = started()
    assert "count this game as lost" in person("r 3 0")
    assert "now counts as lost in your scores: you guessed at (3, 0)" in person("r 3 0")
    assert tally() == A_LOSS
    assert "lost" not in person("r 3 3")
    assert "lost" not in person("r 3 3")
    ending = person("r 2 1 2 2 3 2", "r 2 1 2 2 3 2", "show")
    assert "You won!" in ending
    assert "counts as lost in your scores" in ending
    assert "reasoned" not in ending
    assert tally() == A_LOSS


def test_a_game_that_counts_as_lost_cannot_be_won_by_resuming_it():
    started()("r 3 0", "r 3 0")
    person = Person(resumed().session)
    assert "does not count" in person("f 2 0 2 3 3 1", "f 2 0 2 3 3 1", "show")
    assert tally() == A_LOSS


def test_a_guess_is_paid_for_even_if_the_rest_of_its_line_is_refused():
    person = started(assist=False)
    assert "counts as lost" in person("r 3 0; f 2 0-3")
    assert person.game.board.symbol(3, 0) == "#"
    assert tally() == A_LOSS


def test_under_no_assist_a_guess_is_played_at_once_and_counts_as_lost():
    person = started(assist=False)
    assert "now counts as lost" in person("r 3 0")
    assert tally() == A_LOSS


def test_a_guessed_last_flag_that_wins_counts_as_lost():
    person = started()
    assert "The game counts as lost" in person("f 2 0 2 3 3 1", "f 2 0 2 3 3 1")
    assert (person.game.status, tally()) == ("won", A_LOSS)


def test_a_last_flag_that_contradicts_a_number_is_held_but_costs_nothing():
    person = started()
    assert person("f 3 0-2").endswith("Type the same line again to play it.")
    person("f 3 0-2")
    assert (person.game.flags_left, tally()) == (0, [])
    assert person.session.match.reasoned


def test_a_last_flag_is_no_guess_where_flags_cannot_win():
    person = started(win="clear")
    assert "Held" not in person("f 2 0 2 3 3 0")
    assert tally() == []


def test_a_proved_mine_is_held_even_when_no_safe_cell_is_left():
    assert "Held" in started("...*", win="flag")("r 0 3")


def test_the_first_move_is_never_held():
    person = started()
    assert "You lost" in person("restart", "r 3 1")


def test_what_the_solver_cannot_decide_is_never_held(monkeypatch):
    monkeypatch.setattr("minesweeper.referee.review._REVIEW_STEPS", -1)
    person = started()
    assert "Held" not in person("r 3 0")
    assert tally() == []
    assert not person.session.match.reasoned


def test_nothing_is_held_on_an_ordinary_board_or_one_from_a_file_or_on_a_pipe():
    assert "Held" not in started(kind="random")("r 3 0")
    assert "Held" not in Person(start_session(PUZZLE, kind="deep"))("r 0 0", "r 3 0")
    assert Bot(EASY, seed=1, kind="pairs")("r 4 4", "r 0 1")["status"] == "lost"


def test_a_win_by_proof_says_so_and_sets_a_best_time():
    person = Person(start_session(EASY, Journal(), clock=count().__next__, kind="pairs"))
    while not person.game.over:
        answer = person(advice_for(person.game).command)
    assert ", reasoned from start to end. That is your best time!" in answer
    assert tally() == A_BEST_TIME


@pytest.mark.parametrize(("first_cell", "is_reasoned"), [((2, 1), True), ((3, 3), False)])
def test_a_resumed_game_is_called_reasoned_only_if_its_earlier_moves_were(first_cell, is_reasoned):
    # A game that an earlier release stored may be ranked in spite of a guess.
    session = started("..../..../*..*/*...").session
    session.game.reveal(*first_cell)
    session.journal.close(session.match)
    answer = Person(resumed().session)("r 2 1 2 2 3 1 3 2; f 2 0 2 3 3 0")
    assert "You won!" in answer
    assert ("reasoned" in answer) == is_reasoned


def test_a_win_with_help_is_not_called_reasoned():
    assert "reasoned" not in started("..../..../*..*/....")("hint", "f 2 0 2 3")


@settings(max_examples=25)
@given(st.sampled_from(FAIR_KINDS), st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_a_player_who_makes_only_proved_moves_is_never_held(kind, seed, random):
    person = Person(start_session(EASY, seed=seed, kind=kind))
    answer = person("r 4 4")
    while not person.game.over:
        known = analyse(person.game.position)
        moves = [f"r {row} {col}" for row, col in sorted(known.safe)]
        unflagged = [cell for cell in sorted(known.mines) if person.game.board.can_open(*cell)]
        moves += [f"f {row} {col}" for row, col in unflagged]
        answer = person(random.choice(moves) + random.choice(["", "", "; s", "; c"]))
        assert "Held" not in answer
    assert "reasoned from start to end" in answer


def picture_of(position, mines):
    cols = range(position.cols)
    return "/".join(
        "".join(".*"[(row, col) in mines] for col in cols) for row in range(position.rows)
    )


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_whether_a_move_is_held_and_how_does_not_depend_on_where_the_mines_are(seed):
    random = Random(seed)
    game = Game(Level(4, 4, 3), seed)
    game.reveal(0, 0)
    closed = cells_of(game.position.lines, "#")
    flags = random.sample(closed, random.randrange(3))
    row, col = random.choice(closed if random.random() < 0.7 else cells_of(game.position.lines))
    move = f"{random.choice('rf') if (row, col) in closed else 'c'} {row} {col}"

    answers = set()
    for mines in all_layouts(game.position)[:8]:
        person = started(picture_of(game.position, mines), stored=False)
        person("show", *(f"f {row} {col}" for row, col in flags))
        answer = person(move)
        answers.add(answer if "Held" in answer else "played")
    assert len(answers) == 1


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_a_reveal_is_held_just_when_review_would_call_it_needless(seed):
    person = Person(start_session(EASY, seed=seed, kind="no-guess"))
    person("r 4 4")
    random = Random(seed)
    held = []
    while not person.game.over:
        cell = random.choice(cells_of(person.game.position.lines, "#"))
        if "Held" in person("r {} {}".format(*cell)):
            held.append(cell)
            person("r {} {}".format(*cell))
    needless = [grade.cell for grade in review(person.game) if grade.verdict == "needless_guess"]
    assert held == needless


# Probing by flags


def test_trying_the_last_flag_on_each_side_of_a_toss_up_counts_as_lost():
    person = started(TOSS_UP, kind="random")
    assert "now counts as lost in your scores: a full set of flags" in person("f 1 2")
    ending = person("f 1 2", "f 0 2")
    assert "You won!" in ending
    assert "best time" not in ending
    assert tally() == A_LOSS


@pytest.mark.parametrize("line", ["f 1 2 1 2 0 2", "f 1 2 1 2", "f 1 2 0 2"])
def test_a_probe_counts_even_inside_one_line_and_even_if_that_is_refused(line):
    assert "counts as lost" in started(TOSS_UP, kind="random")(line)
    assert tally() == A_LOSS


def test_a_first_try_that_is_right_wins_as_before():
    assert "best time" in started(TOSS_UP, kind="random")("f 0 2")


@pytest.mark.parametrize("line", ["f 2 0-2", "f 3 0-2"], ids=["too many", "too few"])
def test_flags_that_contradict_a_number_cost_nothing(line):
    person = started(kind="random")
    assert "scores" not in person(line)
    assert person.session.match.timed


def test_flags_cost_nothing_where_they_cannot_win_or_before_the_deal():
    assert "scores" not in started(TOSS_UP, kind="random", win="clear")("f 1 2")
    assert "scores" not in on(TOSS_UP, kind="random")("f 1 2")
    assert tally() == []


# Shortcuts


@pytest.mark.parametrize("kind", ["random", "single"])
@pytest.mark.parametrize("shortcut", ["s", "c"])
def test_a_shortcut_is_held_for_as_long_as_a_number_has_too_many_flags(kind, shortcut):
    person = started(kind=kind)
    person("f 2 0 2 1")
    before = str(person.game)
    for _ in range(2):
        assert person(shortcut).startswith("Held: The 1 at (1, 0) and the 1 at (1, 1) have too")
    assert str(person.game) == before
    assert person.session.match.timed


def test_a_line_ends_at_a_held_shortcut_and_its_earlier_moves_stand():
    person = started(kind="random")
    assert person("f 2 0 2 1; s; r 2 2").count("too many flags") == 1
    assert person.game.position.lines[2] == "FF##"


def test_a_shortcut_stops_as_soon_as_it_opens_a_number_with_too_many_flags():
    person = started("..../..../*.../..../..**", kind="random", win="clear")
    assert "Held: The 1 at (2, 1) has" in person("f 2 0 3 0", "c")
    assert not person.game.over


@pytest.mark.parametrize("lines", [["s", "r 0 0"], ["r 0 0", "s"], ["r 0 0; s"]])
def test_a_sweep_that_makes_no_move_costs_nothing_and_advises_no_nudge(lines):
    person = on(TOSS_UP, kind="random")
    assert not any(re.search("nudge|best time", person(line)) for line in lines)
    assert "That is your best time!" in person("r 1 2")


@pytest.mark.parametrize(
    ("kind", "timed"),
    [("random", False), ("no-guess", False), ("single", False), ("pairs", True), ("deep", True)],
)
def test_a_sweep_costs_a_best_time_except_where_the_board_takes_thought(kind, timed):
    person = started(kind=kind)
    person("f 2 0", "s")
    assert person.session.match.ranked
    assert person.session.match.timed == timed


def test_undo_names_what_was_typed():
    person = started()
    assert "Took back: 's'." in person("f 2 0", "s", "undo")
    assert "Took back: 's'." in person("redo", "undo")


# What is said


@pytest.mark.parametrize("line", ["auto", "pause", "s", "hint"])
def test_nothing_that_is_typed_after_a_win_changes_what_is_said_of_it(line):
    person = started(TOSS_UP, kind="random")
    assert re.search(r"Time \d+\.\d\d s\. To share", person("r 1 2", line, "show"))
    assert tally() == A_BEST_TIME


def test_a_win_after_an_undone_loss_says_that_the_loss_stands():
    answer = started(TOSS_UP, kind="random")("r 0 2", "undo", "r 1 2")
    assert "This win does not count in your scores: the game was lost before your 'undo'" in answer
    assert tally() == A_LOSS


def test_a_win_says_why_it_does_not_count_if_another_terminal_ended_the_game_first():
    first = started(TOSS_UP, kind="random")
    resumed()("surrender")
    answer = first("r 1 2")
    assert "This win does not count" in answer
    assert "Your scores keep the loss that another terminal stored." in answer
    assert tally() == A_LOSS


@pytest.mark.parametrize(
    ("picture", "line", "is_advised"),
    [(TOSS_UP, "r 0 2", True), (PUZZLE, "r 3 1", False), (TOSS_UP, "surrender", False)],
)
def test_fair_boards_are_advised_only_after_a_forced_guess(picture, line, is_advised):
    answer = started(picture, kind="random")(line)
    assert "You lost" in answer
    assert ("'new single'" in answer) == is_advised


@pytest.mark.parametrize("level", [MEDIUM, HARD])
@pytest.mark.parametrize("rules", [{}, {"first": "any", "win": "clear"}])
def test_a_lost_board_is_shown_whole(level, rules):
    for seed in range(10**14, 10**14 + 3):
        person = Person(start_session(level, seed=seed, **rules))
        person("r 8 8")
        if not person.game.over:
            person("auto")
        if not person.game.over:
            person("r {} {}".format(*cells_of(person.game.layout, "*")[-1]))
        assert len(re.findall(r"(?m)^ ?\d+ \|", person.screen)) == 16
        assert Screen(80, 24).height_of(person.screen.split("\n")) <= 24


def test_a_board_that_is_too_tall_in_any_case_still_says_how_to_share_it():
    person = Person(start_session(Level(40, 9, 99), seed=1))
    assert "To share: " in person("r 4 4", "surrender")
    assert fits_screen(person.screen)


@pytest.mark.parametrize(
    ("line", "meant"),
    [("r 12 3", "r 3 12"), ("12, 3 f", "3, 12 f"), ("look 12 3", "look 3 12"), ("r 12 9", None)],
)
def test_a_cell_off_the_board_asks_whether_its_numbers_were_swapped(line, meant):
    answer = Person(start_session(Level(9, 16, 10)))(line)
    assert "row 12 is off the board" in answer
    assert re.findall("did you mean '(.*)'", answer) == ([meant] if meant else [])
