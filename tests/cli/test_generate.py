from pathlib import Path

import pytest

from tests.support import invoke, json_lines


@pytest.mark.parametrize("options", [["--first", "safe"], ["--no-guess"]])
def test_generate_writes_the_boards_that_play_deals(options):
    Path("b").write_text(
        invoke("generate", "--medium", "--seed", 10, "--at", 2, 3, "--count", 3, *options).stdout
    )
    dealt = invoke("play", "--medium", "--seed", 12, "--json", *options, piped="r 2 3\nsurrender")
    drawn = invoke("play", "--board", "b", "--index", 2, "--json", piped="surrender")
    assert json_lines(drawn.stdout)[-1]["solution"] == json_lines(dealt.stdout)[-1]["solution"]
    assert json_lines(drawn.stdout)[0]["start"] == [2, 3] and "r 2 3" in drawn.stderr


def test_generate_tells_a_fresh_seed():
    fresh = invoke("generate")
    again = invoke("generate", "--seed", fresh.stderr.split()[-1].strip("."))
    assert (again.stdout, again.stderr) == (fresh.stdout, "")


def test_generate_fails_where_no_board_can_be_found():
    result = invoke("generate", "--rows=2", "--cols=2", "--mines=1", "--no-guess")
    assert (result.exit_code, result.stdout) == (1, "")
