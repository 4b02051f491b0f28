from tests.support import invoke, json_lines, msweep


def test_replay_gives_the_replies_of_the_game():
    played = msweep("play", "--seed", 7, "--json", stdin="r 4 4\nf 0 0 0 1\nr 0 3\nsave s")
    assert (
        json_lines(invoke("replay", "s", "--json", "--delay", 0.01).stdout)
        == json_lines(played.stdout)[:4]
    )
    assert "Move 2 of 3: flag 0 0 0 1" in invoke("replay", "s").stdout
    loaded = msweep("play", "--load", "s", "--win", "clear", "--exit-code", stdin="undo")
    assert loaded.returncode == 4 and "keeps its own rules" in loaded.stderr
