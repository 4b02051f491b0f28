"""Grades the reveals of a finished game, each by what could be known when it was made."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from minesweeper.engine import CHORD, NUMBERS, Action, Cell, Move, Position, cells_chosen
from minesweeper.referee.advice import starts_safely
from minesweeper.referee.match import Match
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.bulk import PROVED_MINE
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.hints import best_move
from minesweeper.solver.odds.chances import STEPS, Chances, compute_chances
from minesweeper.solver.odds.estimates import uncertain

_REVIEW_STEPS = 10 * STEPS  # for all the guesses of a game together


class Grade(NamedTuple):
    cell: Cell
    verdict: Literal["safe", "forced_guess", "needless_guess"]
    risk: float = 0.0
    exact: bool = True
    fatal: bool = False
    missed: Cell | None = None  # a cell that was provably safe
    why: str = ""  # more on the guess that lost: as a rule, the proof of the missed cell


def grade_reveals(match: Match) -> list[Grade]:
    """A grade for each cell that the player chose to open; a chord chooses all that it opens directly."""
    reviewer = _Reviewer(match)
    return [grade for step in match.game.history for move in step.moves for grade in reviewer.play(move)]


class _Reviewer:
    """Plays the game again, keeping up with what could be known."""

    def __init__(self, played: Match) -> None:
        self._match = played.rewound()
        self._game = self._match.game
        self._knowledge = Knowledge(self._game.position)
        self._steps = _REVIEW_STEPS

    def play(self, move: Move) -> Iterator[Grade]:
        game, level = self._game, self._game.level
        all_chosen = cells_chosen(game.board, move)
        for chosen in all_chosen:
            yield (
                Grade(chosen, "safe")
                if starts_safely(self._match)
                else self._grade(chosen, all_chosen, move.action)
            )
        opened = game.play([move]).opened
        if game.over:
            return
        if len(opened) > level.rows * level.cols // 20:  # reading the board afresh is then quicker
            self._knowledge = Knowledge(game.position)
        else:
            for other in opened:
                self._knowledge.learn(self._knowledge.spots.spot(other), NUMBERS[game.board.symbol(*other)])

    def _grade(self, cell: Cell, all_chosen: list[Cell], action: Action) -> Grade:
        knowledge = self._knowledge
        spot = knowledge.spots.spot(cell)
        knowledge.compare()
        if spot in knowledge.safe:
            return Grade(cell, "safe")
        chances = self._weigh()
        knowledge.accept(chances.certain)
        if spot in knowledge.safe:
            return Grade(cell, "safe")
        risk = 1.0 if knowledge.states[spot] == PROVED_MINE else chances.risk(spot)
        fatal = self._is_mine(cell)
        if not knowledge.safe:
            return Grade(cell, "forced_guess", risk, chances.exact, fatal)
        safe = knowledge.spots.cells(islice(reversed(knowledge.safe), len(all_chosen) + 1))
        missed = min(safe, key=all_chosen.__contains__)  # if it can be, not one that this chord opened
        why = ""
        if fatal and action is CHORD:
            why = "A wrong flag made the chord open a mine."
        elif fatal:
            unflagged = Position.parse(str(self._game).replace("F", "#"), self._game.level.mines)
            if (hint := best_move(unflagged)).certain:
                missed, why = hint.cell, hint.why
        return Grade(cell, "needless_guess", risk, chances.exact, fatal, missed, why)

    def _weigh(self) -> Chances:
        knowledge = self._knowledge
        self._steps -= 10 * len(knowledge.touching) + len(knowledge.states) // 100
        if self._steps < 0:
            return Chances([], outside_risk=uncertain(knowledge.mines_left / max(knowledge.undecided, 1)))
        allowed = min(STEPS, self._steps // 3)
        budget = Budget(allowed)
        chances = compute_chances(knowledge, budget)
        self._steps -= allowed - budget.steps
        return chances

    def _is_mine(self, cell: Cell) -> bool:
        layout = self._game.layout or (self._game.last_deal and self._game.last_deal.layout)
        return layout is not None and layout.lines[cell[0]][cell[1]] == "*"
