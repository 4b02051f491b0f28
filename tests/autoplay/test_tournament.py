"""Several bots on the same boards: the table, and who is dropped."""

from pathlib import Path

from tests.autoplay.support import SMALL, autoplay, bot
from tests.support import invoke, json_lines

WON_AT_ONCE = "3 3\n...\n...\n..*\n"
WON_IN_TWO_MOVES = "2 2\n..\n.*\n"


def broken():
    # Python gives up on a file that is not there, as on any that it cannot run.
    option = bot(name="broken.py")
    Path("broken.py").unlink()
    return option


def test_bots_are_compared_on_the_same_boards():
    quitter = bot("say('quit')", name="quitter.py")
    first, worse, twin = autoplay(
        bot(), quitter, bot(), *SMALL, "--mines=2", "--games=30"
    ).standings
    assert first["won"] == twin["won"] > worse["won"]
    assert first["difference"] is None
    assert twin["difference"]["rate"] == 0
    assert worse["difference"]["rate"] == (worse["won"] - first["won"]) / 30


def test_the_table_has_the_refused_lines_and_the_differences_and_fits_the_screen():
    hinter = bot("say('hint' if reply['ok'] else 'quit')", exit="say('bye')", name="hinter.py")
    lines = invoke("autoplay", bot("say('quit')"), hinter, *SMALL, "--jobs=1").stdout.splitlines()
    assert lines[4:] == [
        "bot     won  rate, %               timeout crash stalled   refused",
        "  1       0   0.0 (0.0 to 56.1)          0     0       0         0",
        "  2       0   0.0 (0.0 to 56.1)          0     0       0         3",
        "",
        "Bot 2 against bot 1: +0.0 points (-39.2 to +39.2).",
        "Bot 2 wrote extra lines, so its score may not be its own.",
        "Each played the same 3 boards.",
        "In brackets: the 95% interval. 'refused' counts lines, and the rest count games.",
    ]


def test_a_bot_that_forfeits_each_of_its_first_ten_games_is_dropped_and_the_others_play_on():
    Path("boards").write_text(WON_IN_TWO_MOVES * 30)
    run = autoplay(broken(), bot(), "--board=boards", "--at", 0, 0)
    dropped, survivor = run.standings
    assert run.exit_code == 0
    assert (dropped["games"], dropped["dropped"]) == (10, True)
    assert (survivor["games"], survivor["dropped"]) == (30, False)
    assert len(run.log) == 40
    assert "Bot 1 forfeited each of its first 10 games, and was dropped" in run.warnings
    assert survivor["difference"]["rate"] == 1


def test_the_exit_code_is_1_if_no_bot_is_left():
    done = invoke("autoplay", broken(), "--seed=1", "--jobs=1")
    assert done.exit_code == 1
    assert "Bot 1 was dropped after 10 boards." in done.stdout
    assert "broken.py" in done.stderr


def test_a_bot_that_finishes_one_of_its_first_ten_games_is_never_dropped():
    count_starts = "starts = len(os.listdir('starts')) + 1; os.mkdir(f'starts/{starts}')"
    Path("starts").mkdir()
    tenth_time_lucky = bot(
        "say('quit') if starts == 10 and game == 0 else sys.exit(1)", start=count_starts
    )
    run = autoplay(tenth_time_lucky, *SMALL, "--games=12")
    assert run.results == ["crash"] * 9 + ["lost"] + ["crash"] * 2
    assert (run.exit_code, run.standings[0]["dropped"]) == (0, False)


def test_a_game_that_is_won_before_its_first_turn_does_not_save_a_bot():
    Path("boards").write_text(WON_AT_ONCE + WON_IN_TWO_MOVES * 12)
    run = autoplay(broken(), "--board=boards", "--at", 0, 0)
    assert run.results == ["won"] + ["crash"] * 10
    assert run.exit_code == 1


def test_the_solver_can_play_beside_a_bot_and_does_as_it_does_alone():
    options = ("autoplay", "--games", 20, "--seed", 1, "--jobs", 1, "--json")
    (alone,) = json_lines(invoke(*options).stdout)
    first, second = json_lines(invoke(*options, "--bot", "solver", "--bot", "solver").stdout)
    assert first == alone
    assert (second["won"], second["difference"]["rate"]) == (alone["won"], 0)
    assert alone["won"] > 10
