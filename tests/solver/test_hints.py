"""Hints: each step is true, is the simplest, and reads well."""

import json
import re
from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings

from minesweeper import EASY, Hint, Position, analyse, best_move
from minesweeper.solver.findings import Findings
from minesweeper.solver.hints import advise
from minesweeper.solver.proofs import counts, prover
from minesweeper.solver.wording.guesses import percent
from tests.solver.oracle import (
    all_clues,
    at_random,
    cases,
    forced,
    listed_odds,
    played_positions,
    scattered,
    small_positions,
)
from tests.solver.steps import check_step, clues_named, kind_of, without
from tests.support import cells_of, refused, rows_of


def advice_for(picture, mines, near=(0, 0)):
    return advise(Findings(Position.parse(rows_of(picture), mines)), near)


def with_flags(position, flags):
    lines = [list(line) for line in position.lines]
    for row, col in flags:
        lines[row][col] = "F"
    return Position.parse(["".join(line) for line in lines], position.mines)


@cache
def simplest_kind(position, provable_mines):
    """Whether one number decides an unflagged cell, or else two do; by brute force."""
    flags = set(cells_of(position.lines, "F")) & provable_mines
    clues = [each for each in without(flags, all_clues(position.lines)) if each[0]]
    if any(need in (0, len(cells)) for cells, need in clues):
        return "one number"
    for one in clues:
        for other in clues:
            if one[0] & other[0]:
                ways = list(cases([one, other]))
                if any(len({cell in way for way in ways}) == 1 for cell in one[0]):
                    return "two numbers"
    return "deep"


def checked_steps(position):
    """Follow the hints, checking each, for as long as they only flag mines. Yields their advice."""
    analysis = analyse(position)
    while len(analysis.mines) < len(analysis.odds):
        advice = advise(Findings(position))
        step = advice.deduction
        simplest = simplest_kind(position, analysis.mines)
        if step is None:
            assert simplest == "deep"
            return
        check_step(position, advice, analysis.mines)
        kind = kind_of(step)
        assert simplest == (kind if kind in ("one number", "two numbers") else "deep")
        yield advice
        if step.safe:
            return
        position = with_flags(position, step.mines)


def test_every_kind_of_step_follows_from_what_it_names_and_is_the_simplest():
    kinds = set()
    words = ""
    random = Random(0)
    for seed in range(500):
        position, _ = scattered(4, 5, 5 + seed % 7, at_random(0.4), seed)
        stray_flags = [cell for cell in cells_of(position.lines, "#") if random.random() < 0.03]
        for advice in checked_steps(with_flags(position, stray_flags)):
            step = advice.deduction
            kinds.add((kind_of(step), bool(step.mines), bool(step.safe)))
            words += advice.reason()
    for kind in ("two numbers", "several numbers", "total"):
        assert {(kind, True, False), (kind, False, True), (kind, True, True)} <= kinds
    assert {("one number", True, False), ("one number", False, True)} <= kinds
    for sentence_on_a_cell_that_counts_twice in ("serves more", "too many"):
        assert sentence_on_a_cell_that_counts_twice in words


def test_what_no_count_tells_is_told_by_what_if_or_else_by_cases(monkeypatch):
    monkeypatch.setattr(prover.Prover, "_by_deep_count", lambda self, cells: None)
    kinds = Counter()
    for seed in range(300):
        position, _ = scattered(4, 5, 5 + seed % 7, at_random(0.4), seed)
        for advice in checked_steps(position):
            kinds[kind_of(advice.deduction), bool(advice.deduction.mines)] += 1
    assert kinds["what if", True]
    assert kinds["what if", False]
    assert kinds["cases", False]
    assert kinds["all layouts", False]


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
    assert hint.risk == float(odds[hint.cell])
    assert str(hint.cell) in hint.why
    advice = advise(Findings(position))
    if advice.deduction:
        check_step(position, advice, {cell for cell in odds if odds[cell] == 1})


def test_why_proves_its_cell_from_the_numbers_that_it_names_and_no_mine_twice():
    several_steps = 0
    for position, _ in played_positions(EASY, range(40), 3):
        hint = best_move(position)
        if not hint.certain or re.search("board|layouts|Earlier", hint.why):
            continue
        assert forced(clues_named(position, hint.why, set()), hint.cell, is_mine=False)
        conclusions = " ".join(re.findall(r"so ([^.]*) (?:is a mine|are mines)\.", hint.why))
        proved = re.findall(r"\(\d+, \d+\)", conclusions)
        assert len(proved) == len(set(proved))
        several_steps += bool(proved)
    assert several_steps > 50


@pytest.mark.parametrize(
    ("picture", "mines", "reason", "command"),
    [
        (".##", 1, "The blank at (0, 0) has no mine around it, so (0, 1) is safe.", "r 0 1"),
        (
            "1#1##",
            2,
            "The 1 at (0, 0) needs 1 mine and has just 1 cell left, so (0, 1) is a mine.",
            "f 0 1",
        ),
        ("1F1##", 2, "The 1 at (0, 2) already has its mine at (0, 1), so (0, 3) is safe.", "r 0 3"),
        ("@1##", 2, "The 1 at (0, 1) already has its mine at (0, 0), so (0, 2) is safe.", "r 0 2"),
        (
            "11#/###",
            1,
            "The 1 at (0, 0) needs 1 mine among (1, 0) and (1, 1). That also gives the 1 at (0, 1) "
            "the 1 mine that it needs, so (0, 2) and (1, 2) are safe.",
            "r 0 2 1 2",
        ),
        (
            "####/#14#/####",
            4,
            "The 1 at (1, 1) holds 1 mine. The 4 at (1, 2) needs 4, and the shared cells can give "
            "it at most 1. That leaves 3 for its 3 other cells, so (0, 3), (1, 3) and (2, 3) are "
            "mines. The shared cells must hold 1 mine. That fills the 1, so (0, 0), (1, 0) "
            "and (2, 0) are safe.",
            "f 0 3 1 3 2 3; r 0 0 1 0 2 0",
        ),
        (
            "#1##1##",
            2,
            "The 1s at (0, 1) and (0, 4) need 2 mines in all, and share no cell. That takes every "
            "mine that the board has left, so (0, 6) is safe.",
            "r 0 6",
        ),
        ("#", 0, "The board has no mine left to find, so (0, 0) is safe.", "r 0 0"),
    ],
)
def test_a_step_reads_well(picture, mines, reason, command):
    advice = advice_for(picture, mines)
    assert advice.reason() == reason
    assert advice.command == command


@pytest.mark.parametrize(
    ("picture", "mines", "kind", "numbers", "command"),
    [
        (
            "######/######/##31##/##1###/######/######",
            8,
            "several numbers",
            3,
            "f 1 1; r 1 4 2 4 3 3 3 4 4 1 4 2 4 3",
        ),
        ("######/##3#3#", 4, "total", 2, "f 0 3 1 3; r 0 0 1 0"),
        ("#1#/#2#/#2#/#2#/#2#/#1#", 4, "total", 3, "r 1 0 1 2"),
    ],
)
def test_one_count_tells_a_corner_a_shared_cell_and_a_chain(picture, mines, kind, numbers, command):
    advice = advice_for(picture, mines)
    assert kind_of(advice.deduction) == kind
    assert len(advice.deduction.numbers) == numbers
    assert advice.command == command
    assert advice.hint.why == advice.reason()


def test_marks_spare_the_coordinates_of_many_cells():
    advice = advice_for("######/######/##31##/##1###/######/######", 8)
    assert "so their other cells are safe" in advice.reason(are_marked=True)
    assert "(4, 3)" not in advice.reason(are_marked=True)
    assert "(4, 3)" in advice.reason()


def test_of_very_many_cells_the_total_names_the_nearest_and_counts_the_rest():
    advice = advice_for("/".join(["#" * 30] * 30), 0, near=(29, 29))
    assert len(advice.deduction.safe) == 20
    assert min(min(cell) for cell in advice.deduction.safe) == 25
    assert advice.reason().endswith("880 more follow in the same way.")


def test_a_count_gives_its_true_figures_even_if_it_names_only_the_nearest_mines():
    reason = advice_for("#1" + "#" * 31, 31).reason()
    assert "That leaves 30 for its 30 other cells" in reason
    assert reason.endswith("10 more follow in the same way.")


def test_a_hint_that_the_total_decides_searches_no_more_on_a_larger_board(monkeypatch):
    searches = Counter()
    complete = counts.CountSearch._complete

    def counted(self, *arguments):
        searches[side] += 1
        return complete(self, *arguments)

    monkeypatch.setattr(counts.CountSearch, "_complete", counted)
    for side in (10, 40):
        rows = ["#" * side, "#1" + "#" * (side - 2), *["#" * side] * (side - 2)]
        assert kind_of(advice_for("/".join(rows), 1).deduction) == "total"
    assert searches[10] == searches[40] > 0


def test_a_hint_is_a_plain_value():
    hint = best_move(Position.parse("###\n11#", mines=1))
    assert hint == Hint(hint.cell, hint.certain, hint.risk, hint.why)
    assert hint in {hint}
    assert json.loads(json.dumps(vars(hint)))["cell"] == list(hint.cell)


def test_findings_answer_the_same_in_any_order():
    position = Position.parse("1##1#", 2)
    questions = [Findings.odds, Findings.best_guess, lambda found: found.prove((0, 1), True)]
    alone = [ask(Findings(position)) for ask in questions]
    findings = Findings(position)
    assert [ask(findings) for ask in reversed(questions)] == alone[::-1]


def test_a_step_may_flag_a_mine_while_why_still_proves_the_cell():
    hint, command, *_ = advice_for("1#1##", 2)
    assert (command, hint.cell, hint.certain) == ("f 0 1", (0, 3), True)
    assert hint.why.endswith("already has its mine at (0, 1), so (0, 3) is safe.")


def test_a_mine_is_worth_flagging_even_if_no_cell_is_safe():
    hint, command, *_ = advice_for("1##1#", 2)
    assert (command, hint.certain, hint.risk) == ("f 0 1", False, 0.5)


def test_of_equally_simple_steps_the_nearest_is_told():
    assert advice_for(".####.", 1, near=(0, 0)).command == "r 0 1"
    assert advice_for(".####.", 1, near=(0, 5)).command == "r 0 4"


def test_a_long_proof_is_summed_up():
    why = advice_for("1#1." * 10 + "1#@#", 12).hint.why
    assert why.startswith("Earlier steps show that (0, 21), (0, 25),")
    assert why.endswith("The board has no mine left to find, so (0, 43) is safe.")


def test_a_flag_that_is_not_provable_is_never_leant_on():
    hint, command, *_ = advice_for("F1#", 1)
    assert (hint.certain, hint.risk, command) == (False, 0.5, "f 0 0; r 0 0")
    assert "Ignore what you flagged at (1, 0)" in advice_for("11#/F##", 1).reason()


def test_a_wrong_flag_is_pointed_out_and_comes_off_before_its_cell_is_revealed():
    advice = advice_for("F.##", 1)
    assert advice.reason().startswith("The flag at (0, 0) is wrong")
    assert advice.command == "f 0 0; r 0 0 0 2"
    assert advice.hint.cell == (0, 2)
    assert advice.hint.why.endswith("The flag at (0, 0) is wrong: that cell is provably safe.")


def test_a_hint_takes_off_a_wrong_flag_that_is_far_from_its_step():
    assert advice_for("#.##.F", 0).command == "f 0 5; r 0 0 0 2"


def test_a_flag_that_is_not_proved_makes_way_when_none_is_left():
    assert advice_for("1#FF#", 2).command == "f 0 2; f 0 1"


def test_a_flag_that_comes_off_a_safe_cell_is_free_for_a_mine_of_the_same_step():
    advice = advice_for("FFF#/F14#/####", 4)
    assert advice.command == "f 0 0 1 0 0 1; f 0 3 1 3 2 3; r 0 0 1 0 2 0"


def test_a_search_that_runs_out_of_budget_still_names_a_safe_cell(monkeypatch):
    monkeypatch.setattr(prover, "_STEPS", -(10**6))
    hint = advice_for("11##/####", 2).hint
    assert (hint.cell, hint.certain) == ((0, 2), True)
    assert "can be met together in 2 ways" in hint.why


def test_the_same_position_gives_the_same_hint():
    positions = [position for position, _ in played_positions(EASY, range(5))]
    hints = {position: best_move(position) for position in positions}
    Random(0).shuffle(positions)
    assert all(best_move(position) == hints[position] for position in positions)


@pytest.mark.parametrize(
    ("risk", "words"),
    [(1e-9, "under 0.1%"), (0.001, "0.1%"), (1 / 3, "33.3%"), (0.99999, "over 99.9%")],
)
def test_a_risk_never_reads_as_a_certainty(risk, words):
    assert percent(risk) == words
