"""Watches the moves of a line that a person typed, so that a win in the scores is a proof.

* On a board that needs no guess, a line with a guess in it is *held*: none of it is played.
  If the player insists, the guess is made, and the game counts as lost from that moment.
* On any board, a full set of flags that fits every number and does not win is a *probe*. The
  player has learnt that one flag is wrong, so that too counts as a lost game.
* A shortcut trusts the flags, so it stops while a number has too many.

Only what the player can see decides any of this, so being held tells nothing of the mines.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.moves import Action, Move, Step, cells_to_open
from minesweeper.referee.match import Forfeit, Match, Shortcut, flags_needed

if TYPE_CHECKING:
    from minesweeper.referee.review import Reviewer


class Guess(NamedTuple):
    """A cell that a move would open, or a flag that it would stake, though nothing proves it."""

    cell: Cell
    action: Action
    # A last flag is free if the flags contradict a number, since they plainly cannot win.
    is_free: bool = False


class Held(Exception):
    """Stops a line at a guess. ``Game.play`` then takes back the moves that came before it."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess


class Umpire:
    """Plays one line. With ``holds``, a guess raises ``Held``; without, it is made and paid for."""

    def __init__(self, match: Match, holds: bool) -> None:
        self._match = match
        self._game = match.game
        self._holds = holds
        self._reviewer: Reviewer | None = None
        self._has_swept = False
        # Whether a shortcut met a number with too many flags. The line ends there.
        self.has_stopped = False

    def play(self, moves: Iterable[Move | Shortcut]) -> Step:
        """Play moves and shortcuts as one step."""
        step = self._game.play(self._watched(self._spelt_out(moves)))
        # A sweep saves typing. That gives no edge on a board where the time goes on thought.
        if self._has_swept and not self._game.settings.takes_thought:
            self._match.forfeit(Forfeit.BEST_TIME, "you used 'sweep'")
        return step

    # Shortcuts

    def _spelt_out(self, moves: Iterable[Move | Shortcut]) -> Iterator[Move]:
        for move in moves:
            if isinstance(move, Shortcut):
                yield from self._while_no_number_has_too_many_flags(move)
            else:
                yield move
            if self.has_stopped:
                return

    def _while_no_number_has_too_many_flags(self, shortcut: Shortcut) -> Iterator[Move]:
        """A shortcut's moves. One of them may itself open a number that has too many flags."""
        board = self._game.board
        self.has_stopped = self._has_too_many_flags(near=None)
        if self.has_stopped:
            return
        for move in self._match.spell_out([shortcut]):
            if shortcut is Shortcut.SWEEP:
                self._has_swept = True
            seen = len(board.changes)
            yield move
            self.has_stopped = self._has_too_many_flags(near=Cells.join(board.changes[seen:]))
            if self.has_stopped:
                return

    def _has_too_many_flags(self, near: Cells | None) -> bool:
        board = self._game.board
        # With no wrong flag no number has too many, which spares the search.
        return board.has_wrong_flag and bool(board.overflagged(near))

    # Guesses and probes

    def _watched(self, moves: Iterable[Move]) -> Iterator[Move]:
        """Judge each move before it is made, and the flags after it.

        What a move costs is charged at once. It stands even if the line is later taken back, since
        the player can tell from the refusal that this move did not end the game.
        """
        game = self._game
        for move in moves:
            if game.needs_no_guess and game.board.open_cells:
                self._judge(move)
            were_staked = self._are_all_flags_staked()
            seen = len(game.board.changes)

            # If this move ends the game, nothing below is run.
            yield move

            if self._reviewer and move.action in (Action.REVEAL, Action.CHORD):
                self._reviewer.learn(Cells.join(game.board.changes[seen:]))
            if self._are_all_flags_staked() and not were_staked and self._flags_fit():
                self._match.count_as_lost("a full set of flags fitted every number, but was wrong")

    def _judge(self, move: Move) -> None:
        """Hold a move that is a guess, or else charge for it."""
        guess = self._guess_in(move)
        if guess is None:
            return
        if self._holds:
            raise Held(guess)
        if not guess.is_free:
            self._match.count_as_lost(f"you guessed at {guess.cell}")

    def _guess_in(self, move: Move) -> Guess | None:
        if self._is_last_flag(move):
            flags = [move.cell, *self._game.board.flagged_cells()]
            unproved = self._get_reviewer().unproved_flag(flags)
            if unproved is None:
                return None
            return Guess(unproved, move.action, is_free=not self._flags_fit(also=move.cell))

        if not cells_to_open(self._game.board, move):
            return None
        grades = self._get_reviewer().grade(move)
        for grade in grades:
            # A proved mine is a slip even when no safe cell is left, as under the rule "flag".
            if grade.verdict == "needless_guess" or (grade.exact and grade.risk == 1):
                return Guess(grade.cell, move.action)
        if any(grade.verdict != "safe" for grade in grades):
            # To hold the line after this would tell the player, for nothing, that the cell is safe.
            self._holds = False
            self._match.reasoned = False
        return None

    def _get_reviewer(self) -> "Reviewer":
        """The grader that 'review' uses. It brings in the solver, so it is made only if needed."""
        from minesweeper.referee.review import Reviewer

        if self._reviewer is None:
            self._reviewer = Reviewer(self._game)
        return self._reviewer

    def _is_last_flag(self, move: Move) -> bool:
        """Whether a move puts on the last flag, in a game that flags can win."""
        game = self._game
        puts_a_flag_on = move.action is Action.FLAG and game.board.can_open(*move.cell)
        return puts_a_flag_on and game.flags_left == 1 and game.settings.win != "clear"

    def _are_all_flags_staked(self) -> bool:
        """Whether every flag is on the board, where they would win if they were right."""
        game = self._game
        if game.flags_left > 0 or game.settings.win == "clear":
            return False
        return game.layout is not None and game.level.mines > 0

    def _flags_fit(self, also: Cell | None = None) -> bool:
        """Whether each number has just the flags that it needs, with one more put on ``also``."""
        board = copy(self._game.board)
        if also:
            board.toggle_flag(*also)
        if board.overflagged():
            return False
        return all(flags_needed(board, number) == 0 for number in board.frontier())
