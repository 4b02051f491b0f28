"""Hints: each step is true, is the simplest, and reads well."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from minesweeper import EASY, Position, analyse, best_move
from minesweeper.solver.analysis import work_out
from minesweeper.solver.hints import advise
from minesweeper.solver.proofs import prover
from minesweeper.solver.proofs.cases import Cases
from minesweeper.solver.proofs.prover import numbers_of, uses_total
from minesweeper.solver.proofs.what_if import WhatIf
from minesweeper.solver.proofs.wording import percent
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
from tests.support import cells_of, refused, rows_of


def hint_for(picture, mines, near=(0, 0)):
    position = Position.parse(rows_of(picture), mines)
    return advise(position, *work_out(position), near)


def with_flags(position, flags):
    lines = [list(line) for line in position.lines]
    for row, col in flags:
        lines[row][col] = "F"
    return Position.parse(["".join(line) for line in lines], position.mines)


def kind_of(step):
    if isinstance(step, Cases):
        return "cases" if step.needs else "all layouts"
    if isinstance(step, WhatIf):
        return "what if"
    if uses_total(step):
        return "total"
    return {0: "one number", 1: "two numbers"}.get(len(step.parts), "several numbers")


def without(mines, clues):
    return [(cells - mines, need - len(cells & mines)) for cells, need in clues]


def check_step(position, step, provable_mines):
    """Check a step by brute force, from just the numbers it names, and the provable flags."""
    lines, deduction = position.lines, step.deduction
    if kind_of(deduction) == "all layouts":
        clues = all_clues(lines)
    else:
        named = re.findall(r"[Tt]he (?:\d|blank) at \((\d+), (\d+)\)", step.reason)
        named = {(int(row), int(col)) for row, col in named}
        assert named == set(numbers_of(deduction))
        clues = [clue(lines, cell) for cell in named]
    if re.search("[Tt]he board|the layouts", step.reason):
        mines_left = position.mines - len(cells_of(lines, "@"))
        clues.append((frozenset(cells_of(lines, "#F?")), mines_left))
    flags = set(cells_of(lines, "F")) & provable_mines
    clues = without(flags, clues)

    verb, *words = step.command.split("; ")[-1].split()
    typed = list(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))
    assert typed
    for cell in typed:
        assert cell not in flags
        assert forced(clues, cell, is_mine=verb == "f"), step.reason
    check_figures(position, step.reason, flags)
    if kind_of(deduction) == "what if":
        check_what_if(position, step.reason, flags)
    if kind_of(deduction) == "cases":
        assert f"in {len(list(cases(clues)))} way" in step.reason


def cells_in(text):
    return {(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", text)}


def check_figures(position, reason, flags):
    """What a sentence says that a number needs, and where, must be so."""
    for row, col, need in re.findall(r"at \((\d+), (\d+)\) (?:needs|the) (\d+)", reason):
        ((_, real_need),) = without(flags, [clue(position.lines, (int(row), int(col)))])
        assert real_need == int(need)

    for row, col, claim, shared in re.findall(
        r"The \d at \((\d+), (\d+)\) ((?:(?!The ).)*) among ([^.]*)", reason
    ):
        clues = without(flags, [clue(position.lines, (int(row), int(col)))])
        in_shared = [len(case & cells_in(shared)) for case in cases(clues)]
        bound = max(in_shared) if "at most" in claim else min(in_shared)
        assert bound == int(re.findall(r"\d+", claim)[-1])


def check_what_if(position, reason, flags):
    """Each sentence of a "what if" follows from one number and the sentences before it."""
    opening, chain = re.search(r"If (.*? were .*?), (.*)\. That cannot be", reason).groups()
    mines, safe = set(flags), set()
    (safe if opening.endswith("safe") else mines).update(cells_in(opening))
    for sentence in chain.split(". Then "):
        number, claim = sentence.split(" would ", 1)
        if number == "the board":
            cells, need = frozenset(cells_of(position.lines, "#F?")), position.mines
        else:
            cells, need = clue(position.lines, *cells_in(number))
        need, free = need - len(cells & mines), cells - mines - safe
        if claim.startswith("get"):
            assert need < 0
            assert claim.startswith(f"get {len(cells & mines - flags)} mines")
            assert cells_in(claim) <= cells & mines
        elif claim.startswith("have all its mines"):
            assert need == 0
            assert cells_in(claim) <= free
            safe |= cells_in(claim)
        else:
            assert re.match(rf"still need {need} mines? with {len(free) or 'no'} cell", claim)
            assert need == len(free) if ", and " in claim else need > len(free)
            assert cells_in(claim) <= free
            mines |= cells_in(claim)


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
    """Follow the hints, checking each, for as long as they flag mines. Yields their deductions."""
    analysis = analyse(position)
    while len(analysis.mines) < len(analysis.odds):
        step = best_move(position).step
        simplest = simplest_kind(position, analysis.mines)
        if step.deduction is None:
            assert simplest == "deep"
            return
        check_step(position, step, analysis.mines)
        kind = kind_of(step.deduction)
        assert simplest == (kind if kind in ("one number", "two numbers") else "deep")
        yield step.deduction
        if not step.deduction.is_mine:
            return
        position = with_flags(position, step.deduction.cells)


def test_every_kind_of_step_follows_from_what_it_names_and_is_the_simplest():
    kinds = Counter()
    random = Random(0)
    for seed in range(500):
        position, _ = scattered(4, 5, 5 + seed % 7, at_random(0.4), seed)
        stray_flags = [cell for cell in cells_of(position.lines, "#") if random.random() < 0.03]
        for step in checked_steps(with_flags(position, stray_flags)):
            kinds[kind_of(step), step.is_mine] += 1
    for kind in ("one number", "two numbers", "several numbers", "total", "what if"):
        assert kinds[kind, True]
        assert kinds[kind, False]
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
    if hint.step.deduction:
        check_step(position, hint.step, {cell for cell in odds if odds[cell] == 1})


def test_why_proves_its_cell_from_the_numbers_that_it_names_and_no_mine_twice():
    several_steps = 0
    for position, _ in played_positions(EASY, range(40), 3):
        hint = best_move(position)
        if not hint.certain or re.search("board|layouts|is long", hint.why):
            continue
        named = re.findall(r"[Tt]he (?:\d|blank) at \((\d+), (\d+)\)", hint.why)
        clues = [clue(position.lines, (int(row), int(col))) for row, col in named]
        assert forced(clues, hint.cell, is_mine=False)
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
            "###/121",
            2,
            "The 1 at (1, 2) needs 1 mine, so it allows at most 1 among (0, 1) and (0, 2). The 2 "
            "at (1, 1) needs 2 mines. That leaves 1 mine for its only other cell, so (0, 0) is a "
            "mine.",
            "f 0 0",
        ),
        (
            "####/#14#/####",
            4,
            "The 4 at (1, 2) needs 4 mines. Even if (0, 3), (1, 3) and (2, 3) are mines, it needs "
            "1 among (0, 1), (0, 2), (2, 1) and (2, 2). That also gives the 1 at (1, 1) the 1 mine "
            "that it needs, so (0, 0), (1, 0) and (2, 0) are safe.",
            "r 0 0 1 0 2 0",
        ),
        (
            "#1##1##",
            2,
            "The board has 2 mines left to find. The 1 at (0, 1) needs 1 mine and the 1 at (0, 4) "
            "needs 1 mine. They share no cell, so together they take 2 mines. That leaves none "
            "for any other cell, so (0, 6) is safe.",
            "r 0 6",
        ),
        ("#", 0, "The board has no mine left to find, so (0, 0) is safe.", "r 0 0"),
    ],
)
def test_a_step_reads_well(picture, mines, reason, command):
    step = hint_for(picture, mines).step
    assert step.reason == reason
    assert step.command == command


def test_a_step_may_flag_a_mine_while_why_still_proves_the_cell():
    hint = hint_for("1#1##", 2)
    assert (hint.step.command, hint.cell, hint.certain) == ("f 0 1", (0, 3), True)
    assert hint.why.endswith("already has its mine at (0, 1), so (0, 3) is safe.")


def test_a_mine_is_worth_flagging_even_if_no_cell_is_safe():
    hint = hint_for("1##1#", 2)
    assert (hint.step.command, hint.certain, hint.risk) == ("f 0 1", False, 0.5)


def test_of_equally_simple_steps_the_nearest_is_told():
    assert hint_for(".####.", 1, near=(0, 0)).step.command == "r 0 1"
    assert hint_for(".####.", 1, near=(0, 5)).step.command == "r 0 4"


def test_a_long_proof_is_summed_up():
    hint = hint_for("1#1." * 10 + "1#@#", 12)
    assert hint.why.startswith("The proof is long. Its first part shows that (0, 21), (0, 25),")
    assert hint.why.endswith("The board has no mine left to find, so (0, 43) is safe.")


def test_a_flag_that_is_not_provable_is_never_leant_on():
    hint = hint_for("F1#", 1)
    assert (hint.certain, hint.risk, hint.step.command) == (False, 0.5, "f 0 0; r 0 0")
    assert "Ignore what you flagged at (1, 0)" in hint_for("11#/F##", 1).step.reason


def test_a_wrong_flag_is_pointed_out_and_comes_off_before_its_cell_is_revealed():
    hint = hint_for("F.##", 1)
    assert hint.step.reason.startswith("The flag at (0, 0) is wrong")
    assert hint.step.command == "f 0 0; r 0 0 0 2"
    assert hint.cell == (0, 2)
    assert hint.why.endswith("The flag at (0, 0) is wrong: that cell is provably safe.")


def test_a_flag_that_is_not_proved_makes_way_when_none_is_left():
    assert hint_for("1#FF#", 2).step.command == "f 0 2; f 0 1"


def test_a_search_that_runs_out_of_budget_still_names_a_safe_cell(monkeypatch):
    monkeypatch.setattr(prover, "_STEPS", -(10**6))
    hint = hint_for("11##/####", 2)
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
