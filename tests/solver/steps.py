"""Checks each sentence of a hint by brute force, from nothing but its words and the position.

A claim is held as a truth table: an integer with a bit for each way to fill the closed cells.
"""

import re
from functools import cache

from minesweeper.solver.proofs.step import Cases
from minesweeper.solver.proofs.what_if import WhatIf
from tests.solver.oracle import NUMBER_SYMBOLS, clue
from tests.support import cells_of

CELL = r"\(\d+, \d+\)"
CELLS = rf"{CELL}(?:(?:, | and | to ){CELL})*"
NAME = rf"[Tt]he (?:\d|blank) at {CELL}|[Tt]he board"


def kind_of(step):
    if isinstance(step.reason, Cases):
        return "cases" if step.reason.needs else "all layouts"
    if isinstance(step.reason, WhatIf):
        return "what if"
    if step.uses_total:
        return "total"
    return {1: "one number", 2: "two numbers"}.get(len(step.numbers), "several numbers")


def without(mines, clues):
    return [(cells - mines, need - len(cells & mines)) for cells, need in clues]


def cells_in(text):
    """The cells that some words name, one by one or as ranges."""
    cells = set()
    for run in re.findall(rf"{CELL}(?: to {CELL})?", text):
        top, left, *_ = numbers = [int(number) for number in re.findall(r"\d+", run)]
        bottom, right = numbers[-2:]
        cells |= {(row, col) for row in range(top, bottom + 1) for col in range(left, right + 1)}
    return cells


def cells_typed(command, flagged):
    """Whether each cell that a command flags or reveals is taken for a mine."""
    is_mine = {}
    for move in command.split("; "):
        verb, *words = move.split()
        for cell in zip(map(int, words[::2]), map(int, words[1::2]), strict=True):
            takes_a_flag_off = verb == "f" and cell in flagged
            if not takes_a_flag_off:
                is_mine[cell] = verb == "f"
    return is_mine


@cache
def columns(size):
    """For each of so many cells, the ways in which it is a mine."""
    if size == 0:
        return []
    half = 2 ** (size - 1)
    return [*(table | table << half for table in columns(size - 1)), (2**half - 1) << half]


class Reader:
    """Reads a step's sentences in order, and takes nothing for granted but the proved flags."""

    def __init__(self, position, flags, sentences):
        self.position = position
        self.flags = flags
        words = " ".join(sentences)
        clues = [self.clue_of(name) for name in re.findall(NAME, words)]
        if "the numbers and the total" in words:
            clues = [self.clue_of("the board")]
        cells = sorted({cell for cells, _ in clues for cell in cells})
        self.is_mine = dict(zip(cells, columns(len(cells)), strict=True))
        self.all_ways = 2**2 ** len(cells) - 1
        # The ways that agree with every claim so far.
        self.ways = self.all_ways
        self.regions = {}
        self.decided = {}
        self.supposed = None
        for sentence in sentences:
            self.read(sentence)

    def clue_of(self, name):
        lines = self.position.lines
        if name.endswith("board"):
            mines = self.position.mines - len(cells_of(lines, "@"))
            whole = frozenset(cells_of(lines, "#F?")), mines
        else:
            ((row, col),) = cells_in(name)
            assert name.split()[1].replace("blank", ".") == lines[row][col]
            whole = clue(lines, (row, col))
        return without(self.flags, [whole])[0]

    def hold(self, cells, least, most=None):
        """The ways in which some cells hold so many mines, or from ``least`` to ``most``."""
        by_count = [self.all_ways]
        for cell in cells:
            mine = self.is_mine[cell]
            pairs = zip([*by_count, 0], [0, *by_count], strict=True)
            by_count = [same & ~mine | fewer & mine for same, fewer in pairs]
        return sum(by_count[least : (least if most is None else most) + 1])

    def read(self, sentence):
        if found := re.fullmatch(r"([A-Z]) stands for (.*)", sentence):
            cells = cells_in(found[2])
            assert found[1] != "F"
            assert all(cells.isdisjoint(other) for other in self.regions.values())
            self.regions[found[1]] = cells
        elif sentence.startswith("Suppose"):
            self.supposed = dict.fromkeys(cells_in(sentence), "mine" in sentence)
            self.ways = self.hold(cells_in(sentence), int("mine" in sentence))
            self.opposite = {cell: not is_mine for cell, is_mine in self.supposed.items()}
        elif sentence.startswith("That cannot be"):
            assert self.ways == 0
            assert dict(self.results(sentence)) == self.opposite
            self.decided = self.opposite
        elif not re.match("The flags? at|Ignore what|Too few flags", sentence):
            self.read_fact(sentence)

    def read_fact(self, sentence):
        names = re.findall(NAME, sentence)
        if "the numbers and the total" in sentence:
            numbers = cells_of(self.position.lines, NUMBER_SYMBOLS)
            clues = [clue(self.position.lines, cell) for cell in numbers]
            clues = [*without(self.flags, clues), self.clue_of("the board")]
        else:
            clues = [self.clue_of(name) for name in names]
        if not sentence.startswith("In every layout"):
            (self.last_clue,) = clues
            self.check_figures(sentence, *self.last_clue)

        given = self.ways
        for cells, need in clues:
            given &= self.hold(cells, need)
        claims = list(self.claims(re.sub(NAME, "it", sentence)))
        assert claims or not given, sentence
        for claim in claims:
            assert not given & ~claim, sentence
            self.ways &= claim
        if not given:
            self.ways = 0

    def check_figures(self, sentence, cells, need):
        """What a sentence says that a number needs, and of the cells that it has, is so."""
        for figure in re.findall(r"(?:needs(?: only)?|board has|it the) (\d+)", sentence):
            assert int(figure) == need, sentence
        for figure in re.findall(r"has just (\d+) cell", sentence):
            assert int(figure) == len(cells), sentence
        if found := re.search(r"((?:[A-J], )*[A-J] and [A-J]) have (.*) = (\d+)", sentence):
            assert sum(map(int, found[2].split(" + "))) == int(found[3]) == need
        if "all in" in sentence:
            assert cells == set().union(*map(self.regions.get, re.findall(r"in ([A-J])", sentence)))
        if found := re.search(rf"already has its mines? at ({CELLS})", sentence):
            assert cells_in(found[1]) <= self.flags | set(cells_of(self.position.lines, "@"))
        if found := re.search(r"still need (\d+) mines? with (\w+) cell", sentence):
            free = cells - self.supposed.keys()
            need -= sum(self.supposed[cell] for cell in cells - free)
            if sentence.startswith("With that"):
                inner_cells, inner_need = self.inner
                free, need = free - inner_cells, need - inner_need
            assert found.groups() == (str(need), str(len(free) or "no")), sentence

    def claims(self, sentence):
        """Yield the truth table of each thing that a sentence claims."""
        regions = self.regions
        for letter, side, mines in re.findall(r"([A-J]) has at (most|least) (\d+)", sentence):
            least, most = (0, int(mines)) if side == "most" else (int(mines), 8)
            yield self.hold(regions[letter], least, most)
        for mines, letter in re.findall(r"(\d+) from ([A-J])", sentence):
            yield self.hold(regions[letter], 0, int(mines))
        for mines, letter in re.findall(r"(\d+)(?: more)?(?: mines?)? in ([A-J])", sentence):
            most = 8 if "and has at least" in sentence else None
            yield self.hold(regions[letter], int(mines), most)
        if found := re.search(r"((?:[A-J], )*[A-J] and [A-J]) have (.*) = ", sentence):
            letters = re.findall("[A-J]", found[1])
            for letter, mines in zip(letters, found[2].split(" + "), strict=True):
                yield self.hold(regions[letter], int(mines))
        for mines, cells in re.findall(rf"(\d+)(?: more)?(?: mines?)? among ({CELLS})", sentence):
            self.inner = cells_in(cells), int(mines)
            yield self.hold(*self.inner)
        if found := re.search(rf"would get (\d+) mines?, at ({CELLS})", sentence):
            assert int(found[1]) == len(cells_in(found[2]))
            assert all(self.supposed[cell] for cell in cells_in(found[2]))
        if re.search("^That (gives|takes)|is complete", sentence):
            # The facts below may rely on this number being met.
            yield self.hold(*self.last_clue)
        for cell, is_mine in self.results(sentence):
            (self.decided if self.supposed is None else self.supposed)[cell] = is_mine
            yield self.hold([cell], int(is_mine))

    def results(self, sentence):
        """Yield each cell that a sentence calls a mine or safe, and whether it is a mine."""
        sentence = re.sub(rf"(already has its mines? at|would get .* at) {CELLS}", "", sentence)
        for cells, what in re.findall(
            rf"({CELLS}) (?:is|are|would be) (safe|a mine|mines)", sentence
        ):
            yield from ((cell, what != "safe") for cell in cells_in(cells))
        for cells in re.findall(rf"mines? at ({CELLS})", sentence):
            yield from ((cell, True) for cell in cells_in(cells))


def check_step(position, advice, provable_mines):
    """Each sentence follows from the number that it names and those above, and so does the move."""
    flagged = set(cells_of(position.lines, "F"))
    reader = Reader(position, flagged & provable_mines, advice.reason())
    assert reader.decided == cells_typed(advice.command, flagged) != {}
    letters = {cell: letter for letter, cells in reader.regions.items() for cell in cells}
    assert letters == advice.deduction.letters
