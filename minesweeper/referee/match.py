"""A match: a game as a player plays it, with the shortcuts ``s`` and ``c``, ranked or not."""

import os
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from enum import Enum, auto

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.dealing import fresh_seed
from minesweeper.engine.game import Equipment, Game
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.settings import SEED_DIGITS, Settings


class Shortcut(Enum):
    # Chord every number that has its flags, until nothing more opens.
    CHORD_ALL = auto()
    # The same, and also flag what a single number forces.
    SWEEP = auto()


def follow_changes(
    game: Game, shortcut: Shortcut, changes_seen: dict[Shortcut, int]
) -> Iterator[Move]:
    """Yield a shortcut's moves, for the numbers beside the cells that have changed.

    Each move must be played before the next is taken: it changes the board, which may call for
    more. ``changes_seen`` says how many entries of ``board.changes`` each shortcut has dealt with,
    and is kept up to date.
    """
    board = game.board
    seen = changes_seen.get(shortcut, 0)
    ran_out_of_flags = False
    while seen < len(board.changes):
        changed = Cells.join(board.changes[seen:])
        seen = len(board.changes)
        for number in board.frontier(near=changed):
            needed = flags_needed(board, number)
            closed = board.closed_around(*number)
            all_safe = needed == 0
            all_mines = needed == len(closed)
            # An earlier move of this loop may have left the number no closed cell to chord.
            if closed and all_safe:
                yield Move(Action.CHORD, number)
            elif all_mines and shortcut is Shortcut.SWEEP:
                if needed <= game.flags_left:
                    yield from (Move(Action.FLAG, mine) for mine in closed)
                else:
                    ran_out_of_flags = True
    # Flags run out only if one is wrong. These numbers need another look once that one is off.
    if not ran_out_of_flags:
        changes_seen[shortcut] = seen


def flags_needed(board: Board, number: Cell) -> int:
    """How many more flags an open number needs. It is negative if the number has too many."""
    return board.mines_around(*number) - len(board.flags_around(*number))


class Forfeit(Enum):
    """What a player can give up by using a command."""

    BEST_TIME = auto()
    RANKING = auto()


class Match:
    """A game, and what the scores need to know about it.

    A *ranked* match counts in the scores, and a *timed* one can also set a best time.
    """

    def __init__(self, game: Game, why_unranked: str = "its mines may be known") -> None:
        """Start a match. ``why_unranked`` says why it does not count, or is empty if it does."""
        self.game = game
        # The key stays the same through restart and resume, so that a game counts only once.
        self.key = os.urandom(8).hex()
        # Whether hints, undo and the like are allowed.
        self.assist = True
        self.why_unranked = why_unranked
        self.why_untimed = why_unranked
        # Whether the match counts as lost, although its game goes on.
        self.lost_early = False
        # Whether each move so far was proved, with no help. Only a match that is dealt here, or
        # resumed, on a board that needs no guess, starts out so.
        self.reasoned = False
        self.resumed = False
        # For each shortcut, how many entries of ``board.changes`` it has dealt with. Its next use
        # looks only at the cells that have changed since.
        self._changes_seen: dict[Shortcut, int] = {}

    @property
    def ranked(self) -> bool:
        """Whether the match counts in the scores."""
        return not self.why_unranked

    @property
    def timed(self) -> bool:
        """Whether the match can set a best time."""
        return not self.why_untimed

    def play(self, moves: Iterable[Move | Shortcut]) -> Step:
        """Play moves and shortcuts as one step."""
        return self.game.play(self.spell_out(moves))

    def spell_out(self, moves: Iterable[Move | Shortcut]) -> Iterator[Move]:
        """Yield the moves, with each shortcut replaced by those that it stands for."""
        for move in moves:
            if isinstance(move, Shortcut):
                yield from follow_changes(self.game, move, self._changes_seen)
            else:
                yield move

    def forfeit(self, what: Forfeit, why: str) -> None:
        """Give up a best time, or the ranking too. The first reason is the one that is kept."""
        if self.timed:
            self.why_untimed = why
        if what is Forfeit.RANKING:
            self.why_unranked = self.why_unranked or why
            self.reasoned = False

    def count_as_lost(self, why: str) -> None:
        """Let a ranked match count as lost from now on, however its game ends."""
        if self.ranked:
            self.lost_early = True
        self.forfeit(Forfeit.RANKING, why)

    def mark_resumed(self, key: str, ranked: bool, assist: bool) -> None:
        """Take on the key, the ranking and the assist rule that a stored game had.

        A resumed game sets no best time: the player could have studied it meanwhile.
        """
        self.key = key
        self.assist = assist
        self.resumed = True
        self.reasoned = ranked and self.game.needs_no_guess
        self.why_untimed = "it was resumed"
        self.why_unranked = "" if ranked else "it had stopped counting before you resumed it"

    def copy(self) -> "Match":
        """A copy that can be played on without changing this match."""
        twin = copy(self)
        twin.game = self.game.copy()
        twin._changes_seen = dict(self._changes_seen)
        return twin

    def restarted(self) -> "Match":
        """A new, unranked match on the same mines. If none are laid yet, it has the same seed."""
        game = self.game
        same_mines = None
        if game.deal and game.layout:
            # Fixed mines stay where they are, whichever cell is revealed first.
            same_mines = game.deal._replace(fixed=True)
        again = Game.from_settings(game.settings, game.equipment, same_mines)
        match = Match(again, why_unranked="you restarted it")
        match.key = self.key
        return match


def deal_match(settings: Settings, equipment: Equipment, assist: bool = True) -> Match:
    """A new match. It is ranked unless its seed is given, for then its mines may be known."""
    why_unranked = "" if settings.seed is None else "its seed was given"
    if settings.seed is None and not assist:
        # A bot could find a short seed by search, from what the first reveal shows.
        settings = replace(settings, seed=fresh_seed(SEED_DIGITS))
    match = Match(Game.from_settings(settings, equipment), why_unranked)
    match.assist = assist
    match.reasoned = match.game.needs_no_guess
    return match
