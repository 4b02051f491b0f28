"""What one clue, or two, decide."""

from itertools import permutations

import pytest

from minesweeper import MEDIUM
from minesweeper.solver.clues.bulk import settle_in_bulk
from minesweeper.solver.clues.knowledge import Deductions
from minesweeper.solver.clues.spots import Spots, find_all
from minesweeper.solver.proofs.needs import Worksheet
from tests.solver.oracle import at_random, played_positions, scattered


def clues_of(position):
    sheet = Worksheet(Spots(position), position.mines)
    deductions = Deductions()
    for number in {number for cell in sheet.frontier() for number in sheet.numbers_at(cell)}:
        deductions.add(number, sheet.mines_needed(number), sheet.cells_of(number))
    return deductions


def test_pairs_of_clues_decide_what_neither_does_alone():
    deductions = Deductions()
    deductions.add(10, 2, {1, 2, 3})
    deductions.add(11, 1, {2, 3, 4})
    deductions.settle()
    assert set(deductions.touching) == {1, 2, 3, 4}
    deductions.compare()
    assert deductions.cells == {10: {2, 3}, 11: {2, 3}}
    assert deductions.needs == {10: 1, 11: 1}


@pytest.mark.parametrize("seed", range(30))
def test_comparing_leaves_nothing_that_one_or_two_clues_decide(seed):
    position, _ = scattered(8, 8, 14, at_random(0.5), seed)
    deductions = clues_of(position)
    deductions.compare()
    clues = [(need, deductions.cells[number]) for number, need in deductions.needs.items()]
    for need, cells in clues:
        assert 0 < need < len(cells)
    for (need, cells), (other_need, other_cells) in permutations(clues, 2):
        if cells != other_cells:
            assert need - other_need != len(cells - other_cells)


def test_settling_in_bulk_decides_just_what_settling_clue_by_clue_decides():
    for position, _ in played_positions(MEDIUM, range(3)):
        spots = Spots(position)
        one_by_one = clues_of(position)
        one_by_one.settle()
        in_bulk = settle_in_bulk(spots, rounds=99)
        needs = {number: in_bulk.needs[number] for number in find_all(in_bulk.is_clue, 1)}
        assert needs == one_by_one.needs
