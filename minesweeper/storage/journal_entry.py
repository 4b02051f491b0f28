"""One match in the journal, and how it is written without harm to what other terminals stored.

Between two moves anything can happen to the store. A person may move it away or put back an old
copy, and another terminal may resume the same game. So a terminal reads the games that have its
match's key, and writes over one only if that is exactly what it stored. If there is none, it adds
its game afresh, and tells the player.

That reading would make each move slower than the last. So a move goes without it if nothing has
written to the store since this terminal did.
"""

import sqlite3
from typing import NamedTuple

from minesweeper.engine.moves import Step
from minesweeper.referee.match import Forfeit, Match
from minesweeper.storage import unfinished_games
from minesweeper.storage.database import file_stamp
from minesweeper.storage.scores import Result, add_result, result_of, stored_outcome
from minesweeper.storage.stored_game import StoredGame
from minesweeper.storage.unfinished_games import Receipt

_STORED_AGAIN = (
    "Your game was changed or removed in the store, perhaps by another terminal. "
    "It is now stored again."
)
_PLAYED_ON = "Another terminal has played on in your game, and its moves are kept too."


class _StepTexts(dict[Step, str]):
    """The text of each step, which is made once and not again at every later move."""

    def __missing__(self, step: Step) -> str:
        self[step] = str(step)
        return self[step]


class _Contents(NamedTuple):
    """What the store holds for one match."""

    # None before the first move, and while the game is over.
    game: StoredGame | None
    # None until the game first counts as won or lost.
    result: Result | None


class Entry:
    """A match, with what the store should hold for it and what it was last given."""

    def __init__(self, match: Match, resumed_from: StoredGame | None = None) -> None:
        self.match = match
        self.stored = _Contents(resumed_from, None)
        self._wanted = self.stored
        self._is_left = False
        # Games from writes that failed. A write that Ctrl-C stopped may have been committed first.
        self._maybe_stored: list[StoredGame] = []
        # Where the last write put the game, and how it left the store's file.
        self._receipt: Receipt | None = None
        self._file_stamp: object = None
        self._step_texts = _StepTexts()

    @property
    def has_changed(self) -> bool:
        return self._wanted != self.stored

    @property
    def needs_writing(self) -> bool:
        """Whether the match has changed, is being left unfinished, or had a write that failed."""
        # A game that is left is always written: that stores its clock, and proves that it is kept.
        is_left_unfinished = self._is_left and self._wanted.game is not None
        has_failed_write = bool(self._maybe_stored)
        return self.has_changed or is_left_unfinished or has_failed_write

    def update(self, match: Match, is_left: bool) -> None:
        """Work out what the store should hold for a match, which the player may be leaving."""
        self.match = match
        self._is_left = is_left
        # A match's first result stands.
        result = self._wanted.result or result_of(match)
        self._wanted = _Contents(self._wanted_game(), result)

    def _wanted_game(self) -> StoredGame | None:
        """The game to store, or None if it is over or has not begun."""
        # A restarted game has no steps, but takes the place of the one that was stored.
        has_begun = bool(self.match.game.steps) or self.stored.game is not None
        if self.match.game.over or not has_begun:
            return None
        return StoredGame.of(self.match, self._step_texts.__getitem__)

    def write(self, store: sqlite3.Connection) -> list[str]:
        """Write the game, or remove it if it is over, and add its result if that is new.

        Returns notes for the player. Call ``mark_stored`` once the transaction is committed.
        """
        game, result = self._wanted
        notes = []
        if game:
            notes += self._write_game(store, game)
        else:
            self._remove_game(store)
        if result and not self.stored.result:
            notes += self._write_result(store, result)
        return notes

    def mark_stored(self) -> None:
        self.stored = self._wanted
        self._maybe_stored = []
        self._file_stamp = file_stamp()

    def _write_game(self, store: sqlite3.Connection, game: StoredGame) -> list[str]:
        """Write a game over this terminal's copy of it, or else add it. Returns notes."""
        # Ctrl-C may strike just after the commit. The next write must know this copy as its own.
        is_retry = bool(self._maybe_stored)
        self._maybe_stored.append(game)
        # A game that is left is always read, since the player is told that it is kept.
        receipt = None if self._is_left or is_retry else self._receipt_if_untouched(store)
        if receipt and self.stored.game:
            self._receipt = unfinished_games.replace_game(
                store, receipt.row_id, self.stored.game, game
            )
            return []

        copies = unfinished_games.copies_of(store, game.key)
        own = self._own_copy(copies)
        if own:
            self._receipt = unfinished_games.replace_game(store, copies[own], old=own, new=game)
            return []
        if self._is_left:
            # Another terminal may have played on. Adding this older game would hide its moves.
            for other, row_id in copies.items():
                if other.continues(game):
                    # Writing that copy over itself makes it the newest, which --resume picks.
                    unfinished_games.replace_game(store, row_id, old=other, new=other)
                    return [_PLAYED_ON]
        self._receipt = unfinished_games.add_game(store, game)
        was_stored_before = self.stored.game is not None
        return [_STORED_AGAIN] if was_stored_before else []

    def _write_result(self, store: sqlite3.Connection, result: Result) -> list[str]:
        """Add a result, unless the game has one already. Returns notes."""
        earlier = stored_outcome(store, result.key)
        if earlier is None:
            return add_result(store, result)
        # It may be this very result, from a write that Ctrl-C stopped just after the commit.
        if earlier == (result.won, result.seconds):
            return []
        won, _seconds = earlier
        self.match.forfeit(Forfeit.RANKING, "the game had a result already")
        return [f"Your scores keep the {'win' if won else 'loss'} that another terminal stored."]

    def _receipt_if_untouched(self, store: sqlite3.Connection) -> Receipt | None:
        """The receipt of this terminal's last write, unless the store may have changed since."""
        # The file's stamp shows an edit by hand. But its time is coarse on some disks, and would
        # miss another terminal's move, which the revision shows.
        is_same_file = file_stamp() == self._file_stamp
        if is_same_file and self._receipt and unfinished_games.is_latest(store, self._receipt):
            return self._receipt
        return None

    def _remove_game(self, store: sqlite3.Connection) -> None:
        """Remove this terminal's copy of the game. Those of other terminals stay."""
        copies = unfinished_games.copies_of(store, self.match.key)
        own = self._own_copy(copies)
        if own:
            unfinished_games.remove_game(store, copies[own])

    def _own_copy(self, copies: dict[StoredGame, int]) -> StoredGame | None:
        """The copy that is exactly as this terminal stored it, if there still is one."""
        for game in [self.stored.game, *self._maybe_stored]:
            if game in copies:
                return game
        return None
