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
from minesweeper.solver.wording import tell_step
from minesweeper.words import name_cells, percent
from tests.solver.oracle import (
    all_clues,
    at_random,
    cases,
    clue,
    forced,
    listed_odds,
    played_positions,
    scattered,
    small_positions,
)
from tests.solver.steps import NAME, Reader, cells_in, check_step, kind_of, without
from tests.support import cells_of, invoke, json_lines, refused, rows_of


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


def deep_steps(count):
    """Check the first step in small positions, with no single number to decide a cell."""
    for seed in range(count):
        position, _ = scattered(3, 5, 3 + seed % 5, at_random(0.35), seed)
        if all(0 < need < len(cells) for cells, need in all_clues(position.lines)):
            findings = Findings(position)
            if findings.safe:
                advice = advise(findings)
                check_step(position, advice, set())
                yield advice


def test_every_fact_follows_from_its_number_and_the_facts_above_it():
    kinds = Counter()
    for advice in deep_steps(2500):
        step = advice.deduction
        kinds[kind_of(step), bool(step.mines), bool(step.safe)] += 1
    for kind in ("two numbers", "several numbers", "total"):
        assert all(kinds[(kind, *ends)] for ends in ((True, False), (False, True), (True, True)))


def test_so_does_every_fact_of_a_count_that_touches_a_cell_twice():
    """Such a count is seldom the simplest, so this takes every one that the search can find."""
    seen = Counter()
    for seed in range(1500):
        position, _ = scattered(3, 5, 3 + seed % 5, at_random(0.4), seed)
        findings = Findings(position)
        search = findings._prover(findings._knowledge.states)._counts
        found = list(search.with_total(most_numbers=3))
        for cell in findings.safe[:1] + findings.mines[:1]:
            found += search.at_cell(findings.spots.spot(cell), most_numbers=4)
        for count in [count for count in found if count.counted_twice()][:4]:
            step = prover._by_count(count)
            if step.facts:
                decided = Reader(position, set(), tell_step(step)).decided
                assert decided == {cell: cell in step.mines for cell in step.cells}
                seen["total" if step.uses_total else "numbers"] += 1
                seen["chain"] += min(len(count.needing), len(count.holding)) > 1
    assert min(seen["total"], seen["numbers"]) > 150, seen
    assert seen["chain"] > 20


def test_a_step_is_true_and_the_simplest_whatever_is_flagged():
    random = Random(0)
    kinds = set()
    for seed in range(80):
        position, _ = scattered(4, 5, 5 + seed % 7, at_random(0.4), seed)
        stray_flags = [cell for cell in cells_of(position.lines, "#") if random.random() < 0.03]
        for advice in checked_steps(with_flags(position, stray_flags)):
            kinds.add((kind_of(advice.deduction), bool(advice.deduction.mines)))
    assert {("one number", True), ("one number", False)} <= kinds


@pytest.mark.parametrize("finds_counts", [True, False])
def test_what_regions_cannot_tell_is_told_by_what_if_or_else_by_cases(finds_counts, monkeypatch):
    if finds_counts:
        monkeypatch.setattr(prover, "facts_of", lambda count: [])
    else:
        monkeypatch.setattr(prover.Prover, "_smallest_counts", lambda self, cells: [])
    kinds = set()
    words = ""
    for advice in deep_steps(700):
        kinds.add(kind_of(advice.deduction))
        words += " ".join(advice.reason())
    assert {"what if", "cases" if finds_counts else "all layouts"} <= kinds
    assert ("With that" in words) == finds_counts


@pytest.mark.parametrize(("picture", "mines"), [("##1##1/#11##1", 3), ("##1#/2###/1#2#", 3)])
def test_a_cell_that_two_numbers_of_one_group_touch_is_told_truly(picture, mines):
    assert list(checked_steps(Position.parse(rows_of(picture), mines)))


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("--rows 8 --cols 8 --mines 15 --seed 37", "r 4 4"),
        ("--easy --logic deep --seed 19922002", "4 4\ns\nf 0 5;0 2 6 2;s\n7 1-3;s\nr 6 5;s"),
    ],
)
def test_such_a_cell_is_told_truly_in_a_game(options, lines):
    played = invoke("play", *options.split(), "--json", piped=f"{lines}\nshow\n")
    shown = json_lines(played.stdout)[-1]
    position = Position.parse(shown["board"], shown["mines"])
    advice = advise(Findings(position))
    assert len(advice.deduction.numbers) > 2
    check_step(position, advice, analyse(position).mines)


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
    assert hint.cell in cells_in(hint.why)
    advice = advise(Findings(position))
    if advice.deduction:
        check_step(position, advice, {cell for cell in odds if odds[cell] == 1})


def test_why_proves_its_cell_from_the_numbers_that_it_names_and_no_mine_twice():
    several_steps = 0
    for position, _ in played_positions(EASY, range(40), 3):
        hint = best_move(position)
        if not hint.certain or re.search("board|layouts|Earlier", hint.why):
            continue
        numbers = cells_in(" ".join(re.findall(NAME, hint.why)))
        assert forced([clue(position.lines, cell) for cell in numbers], hint.cell, is_mine=False)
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
            "The 1 at (0, 0) needs 1 mine among (1, 0) and (1, 1). That gives the 1 at (0, 1) "
            "the 1 mine that it needs, so (0, 2) and (1, 2) are safe.",
            "r 0 2 1 2",
        ),
        (
            "####/#14#/####",
            4,
            "A stands for (0, 1), (0, 2), (2, 1) and (2, 2). "
            "The 1 at (1, 1) needs 1 mine, so A has at most 1. "
            "The 4 at (1, 2) needs 4 mines, so there must be 1 in A and mines at (0, 3) to (2, 3). "
            "With 1 in A, the 1 at (1, 1) is complete, so (0, 0) to (2, 0) are safe.",
            "f 0 3 1 3 2 3; r 0 0 1 0 2 0",
        ),
        (
            "#1##1##",
            2,
            "A stands for (0, 0) and (0, 2). The 1 at (0, 1) needs 1 mine in A. "
            "B stands for (0, 3) and (0, 5). The 1 at (0, 4) needs 1 mine in B. "
            "A and B have 1 + 1 = 2, which takes every mine that the board has left, "
            "so (0, 6) is safe.",
            "r 0 6",
        ),
        ("#", 0, "The board has no mine left to find, so (0, 0) is safe.", "r 0 0"),
    ],
)
def test_a_step_reads_well(picture, mines, reason, command):
    advice = advice_for(picture, mines)
    assert " ".join(advice.reason()) == reason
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
    assert advice.hint.why == " ".join(advice.reason())


def test_a_board_spares_the_words_that_say_where_a_region_is():
    advice = advice_for("######/######/##31##/##1###/######/######", 8)
    assert advice.reason()[0].startswith("A stands for (1, 2)")
    assert "stands for" not in " ".join(advice.reason(are_marked=True))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([(0, 1), (0, 2)], "(0, 1) and (0, 2)"),
        ([(0, 1), (0, 2), (0, 3), (1, 1)], "(0, 1) to (0, 3) and (1, 1)"),
        ([(0, 3), (1, 3), (2, 3), (2, 0), (2, 1), (2, 2)], "(0, 3) to (2, 3) and (2, 0) to (2, 2)"),
    ],
)
def test_a_run_of_cells_is_named_as_a_range(cells, words):
    assert name_cells(cells) == words


def test_of_very_many_cells_the_total_names_the_nearest_and_counts_the_rest():
    advice = advice_for("/".join(["#" * 30] * 30), 0, near=(29, 29))
    assert len(advice.deduction.safe) == 20
    assert min(min(cell) for cell in advice.deduction.safe) == 25
    assert advice.reason()[-1].endswith("880 more follow in the same way.")


def test_a_count_gives_its_true_figures_even_if_it_names_only_the_nearest_mines():
    reason = " ".join(advice_for("#1" + "#" * 31, 31).reason())
    assert "there must be 1 in A and mines at its 30 other cells" in reason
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
    assert "Ignore what you flagged at (1, 0)" in advice_for("11#/F##", 1).reason()[0]


def test_a_wrong_flag_is_pointed_out_and_comes_off_before_its_cell_is_revealed():
    advice = advice_for("F.##", 1)
    assert advice.reason()[0].startswith("The flag at (0, 0) is wrong")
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
    assert hint.why.startswith("In every layout that fits the 1 at (0, 0) and the 1 at (0, 1), ")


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


def test_a_cell_that_only_a_count_of_cases_proves_is_not_provable_for_a_dealer():
    findings = Findings(Position.parse("#223#\n2####\n#4#53\n#####", mines=8))
    assert findings.safe or findings.mines
    assert findings.provable_cells(most_numbers=5) == []
