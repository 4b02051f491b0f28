"""What one clue, or two, decide."""

from itertools import permutations

import pytest

from minesweeper import MEDIUM
from minesweeper.solver.clues.bulk import settle_in_bulk
from minesweeper.solver.clues.knowledge import Clue, Deductions, raw_clues
from minesweeper.solver.clues.spots import Spots, find_all
from tests.solver.oracle import at_random, played_positions, scattered


def test_pairs_of_clues_decide_what_neither_does_alone():
    deductions = Deductions({10: Clue(2, frozenset({1, 2, 3})), 11: Clue(1, frozenset({2, 3, 4}))})
    deductions.settle()
    assert set(deductions.touching) == {1, 2, 3, 4}
    deductions.compare()
    assert deductions.cells == {10: {2, 3}, 11: {2, 3}}
    assert deductions.needs == {10: 1, 11: 1}


@pytest.mark.parametrize("seed", range(30))
def test_comparing_leaves_nothing_that_one_or_two_clues_decide(seed):
    position, _ = scattered(8, 8, 14, at_random(0.5), seed)
    deductions = Deductions(raw_clues(Spots(position)))
    deductions.compare()
    clues = [Clue(need, deductions.cells[number]) for number, need in deductions.needs.items()]
    for clue in clues:
        assert 0 < clue.need < len(clue.cells)
    for one, other in permutations(clues, 2):
        if one.cells != other.cells:
            assert one.need - other.need != len(one.cells - other.cells)


def test_settling_in_bulk_decides_just_what_settling_clue_by_clue_decides():
    for position, _ in played_positions(MEDIUM, range(3)):
        spots = Spots(position)
        one_by_one = Deductions(raw_clues(spots))
        one_by_one.settle()
        in_bulk = settle_in_bulk(spots, rounds=99)
        needs = {number: in_bulk.needs[number] for number in find_all(in_bulk.is_clue, 1)}
        assert needs == one_by_one.needs
