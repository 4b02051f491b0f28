"""Grades the reveals of a finished game, each by what could be known when it was made."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from minesweeper.engine.cells import Cell, Cells, distance
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move, cells_to_open
from minesweeper.referee.advice import known_safe, starts_safely
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.bulk import PROVED_MINE
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.chances import STEPS, Chances, chances_near, compute_chances

# The work that a review may spend on whole positions, and as much again on single parts.
_REVIEW_STEPS = 10 * STEPS
# What it costs to set up a whole position for counting.
_STEPS_PER_FRONTIER_CELL = 10
_CELLS_PER_STEP = 100
# After a flood of more than this share of the board, reading it afresh is the quicker way.
_LARGE_FLOOD = 0.05


class Grade(NamedTuple):
    cell: Cell
    verdict: Literal["safe", "forced_guess", "needless_guess", "undecided"]
    risk: float = 0.0
    # False if the risks are estimates.
    exact: bool = True
    # For a needless guess, the nearest cell that was provably safe.
    missed: Cell | None = None
    # For a forced guess, the nearest of the cells with the least risk, and that risk.
    safest_cell: Cell | None = None
    safest: float | None = None


def grade_reveals(game: Game) -> list[Grade]:
    """A grade for each cell that the player chose. A chord chooses all that it opens directly."""
    reviewer = _Reviewer(Game.from_settings(game.settings, WITHOUT_CLOCK, game.deal))
    moves = [move for step in game.history for move in step.moves]
    return [grade for move in moves for grade in reviewer.play(move)]


class _Reviewer:
    """Plays a game again from its start, keeping up with what could be known."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._knowledge = Knowledge(game.position, known_safe(game))
        self._budget_for_parts = Budget(_REVIEW_STEPS)
        self._steps_for_positions = _REVIEW_STEPS

    def play(self, move: Move) -> Iterator[Grade]:
        """Grade the cells that a move chooses, and then make it."""
        game = self._game
        chosen = cells_to_open(game.board, move)
        for cell in chosen:
            yield Grade(cell, "safe") if starts_safely(game) else self._grade(cell, chosen)
        opened = game.play([move]).opened
        if not game.over:
            self._learn(opened)

    def _learn(self, opened: Cells) -> None:
        game = self._game
        if len(opened) > _LARGE_FLOOD * game.level.rows * game.level.cols:
            self._knowledge = Knowledge(game.position, known_safe(game))
            return
        for row, col, number in game.board.numbers(opened):
            self._knowledge.learn(self._knowledge.spots.spot((row, col)), number)

    def _grade(self, cell: Cell, chosen: list[Cell]) -> Grade:
        knowledge = self._knowledge
        spot = knowledge.spots.spot(cell)
        chances = self._reason_about(spot)
        if chances is None or spot in knowledge.safe:
            return Grade(cell, "safe")

        is_proved_mine = knowledge.states[spot] == PROVED_MINE
        risk = 1.0 if is_proved_mine else chances.risk(spot)
        exact = is_proved_mine or chances.exact
        # Unless all that is provable was found, this cell might have been provably safe too.
        if knowledge.safe and (chances.complete or is_proved_mine):
            # If it can be helped, do not name a cell that this very chord opened.
            safe = knowledge.spots.cells(knowledge.safe)
            missed = min(safe, key=lambda other: (other in chosen, distance(other, cell), other))
            return Grade(cell, "needless_guess", risk, exact, missed=missed)
        if not chances.complete:
            return Grade(cell, "undecided", risk, exact)
        safest_cell, safest = self._safest(cell, risk, chances)
        return Grade(cell, "forced_guess", risk, exact, safest_cell=safest_cell, safest=safest)

    def _reason_about(self, spot: Spot) -> Chances | None:
        """Try to prove a cell safe, the cheapest way first. Returns any chances that it took."""
        knowledge = self._knowledge
        knowledge.compare()
        if spot in knowledge.safe:
            return None
        chances = chances_near(knowledge, spot, self._budget_for_parts)
        knowledge.accept(chances.certain)
        if spot not in knowledge.safe:
            everywhere = self._chances_everywhere()
            if everywhere:
                knowledge.accept(everywhere.certain)
                return everywhere
        return chances

    def _chances_everywhere(self) -> Chances | None:
        """The chances for the whole position, unless the review has spent its work."""
        knowledge = self._knowledge
        self._steps_for_positions -= _STEPS_PER_FRONTIER_CELL * len(knowledge.touching)
        self._steps_for_positions -= len(knowledge.states) // _CELLS_PER_STEP
        if self._steps_for_positions < 0:
            return None
        # One tangled position must leave something for the others.
        allowed = min(STEPS, self._steps_for_positions // 3)
        budget = Budget(allowed)
        chances = compute_chances(knowledge, budget)
        self._steps_for_positions -= allowed - budget.steps
        return chances

    def _safest(self, cell: Cell, risk: float, chances: Chances) -> tuple[Cell, float]:
        """Of the cells with the least risk, the nearest to a guess; and that risk."""
        knowledge = self._knowledge
        spots = list(chances.risks)
        if chances.outside_risk < risk:
            spots += knowledge.outside()
        options = [(chances.risk(spot), knowledge.spots.cell(spot)) for spot in spots]
        options.append((risk, cell))
        least, safest = min(options, key=lambda each: (each[0], distance(each[1], cell)))
        return safest, least
