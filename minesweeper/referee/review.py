"""Grades the reveals of a finished game, each by what could be known when it was made."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move, Step, cells_chosen
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import NUMBERS
from minesweeper.referee.advice import known_safe, starts_safely
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.solver.analysis import summarise, work_out
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.bulk import PROVED_MINE
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.hints import best_move
from minesweeper.solver.odds.chances import STEPS, Chances, chances_near, compute_chances

_REVIEW_STEPS = (
    10 * STEPS
)  # for the whole positions of a game together, and as many for single parts


class Grade(NamedTuple):
    cell: Cell
    verdict: Literal["safe", "forced_guess", "needless_guess", "undecided"]
    risk: float = 0.0
    exact: bool = True  # False if the risk is an estimate
    fatal: bool = False
    missed: Cell | None = None  # a cell that was provably safe
    why: str = ""  # more on the guess that lost: as a rule, the proof of the missed cell
    opened_first: Sequence[Cell] = ()  # cells of the same line, if the proof needs what they showed


def grade_reveals(game: Game) -> list[Grade]:
    """A grade for each cell that the player chose to open; a chord chooses all that it opens directly."""
    reviewer = _Reviewer(Game.from_settings(game.settings, WITHOUT_CLOCK, game.deal))
    return [grade for step in game.history for grade in reviewer.play(step)]


class _Reviewer:
    """Plays the game again, keeping up with what could be known."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._knowledge = Knowledge(self._game.position, known_safe(game))
        self._near_budget, self._steps = Budget(_REVIEW_STEPS), _REVIEW_STEPS

    def play(self, step: Step) -> Iterator[Grade]:
        game, level = self._game, self._game.level
        played_before, earlier = len(game.history), list[Cell]()
        for move in step.moves:
            chosen = cells_chosen(game.board, move)
            for cell in chosen:
                grade = (
                    Grade(cell, "safe")
                    if starts_safely(self._game)
                    else self._grade(cell, chosen, move)
                )
                if grade.fatal and earlier and not self._was_plain(grade, played_before):
                    grade = grade._replace(opened_first=tuple(earlier))
                yield grade
            earlier += chosen
            opened = game.play([move]).opened
            if game.over:
                return
            if (
                len(opened) > level.rows * level.cols // 20
            ):  # reading the board afresh is then quicker
                self._knowledge = Knowledge(game.position, known_safe(self._game))
            else:
                for other in opened:
                    self._knowledge.learn(
                        self._knowledge.spots.spot(other), NUMBERS[game.board.symbol(*other)]
                    )

    def _grade(self, cell: Cell, chosen: list[Cell], move: Move) -> Grade:
        """Reason the cheapest way first: by one or two numbers, by the cell's own part, then by all."""
        knowledge = self._knowledge
        spot = knowledge.spots.spot(cell)
        knowledge.compare()
        if spot not in knowledge.safe:
            chances = chances_near(knowledge, spot, self._near_budget)
            knowledge.accept(chances.certain)
        if spot not in knowledge.safe and (everywhere := self._all_chances()):
            chances = everywhere
            knowledge.accept(chances.certain)
        if spot in knowledge.safe:
            return Grade(cell, "safe")

        layout = self._game.layout or (self._game.deal and self._game.deal.layout)
        fatal = layout is not None and layout.lines[cell[0]][cell[1]] == "*"
        proved_mine = knowledge.states[spot] == PROVED_MINE
        risk, exact = (1.0, True) if proved_mine else (chances.risk(spot), chances.exact)
        if not (chances.complete or (proved_mine and knowledge.safe)):
            return Grade(cell, "undecided", risk, exact, fatal)
        if not knowledge.safe:
            return Grade(cell, "forced_guess", risk, exact, fatal)
        safe = knowledge.spots.cells(islice(reversed(knowledge.safe), len(chosen) + 1))
        missed, why = (
            min(safe, key=chosen.__contains__),
            "",
        )  # if it can be, not one that this chord opened
        if fatal and move.action is Action.CHORD:
            why = "A wrong flag made the chord open a mine."
        elif fatal and (start := known_safe(self._game)):
            missed, why = start[0], "The board was made to start there."
        elif fatal:
            unflagged = Position.parse(str(self._game).replace("F", "#"), self._game.level.mines)
            if (hint := best_move(unflagged)).certain:
                missed, why = hint.cell, hint.why
        return Grade(cell, "needless_guess", risk, exact, fatal, missed, why)

    def _all_chances(self) -> Chances | None:
        knowledge = self._knowledge
        self._steps -= 10 * len(knowledge.touching) + len(knowledge.states) // 100
        if self._steps < 0:
            return None
        allowed = min(STEPS, self._steps // 3)
        budget = Budget(allowed)
        chances = compute_chances(knowledge, budget)
        self._steps -= allowed - budget.steps
        return chances

    def _was_plain(self, grade: Grade, played_before: int) -> bool:
        """Whether all that a grade holds against the player could be seen before their line was typed."""
        before = self._game.copy()
        while len(before.history) > played_before:
            before.undo()
        analysis = summarise(*work_out(before.position, known_safe(before)))
        return (grade.risk < 1 or grade.cell in analysis.mines) and grade.missed in (
            None,
            *analysis.safe,
        )
