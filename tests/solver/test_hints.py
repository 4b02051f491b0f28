import re
from ast import literal_eval
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from minesweeper import EASY, HARD, Level, Position, analyse, best_move
from minesweeper.solver.clues.spots import Spots
from minesweeper.solver.proofs import simplest
from minesweeper.solver.proofs.simplest import Inference, simplest_proof
from minesweeper.solver.proofs.wording import percent, tell_proof
from tests.solver.oracle import (
    all_clues,
    cases,
    clue,
    forced,
    listed_odds,
    played_positions,
    scattered,
    small_positions,
)
from tests.support import cells_of, refused, rows_of

PAIR_SENTENCE = (
    r"The \d at (\(\d, \d\))[^.]*? (must have at least|allows at most) (\d) [^.]*?(\(\d, \d\))"
)


def hint_for(picture, mines):
    return best_move(Position.parse(rows_of(picture), mines))


def check_proof(position, hint):
    """Each step must follow from just the numbers that it names and the mines proved before it."""
    spots, lines, proved = Spots(position), position.lines, set()
    safe = analyse(position).safe
    unflagged = safe - set(cells_of(lines, "F"))
    proof = simplest_proof(spots, position.mines, set(map(spots.spot, unflagged or safe)))
    assert spots.cells(proof[-1].safe) == [hint.cell]
    for step in proof:
        given = set(spots.cells(step.given))
        assert given <= proved
        clues = [clue(lines, cell) for cell in spots.cells(step.numbers)]
        assert len(clues) == {"number": 1, "pair": 2}.get(step.rule, len(clues))
        clues = [(cells - given, need - len(cells & given)) for cells, need in clues]
        closed, left = (
            set(cells_of(lines, "#F?")) - given,
            position.mines - str(position).count("@") - len(given),
        )
        if step.rule == "total":
            covered = [cell for cells, _ in clues for cell in cells]
            assert len(covered) == len(set(covered)) and hint.cell not in covered
            assert sum(need for _, need in clues) == left
        elif step.rule == "cases and total":
            outside = closed.difference(*(cells for cells, _ in clues))
            for mines in cases(clues):
                if 0 <= left - len(mines) <= len(outside):
                    assert hint.cell not in mines and not (
                        hint.cell in outside and left > len(mines)
                    )
        else:
            assert all(forced(clues, cell, True) for cell in spots.cells(step.mines))
            assert all(forced(clues, cell, False) for cell in spots.cells(step.safe))
            assert step.cases in (None, sum(1 for _ in cases(clues)))
        proved.update(spots.cells(step.mines))
    assert set(hint.mines) == proved
    assert set(hint.numbers) == {cell for step in proof for cell in spots.cells(step.numbers)}
    assert str(hint.cell) in hint.why
    return proof


def one_number_will_do(position):
    clues = all_clues(position.lines)
    mines = {cell for cells, need in clues if need == len(cells) for cell in cells}
    return any(cells - mines and len(cells & mines) == need for cells, need in clues)


def test_each_proof_is_confirmed_independently_in_thousands_of_played_positions():
    rules = Counter()
    games = [(EASY, range(150), 2), (Level(7, 7, 12), range(200), 0), (HARD, range(2), 0)]
    for position, mines in (each for game in games for each in played_positions(*game)):
        hint = best_move(position)
        if hint.certain:
            assert hint.cell not in mines
            proof = check_proof(position, hint)
            assert all(step.rule == "number" for step in proof) == one_number_will_do(position)
            rules[proof[-1].rule] += 1
    assert sum(rules.values()) > 2000
    assert set(rules) == {"number", "pair", "total", "cases", "cases and total"}


@settings(max_examples=200)
@given(small_positions())
def test_a_hint_is_certain_just_when_a_cell_is_safe(position):
    odds = listed_odds(position)
    if min(odds.values()) == 1:
        with refused("game_over"):
            best_move(position)
        return
    hint = best_move(position)
    assert hint.certain == (min(odds.values()) == 0)
    assert hint.risk == float(odds[hint.cell]) < 1
    if hint.certain:
        check_proof(position, hint)


@pytest.mark.parametrize(
    ("picture", "mines", "why"),
    [
        (".##", 1, "The 0 at (0, 0) has no mine around it, so (0, 1) is safe."),
        (
            "1#1##",
            2,
            "The 1 at (0, 0) has only 1 closed neighbour, so (0, 1) is a mine. "
            "The 1 at (0, 2) already has its mine at (0, 1), so (0, 3) is safe.",
        ),
        ("@1##", 2, "The 1 at (0, 1) already has its mine at (0, 0), so (0, 2) is safe."),
        (
            "11##/####",
            2,
            "The 1 at (0, 0) must have at least 1 mine in the cells it shares with the 1 at (0, 1). "
            "That fills the 1 at (0, 1), so (0, 2) is safe.",
        ),
        ("#1##", 1, "The board has 1 mine, and the 1 at (0, 1) needs it, so (0, 3) is safe."),
        (
            "#1##1##",
            2,
            "The board has 2 mines, and the 1 at (0, 1) and the 1 at (0, 4), which share no cell, "
            "need all of them, so (0, 6) is safe.",
        ),
        (
            "1##1##",
            2,
            "The 1 at (0, 0) has only 1 closed neighbour, so (0, 1) is a mine. "
            "The board has 2 mines, and the 1 at (0, 3) needs all the rest, so (0, 5) is safe.",
        ),
        ("##", 0, "The board has no mine, so (0, 0) is safe."),
        (
            "#1#1#",
            2,
            "Of all the layouts of 2 mines that fit the numbers, none has one at (0, 2), so it is safe.",
        ),
    ],
)
def test_a_proof_reads_well(picture, mines, why):
    assert hint_for(picture, mines).why == why


def test_the_counts_in_a_sentence_on_two_numbers_are_true():
    told = Counter()
    for seed in range(400):
        position, _ = scattered(3, 5, 4, lambda row, col, random: random.random() < 0.6, seed)
        known = min(analyse(position).mines, default=None) if seed % 2 else None
        lines = [
            "".join("@" if (r, c) == known else s for c, s in enumerate(line))
            for r, line in enumerate(position.lines)
        ]
        if not analyse(position).safe:
            continue
        why = best_move(Position(tuple(lines), 4)).why
        for one, bound, mines, other in re.findall(PAIR_SENTENCE, why):
            shared = clue(lines, literal_eval(one))[0] & clue(lines, literal_eval(other))[0]
            counts = [len(case & shared) for case in cases(all_clues(lines))]
            assert set(counts) == {int(mines)}, why
            told[bound] += 1
        assert "None" not in why and "has  " not in why
    assert set(told) == {"must have at least", "allows at most"}


def test_a_proof_by_cases_needs_every_number_that_it_names():
    checked = 0
    for seed in range(300):
        position, _ = scattered(4, 6, 6, lambda row, col, random: random.random() < 0.3, seed)
        hint = best_move(position)
        if "met together" in hint.why and not hint.mines:
            clues = [clue(position.lines, cell) for cell in hint.numbers]
            assert forced(clues, hint.cell, False)
            assert not any(
                forced(clues[:n] + clues[n + 1 :], hint.cell, False) for n in range(len(clues))
            )
            checked += 1
    assert checked > 5


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (
            Inference("pair", (2, 4), (5,), safe=(3,)),
            "The 1 at (0, 2) must have at least 1 mine in the cells it shares with the 2 at (0, 4). "
            "With (0, 5), that fills the 2 at (0, 4), so (0, 3) is safe.",
        ),
        (
            Inference("pair", (2, 4), (5,), mines=(1, 3)),
            "The 2 at (0, 4), which has (0, 5) already, allows at most 1 mine in the cells it shares with "
            "the 1 at (0, 2), so (0, 1) and (0, 3) are mines.",
        ),
        (
            Inference("cases", (2, 4), (5,), safe=(1,), cases=1),
            "With the mine at (0, 5), the 1 at (0, 2) and the 2 at (0, 4) can be met together in only one "
            "way; it puts no mine at (0, 1), so it is safe.",
        ),
        (
            Inference("cases", (2, 4), safe=(1,), cases=3),
            "The 1 at (0, 2) and the 2 at (0, 4) can be met together in 3 ways; none puts a mine at (0, 1), "
            "so it is safe.",
        ),
    ],
)
def test_each_kind_of_step_has_its_sentence(step, words):
    """The steps are made up, and name their cells by column."""
    position = Position.parse("##1#2#", 3)
    spots = Spots(position)
    cells = {
        name: tuple(spots.spot((0, col)) for col in getattr(step, name))
        for name in step._fields[1:5]
    }
    step = step._replace(**cells)
    assert tell_proof(position, spots, [step]) == words
    if step.mines:
        last = step._replace(mines=(), safe=step.given)
        summed_up = tell_proof(position, spots, [*[step] * 8, last])
        assert (
            summed_up
            == f"Pairs of numbers prove mines at (0, 1) and (0, 3). {tell_proof(position, spots, [last])}"
        )


def test_of_two_proofs_of_one_kind_the_shorter_is_given():
    assert hint_for("1#1##.#", 1).numbers == ((0, 5),)


def test_two_numbers_may_lean_on_a_proved_mine():
    hint = hint_for("..1###/..123#/....1#", 3)
    assert "With (0, 3) and (0, 4), that fills the 3 at (1, 4), so (0, 5) is safe." in hint.why


def test_a_long_proof_is_summed_up():
    hint = hint_for("1#1." * 10 + "1#@#", 12)
    assert hint.why.startswith(
        "Numbers with no closed cell to spare prove 11 mines: (0, 1), (0, 5),"
    )
    assert hint.why.endswith(
        "The board has only 12 mines, and no more are left to find, so (0, 43) is safe."
    )
    assert len(hint.mines) == 11


def test_a_flag_is_never_taken_for_a_mine():
    hint = hint_for("F1#", 1)
    assert (hint.certain, hint.risk) == (False, 0.5)
    assert hint.why.startswith("No cell is certain.") and hint.why.endswith(
        "Take your flag off it first."
    )


def test_a_flag_on_a_safe_cell_is_pointed_out_and_an_unflagged_cell_preferred():
    hint = hint_for("F.##", 1)
    assert hint.cell == (0, 2)
    assert hint.why.endswith("The flag at (0, 0) is on a cell that is provably safe: take it off.")
    assert "The flags at (0, 0) and (0, 2) are on cells" in hint_for("F.F#", 1).why


def test_a_proof_that_runs_out_of_budget_still_names_a_safe_cell(monkeypatch):
    monkeypatch.setattr(simplest, "_STEPS", 0)
    monkeypatch.setattr(simplest, "_PAIR_STEPS", 0)
    hint = hint_for("11##/####", 2)
    assert (hint.cell, hint.certain) == ((0, 2), True)
    assert hint.why.startswith("Of all the layouts")


def test_the_same_position_gives_the_same_hint():
    positions = [position for position, _ in played_positions(EASY, range(5))]
    hints = dict(zip(positions, map(best_move, positions), strict=True))
    Random(0).shuffle(positions)
    assert all(best_move(position) == hints[position] for position in positions)


def test_a_risk_never_reads_as_a_certainty():
    assert list(map(percent, (1e-9, 0.001, 1 / 3, 0.999, 0.99999))) == [
        "under 0.1%",
        "0.1%",
        "33.3%",
        "99.9%",
        "over 99.9%",
    ]
