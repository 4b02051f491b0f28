import pytest

from minesweeper.display.move_notes import notes_on
from tests.support import game_on, play


def test_a_flagged_mine_cannot_be_set_off():
    game = game_on("..*.*")
    game.flag(0, 2)
    step = play(game, "reveal", (0, 2))
    assert not step.opened
    assert notes_on(game, step) == [
        "(0, 2) is flagged, so it stays closed; 'f 0 2' takes the flag off."
    ]


@pytest.mark.parametrize(
    ("picture", "number", "flags", "blame"),
    [
        ("*..", (0, 1), [(0, 2)], "flag at (0, 2)"),
        ("**./...", (1, 1), [(0, 2), (1, 2)], "flags at (0, 2) and (1, 2)"),
    ],
)
def test_a_chord_that_loses_blames_the_flag(picture, number, flags, blame):
    game = game_on(picture)
    game.reveal(*number)
    play(game, "flag", *flags)
    assert notes_on(game, play(game, "chord", number)) == [f"That move trusted your wrong {blame}."]
    assert game.status == "lost"


def test_a_chord_with_right_flags_opens_the_rest_without_a_note():
    game = game_on("*...*")
    game.reveal(0, 1)
    assert not game.chord(0, 1)
    game.flag(0, 0)
    assert game.chord(0, 1) == {(0, 2), (0, 3)}
    assert notes_on(game, game.history[-1]) == []


@pytest.mark.parametrize(
    ("action", "cells", "note"),
    [
        ("flag", [(0, 4), (0, 4)], "(0, 4) was toggled twice, so it is as it was."),
        ("mark", [(0, 1)], "(0, 1) is already open, so it takes no mark."),
        ("chord", [(0, 1)], "The 1 at (0, 1) has 0 flags around it; a chord needs exactly 1."),
        ("chord", [(0, 0)], "Nothing is left to open around (0, 0)."),
        ("chord", [(0, 4)], "(0, 4) is not open; a chord is played on an open number."),
    ],
)
def test_a_move_that_changes_nothing_says_why_and_is_no_undo_step(action, cells, note):
    game = game_on("..*..")
    game.reveal(0, 0)
    assert notes_on(game, play(game, action, *cells)) == [note]
    assert len(game.history) == 1
