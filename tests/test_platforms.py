import shlex

import pytest

from minesweeper.platforms import paths


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r"python C:\Users\O'Brien\bot.py", ["python", r"C:\Users\O'Brien\bot.py"]),
        (r"O'Brien\python O'Brien\bot.py", [r"O'Brien\python", r"O'Brien\bot.py"]),
        (r""" "C:\O'Brien 2\bot"  a#b """, [r"C:\O'Brien 2\bot", "a#b"]),
        (r"""'C:\my python' --name="a b" "" x""", [r"C:\my python", "--name=a b", "", "x"]),
        (shlex.join([r"C:\O'Brien\bot", "-v"]), [r"C:\O'Brien\bot", "-v"]),
    ],
)
def test_on_windows_an_apostrophe_inside_a_word_is_no_quote(monkeypatch, command, words):
    monkeypatch.setattr(paths, "WINDOWS", True)
    assert paths.split_command(command) == words


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("command", ['python "bot.py', "python 'bot.py"])
def test_a_quote_that_is_never_closed_is_refused(monkeypatch, windows, command):
    monkeypatch.setattr(paths, "WINDOWS", windows)
    with pytest.raises(ValueError):
        paths.split_command(command)
