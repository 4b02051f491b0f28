"""Grades reveals, each by what could be known when it was made."""

from typing import Literal, NamedTuple

from minesweeper.engine.cells import Cell, Cells, distance
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move, cells_to_open
from minesweeper.referee.advice import any_reveal_is_safe, known_safe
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
    """The verdict on one revealed cell, and its risk at the time."""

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
    replay = Game.from_settings(game.settings, WITHOUT_CLOCK, game.deal)
    reviewer = Reviewer(replay)
    grades = []
    for step in game.history:
        for move in step.moves:
            grades += reviewer.grade(move)
            opened = replay.play([move]).opened
            if not replay.over:
                reviewer.learn(opened)
    return grades


def was_last_move_forced(game: Game) -> bool:
    """Whether a game's last move was a forced guess, on a cell that might have been safe."""
    *earlier_moves, last_move = game.history[-1].moves
    before = game.copy()
    before.undo()
    before.play(earlier_moves)
    grades = Reviewer(before).grade(last_move)
    return all(grade.verdict == "forced_guess" and grade.risk < 1 for grade in grades)


class Reviewer:
    """Grades a game's next move. It must ``learn`` of the cells that each move opens."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._knowledge = Knowledge(game.position, known_safe(game))
        self._budget_for_parts = Budget(_REVIEW_STEPS)
        self._steps_for_positions = _REVIEW_STEPS

    def grade(self, move: Move) -> list[Grade]:
        """Grade the cells that a move chooses, before it is made."""
        chosen = cells_to_open(self._game.board, move)
        if any_reveal_is_safe(self._game):
            return [Grade(cell, "safe") for cell in chosen]
        return [self._grade(cell, chosen) for cell in chosen]

    def unproved_flag(self, flags: list[Cell]) -> Cell | None:
        """The first of these cells of which it is sure that nothing proves it a mine."""
        knowledge = self._knowledge

        def unproved() -> list[Cell]:
            states = knowledge.states
            return [cell for cell in flags if states[knowledge.spots.spot(cell)] != PROVED_MINE]

        knowledge.compare()
        if not unproved():
            return None
        chances = self._chances_everywhere()
        # A count that is not complete may have missed a proof.
        if chances is None or not chances.complete:
            return None
        knowledge.accept(chances.certain)
        return next(iter(unproved()), None)

    def learn(self, opened: Cells) -> None:
        """Bring the knowledge up to date with the cells that a move has opened."""
        game = self._game
        if len(opened) > _LARGE_FLOOD * game.level.rows * game.level.cols:
            self._knowledge = Knowledge(game.position, known_safe(game))
            return
        for row, col, number in game.board.numbers(opened):
            spot = self._knowledge.spots.spot((row, col))
            self._knowledge.learn(spot, number)

    def _grade(self, cell: Cell, chosen: list[Cell]) -> Grade:
        """Grade the reveal of a cell. ``chosen`` are all the cells that the same move reveals."""
        knowledge = self._knowledge
        spot = knowledge.spots.spot(cell)

        # Comparing pairs of numbers is cheap, and often proves the cell safe.
        knowledge.compare()
        if spot in knowledge.safe:
            return Grade(cell, "safe")

        # Counting costs more, but may add the cell to those that are proved safe.
        chances = self._count_for(spot)
        if spot in knowledge.safe:
            return Grade(cell, "safe")
        return self._grade_guess(cell, chosen, chances)

    def _grade_guess(self, cell: Cell, chosen: list[Cell], chances: Chances) -> Grade:
        """Grade the reveal of a cell that was not proved safe, by whether another one was.

        ``chosen`` are all the cells that the same move reveals.
        """
        knowledge = self._knowledge
        spot = knowledge.spots.spot(cell)
        is_proved_mine = knowledge.states[spot] == PROVED_MINE
        risk = 1.0 if is_proved_mine else chances.risk(spot)
        exact = is_proved_mine or chances.exact

        # A count that is not complete may have missed a proof that this cell, or another, was safe.
        surely_a_guess = chances.complete or is_proved_mine
        surely_no_safe_cell = chances.complete and not knowledge.safe
        if surely_a_guess and knowledge.safe:
            missed = self._nearest_safe(cell, avoiding=chosen)
            return Grade(cell, "needless_guess", risk, exact, missed=missed)
        if surely_no_safe_cell:
            safest_cell, least_risk = self._safest(cell, risk, chances)
            return Grade(
                cell, "forced_guess", risk, exact, safest_cell=safest_cell, safest=least_risk
            )
        return Grade(cell, "undecided", risk, exact)

    def _nearest_safe(self, cell: Cell, avoiding: list[Cell]) -> Cell:
        """The proved safe cell that is nearest to a cell: if possible, one not in ``avoiding``."""
        safe = self._knowledge.spots.cells(self._knowledge.safe)
        preferred = [other for other in safe if other not in avoiding]
        return min(preferred or safe, key=lambda other: (distance(other, cell), other))

    def _count_for(self, spot: Spot) -> Chances:
        """Count the chances that bear on a cell, and add what is certain to the knowledge.

        The cell's own part is counted first. If that does not prove the cell safe, the whole
        position is counted too, as long as the review has work left to spend.
        """
        knowledge = self._knowledge
        in_part = chances_near(knowledge, spot, self._budget_for_parts)
        knowledge.accept(in_part.certain)
        if spot in knowledge.safe:
            return in_part

        everywhere = self._chances_everywhere()
        if everywhere is None:
            return in_part
        knowledge.accept(everywhere.certain)
        return everywhere

    def _chances_everywhere(self) -> Chances | None:
        """The chances for the whole position, or None if the review has no work left to spend."""
        knowledge = self._knowledge
        # Setting a position up has a cost of its own, which is paid first.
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

    def _safest(self, guess: Cell, risk: float, chances: Chances) -> tuple[Cell, float]:
        """The safest cell that could have been tried for a guess of this ``risk``, and its risk.

        Of equally safe cells it is the nearest to the guess, which may be the guess itself.
        """
        knowledge = self._knowledge
        candidates = list(chances.risks)
        # The outside cells can be very many, so they are listed only if they beat the guess.
        if chances.outside_risk < risk:
            candidates += knowledge.outside()
        risks = {knowledge.spots.cell(spot): chances.risk(spot) for spot in candidates}
        risks[guess] = risk

        least_risk = min(risks.values())
        safest_cells = [cell for cell in risks if risks[cell] == least_risk]
        return min(safest_cells, key=lambda cell: distance(cell, guess)), least_risk
