from minesweeper.text import escape, quote, whole_number
from minesweeper.words import count, listing


def test_words():
    assert escape("a ~\x1b\x7f\u00e9\n") == r"a ~\x1b\x7f\xe9\n"
    assert (quote("x" * 30), quote("x" * 31)) == (f"'{'x' * 30}'", f"'{'x' * 30}...'")
    assert (count(1, "mine"), count(1000, "mine")) == ("1 mine", "1,000 mines")
    assert [listing("abcd"[:n], 3) for n in range(5)] == [
        "",
        "a",
        "a and b",
        "a, b and c",
        "a, b, c and 1 more",
    ]
    texts = ["0070", "0", "9" * 15, "9" * 16, "9" * 5000, "1_0", "\u0663", "-1", ""]
    assert list(map(whole_number, texts)) == [
        70,
        0,
        10**15 - 1,
        10**15,
        10**15,
        None,
        None,
        None,
        None,
    ]
