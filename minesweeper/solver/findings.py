"""All that the solver finds out about one position: its odds, guesses and proofs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minesweeper.engine.cells import Cell, distance
from minesweeper.engine.errors import check_type
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import FLAG
from minesweeper.solver.clues.bulk import (
    NOT_CLOSED,
    PROVED_MINE,
    PROVED_SAFE,
    UNDECIDED,
    Contradiction,
)
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import find_all
from minesweeper.solver.guesses.tactics import Guess, choose_guess, coins
from minesweeper.solver.odds.chances import Chances, compute_chances
from minesweeper.solver.proofs.conflicts import impossible
from minesweeper.solver.proofs.needs import Worksheet
from minesweeper.solver.proofs.prover import MOST_NUMBERS, Prover
from minesweeper.solver.proofs.step import Deduction


class Findings:
    """Which cells of a position are certain, and the risks of the rest. Ask in any order."""

    def __init__(self, position: Position, known_safe: Iterable[Cell] = ()) -> None:
        """``known_safe`` are closed cells that the player has been told are safe.

        Raises ``MinesweeperError`` if no layout fits the position.
        """
        check_type("a position, such as game.position,", position, Position)
        self.position = position
        self._known_safe = list(known_safe)
        try:
            self._knowledge = Knowledge(position, self._known_safe)
            self._chances = compute_chances(self._knowledge)
        except Contradiction:
            raise impossible(position) from None
        self._knowledge.accept(self._chances.certain)
        self.spots = self._knowledge.spots

    # What is certain

    @cached_property
    def safe(self) -> list[Cell]:
        """The closed cells that are certainly safe."""
        return self.spots.cells(self._knowledge.safe)

    @cached_property
    def mines(self) -> list[Cell]:
        """The closed cells that are certainly mines."""
        return self.spots.cells(find_all(self._knowledge.states, PROVED_MINE))

    @property
    def only_mines_are_closed(self) -> bool:
        return not self._knowledge.safe and self._knowledge.undecided == 0

    @cached_property
    def flags(self) -> set[Cell]:
        """The cells that the player has flagged, rightly or not."""
        return set(self.spots.cells(find_all(self.spots.text, ord(FLAG))))

    def wrong_flags(self) -> list[Cell]:
        """The flags on cells that are certainly safe, row by row."""
        return self._flags_on(PROVED_SAFE)

    def unproved_flags(self) -> list[Cell]:
        """The flags on cells that may be either, row by row."""
        return self._flags_on(UNDECIDED)

    def _flags_on(self, state: int) -> list[Cell]:
        flags = find_all(self.spots.text, ord(FLAG))
        return self.spots.cells(flag for flag in flags if self._knowledge.states[flag] == state)

    # Odds and guesses

    @property
    def exact(self) -> bool:
        """Whether the odds were counted, and not estimated."""
        return self._chances.exact

    def odds(self) -> dict[Cell, float]:
        """Each closed cell's chance of being a mine, row by row."""
        spots = self.spots
        # Every cell starts with the risk of one that touches no number. Most then get their own.
        closed = [spot for spot, state in enumerate(self._knowledge.states) if state != NOT_CLOSED]
        odds = dict.fromkeys(spots.cells(closed), self._chances.outside_risk)
        for spot, risk in self._chances.risks.items():
            odds[spots.cell(spot)] = risk
        for cell in self.safe:
            odds[cell] = 0.0
        for cell in self.mines:
            odds[cell] = 1.0
        return odds

    def best_guess(self) -> tuple[Guess, float]:
        """The cell to try in a position that has no safe one, and its risk."""
        chances = self._chances_for_tactics
        guess = choose_guess(self._knowledge, chances)
        return guess, chances.risk(guess.spot)

    def is_coin_toss(self, cell: Cell) -> bool:
        """Whether a cell is one of two that no number can ever tell apart."""
        spot = self.spots.spot(cell)
        return any(spot in coin for coin in coins(self._knowledge, self._chances_for_tactics))

    @cached_property
    def _chances_for_tactics(self) -> Chances:
        """The tactics need an exact count to be without the cells that it made certain."""
        if self._chances.certain and self._chances.exact:
            return compute_chances(self._knowledge)
        return self._chances

    # Proofs. A flag on a certain mine is taken as read.

    def next_step(self, near: Cell) -> Deduction | None:
        """The simplest deduction that can be told, and of those the nearest to a cell."""
        return self._prover(self._knowledge.states).next_step(near)

    def prove_any_safe(self, near: Cell) -> list[Deduction]:
        """A proof that some cell is safe. The search starts at the safe cell nearest to a cell."""
        nearest = min(self.safe, key=lambda cell: distance(cell, near))
        return self._prover(self._knowledge.states).prove_one_of(set(self.safe), nearest)

    def prove(self, cell: Cell, is_mine: bool) -> list[Deduction]:
        """A proof that a cell is a mine, or is safe, which the caller knows to be certain."""
        # On a tangled board one count may miss a cell that a review has found move by move.
        states = self._knowledge.states.copy()
        states[self.spots.spot(cell)] = PROVED_MINE if is_mine else PROVED_SAFE
        return self._prover(states).prove_one_of([cell], near=cell)

    def provable_cells(self, most_numbers: int) -> list[Cell]:
        """The cells that hints can prove one after another, with at most so many numbers a step."""
        return self._prover(self._knowledge.states, most_numbers).prove_all()

    def _prover(self, states: bytearray, most_numbers: int = MOST_NUMBERS) -> Prover:
        sheet = Worksheet(self.spots, self.position.mines)
        for flag in find_all(self.spots.text, ord(FLAG)):
            if states[flag] == PROVED_MINE:
                sheet.decide(flag, is_mine=True)
        for cell in self._known_safe:
            sheet.decide(self.spots.spot(cell), is_mine=False)
        return Prover(sheet, states, most_numbers)


@dataclass(frozen=True)
class Analysis:
    """What a position says about its closed cells.

    ``odds`` gives every closed cell's chance of being a mine. ``safe`` and ``mines`` are the cells
    that are certain. ``exact`` is False if the work budget ran out, so that some odds are
    estimates; the cells in ``safe`` and ``mines`` are certain even then.
    """

    odds: dict[Cell, float]
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    exact: bool

    def __repr__(self) -> str:
        kind = "exact" if self.exact else "estimated"
        certain = f"{len(self.safe)} safe, {len(self.mines)} mines"
        return f"<Analysis of {len(self.odds)} cells: {certain}, {kind}>"


def analyse(position: Position) -> Analysis:
    """Find each closed cell's chance of being a mine, over all the layouts that fit.

    Flags are not trusted.
    """
    return analysis_of(Findings(position))


def analysis_of(findings: Findings) -> Analysis:
    safe, mines = frozenset(findings.safe), frozenset(findings.mines)
    return Analysis(findings.odds(), safe, mines, findings.exact)
