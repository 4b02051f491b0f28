"""Which boards are played, and what the log and the saves say about each game."""

import json
import os
from pathlib import Path

from minesweeper import loads, review
from tests.autoplay.support import PLAY, SMALL, autoplay, bot
from tests.support import invoke


def test_seeds_count_up_from_one_of_15_digits():
    run = autoplay("--games=2")
    seed = run.standings[0]["seed"]
    assert len(str(seed)) == 15
    assert [game["seed"] for game in run.log] == [seed, seed + 1]


def test_the_boards_of_a_file_are_played_from_their_starts():
    boards = invoke("generate", "--no-guess", "--count=2", "--seed=1", "--at", 8, 7).stdout
    Path("boards").write_text(boards)
    run = autoplay("--board=boards")
    assert run.results == ["won", "won"]
    for game in run.log:
        assert (game["bot"], game["seed"], game["at"]) == ("solver", None, [8, 7])


def test_a_files_board_spares_no_first_move():
    Path("board").write_text("*..\n...\n")
    assert autoplay("--board=board", "--at", 0, 0).results == ["lost"]


def test_a_board_that_cannot_be_dealt_is_one_error():
    run = autoplay("--rows=2", "--cols=2", "--mines=2", "--no-guess", "--games=2")
    assert (run.exit_code, run.standings) == (1, [])
    assert run.warnings.startswith("Error: ")


def test_a_line_of_the_log_is_enough_to_repeat_its_game():
    logged = autoplay(bot(), "--seed=1", "--games=3", "--save-losses=lost").log[2]
    assert logged["result"] == "lost"
    saved = loads(Path("lost", "bot1-seed3.txt").read_text())
    assert list(review(saved)[0].cell) == logged["at"]
    again = autoplay(bot(), "--seed", logged["seed"], "--games=1", "--at", *logged["at"])
    assert again.log == [logged | {"game": 0}]


def test_the_log_has_the_end_of_stderr_up_to_the_last_reply(monkeypatch):
    # The wait ends as soon as this bot exits.
    monkeypatch.setattr("minesweeper.autoplay.runner.STDERR_WAIT", 30)
    talker = bot(
        "os.write(2, b'.' * 5000 + b'moved'); say('quit')",
        end="time.sleep(0.02); os.write(2, b', and ended'); break",
    )
    (game,) = autoplay(talker, *SMALL, "--games=1").log
    assert game["stderr"] == "moved, and ended".rjust(4096, ".")


def test_a_game_with_no_stderr_does_not_get_that_of_the_one_before():
    talker = bot(f"game == 0 and os.write(2, b'thinking'); {PLAY}")
    first, second = autoplay(talker, *SMALL, "--games=2").log
    assert "thinking" in first["stderr"]
    assert second["stderr"] == ""


def test_the_log_counts_the_needless_guesses_that_a_review_of_the_saved_loss_finds():
    run = autoplay(bot(), "--seed=1", "--games=5", "--save-losses=lost")
    lost = [game for game in run.log if game["result"] == "lost"]
    assert len(lost) == len(os.listdir("lost"))
    assert any(game["needless_guesses"] for game in lost)
    for game in lost:
        saved = loads(Path("lost", f"bot1-seed{game['seed']}.txt").read_text())
        verdicts = [grade.verdict for grade in review(saved)]
        assert game["needless_guesses"] == verdicts.count("needless_guess")
        assert game["safe_left"] == saved.safe_left


def test_the_saves_of_an_earlier_run_get_a_notice_and_are_kept():
    Path("lost [1]").mkdir()
    Path("lost [1]", "notes.txt").write_text("mine")
    quitter = [bot("say('quit')"), *SMALL, "--save-losses=lost [1]"]
    assert autoplay(*quitter).warnings == ""
    assert "lost [1] holds 3 saves of an earlier run" in autoplay(*quitter, "--seed=5").warnings
    assert len(os.listdir("lost [1]")) == 7


def test_the_log_takes_the_place_of_an_earlier_log_but_of_no_other_file():
    autoplay("--games=2")
    assert len(autoplay("--games=1").log) == 1
    Path("notes").write_text(json.dumps({"my": "notes"}))
    assert invoke("autoplay", "--log=notes").exit_code == 1
    assert json.loads(Path("notes").read_text()) == {"my": "notes"}
