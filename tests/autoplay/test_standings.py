import pytest

from minesweeper import EASY, HARD, Game, Level, best_move
from minesweeper.autoplay.conversation import BotRecord
from minesweeper.autoplay.runner import Outcome, play_by_solver
from minesweeper.autoplay.tournament import Standing, interval
from minesweeper.engine.settings import Settings
from minesweeper.referee.equipment import WITHOUT_CLOCK


def wins(level, seed, first, kind="random"):
    game = Game.from_settings(Settings(level, seed, first, "clear", kind), WITHOUT_CLOCK)
    play_by_solver(game)
    return game.status == "won"


@pytest.mark.parametrize("seed", range(6))
def test_autoplay_is_best_move_played_move_by_move(seed):
    level = Level(6, 6, 8)
    game = Game(level, seed, first="any", win="clear")
    while not game.over:
        game.reveal(*best_move(game.position).cell)
    assert wins(level, seed, "any") == (game.status == "won")


def test_the_solver_wins_most_easy_games_and_every_no_guess_one():
    assert sum(wins(EASY, seed, "safe") for seed in range(200)) >= 175
    assert all(wins(HARD, seed, "open", "no-guess") for seed in range(5))


def test_the_interval_is_wilsons():
    assert interval(40, 100) == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(0, 0) == (0, 1)


def test_the_difference_of_two_players_rests_on_the_boards_where_they_differ():
    standings = [Standing("one"), Standing("other")]
    for results, boards in {
        ("won", "won"): 50,
        ("lost", "won"): 12,
        ("won", "crash"): 2,
        ("lost", "lost"): 36,
    }.items():
        for _ in range(boards):
            outcomes = [Outcome(0, 0, (0, 0), result, 0, 0, BotRecord()) for result in results]
            for standing, outcome in zip(standings, outcomes, strict=True):
                standing.add(outcome, first_players=outcomes[0])
    assert standings[1].difference == pytest.approx((0.1, 0.0261, 0.17), abs=1e-4)
