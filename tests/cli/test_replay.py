from tests.support import invoke, json_lines


def test_replay_gives_the_replies_of_the_game():
    played = invoke("play", "--seed", 7, "--json", piped="r 4 4\nf 0 0 0 1\nr 0 3\nsave s")
    assert (
        json_lines(invoke("replay", "s", "--json", "--delay", 0.01).stdout)
        == json_lines(played.stdout)[:4]
    )
    assert "Move 2 of 3: flag 0 0 0 1" in invoke("replay", "s").stdout
    loaded = invoke("play", "--load", "s", "--win", "clear", "--exit-code", piped="undo")
    assert loaded.exit_code == 4 and "keeps its own rules" in loaded.stderr
