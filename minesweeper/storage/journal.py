"""The journal: each move at a terminal is stored as it is made, so that ``--resume`` can go on.

Between two moves anything can happen to the store. A person may move it away or put back an old
copy, and another terminal may resume the same game. So a terminal trusts nothing that it wrote
earlier. Each time, it reads the games that have its match's key, and writes over one only if that
is exactly what it stored. If there is none, it adds its game afresh, and tells the player.
"""

import sqlite3
from contextlib import suppress
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment, GameStatus
from minesweeper.engine.moves import Step
from minesweeper.files import file_error
from minesweeper.referee.match import Match
from minesweeper.storage import games
from minesweeper.storage.database import PATIENCE, reading, store_path, writing
from minesweeper.storage.games import StoredGame
from minesweeper.storage.notation import format_moves
from minesweeper.storage.saves import setup_text
from minesweeper.storage.scores import Result, add_result, result_of
from minesweeper.words import count

_KEPT = "Your game is kept: 'msweep play --resume' goes on with it."
_STORED_AGAIN = (
    "Your game was changed or removed in the store, perhaps by another terminal. "
    "It is now stored again."
)
_PLAYED_ON = "Another terminal has played on in your game, and its moves are kept too."
_INTERRUPTED = "you stopped the wait for the store"


class Journal:
    """Keeps one terminal's matches in the store. Each method returns notes for the player.

    If a write fails, the player is warned once, and it is tried again after each line of input.
    """

    def __init__(self) -> None:
        # The last is for the match in play. Any before it are for matches left but not yet stored.
        self._entries: list[_Entry] = []
        self._has_warned = False

    def resume(self, equipment: Equipment) -> tuple[Match, list[str]]:
        """The newest unfinished game that is not damaged, and notes for the player."""
        with reading() as store:
            newest_first = games.all_games(store)
        if not newest_first:
            cause = "there is no unfinished game; 'msweep play' starts one"
            raise MinesweeperError("file_error", cause)
        notes = []
        for place, stored in enumerate(newest_first, start=1):
            try:
                match = stored.to_match(equipment)
            except MinesweeperError as error:
                notes.append(f"Skipped a newer game that is damaged ({error}). It stays stored.")
                continue
            self._entries.append(_Entry(match, stored))
            notes.append(_resumed_note(games_waiting=len(newest_first) - place))
            return match, notes
        cause = "every unfinished game in it is damaged; 'msweep play' starts another"
        raise file_error(str(store_path()), cause)

    def mention_unfinished(self) -> list[str]:
        """Remind a player who starts another game that one is unfinished."""
        # A store that fails is reported at the first move.
        with suppress(MinesweeperError), reading(patience=0) as store:
            if games.has_games(store):
                return ["You have an unfinished game: 'msweep play --resume'."]
        return []

    def keep(self, match: Match) -> list[str]:
        """Store the match, and any that an earlier call failed to. Returns notes for the player.

        If the write fails, or Ctrl-C stops it, the player is warned and the next call tries again.
        """
        try:
            self._follow(match, is_left=False)
            if self._has_warned:
                # The last write failed. Do not wait, or a locked store would hold up every move.
                notes = self._write(patience=0)
                self._has_warned = False
                return ["The store works again, and is up to date.", *notes]
            return self._write(PATIENCE) if self._needs_writing() else []
        except MinesweeperError as error:
            return self._warn_once(str(error))
        except KeyboardInterrupt:
            return self._warn_once(_INTERRUPTED)

    def close(self, match: Match) -> list[str]:
        """Store the match as the player leaves. Returns notes, such as that the game is kept."""
        try:
            self._follow(match, is_left=True)
            notes = self._write(PATIENCE) if self._needs_writing() else []
        except MinesweeperError as error:
            return self._warn_on_leaving(str(error))
        except KeyboardInterrupt:
            return self._warn_on_leaving(_INTERRUPTED)
        current = self._entries[-1]
        if current.stored.game:
            notes.append(_KEPT)
        return notes

    def _follow(self, match: Match, is_left: bool) -> None:
        """Bring the entries up to date with the match in play. Nothing is written yet.

        ``is_left`` says whether the player is leaving that match.
        """
        if not self._entries:
            self._entries.append(_Entry(match))
        last = self._entries[-1]
        is_another_match = last.match.key != match.key
        if is_another_match:
            last.update(last.match, is_left=True)
            self._entries.append(_Entry(match))
        self._entries[-1].update(match, is_left)

    def _needs_writing(self) -> bool:
        return any(entry.needs_writing for entry in self._entries)

    def _write(self, patience: float) -> list[str]:
        """Write each entry that needs it, in one transaction. Returns notes for the player.

        ``patience`` is how many seconds to wait for a store that is locked.
        """
        unwritten = [entry for entry in self._entries if entry.needs_writing]
        notes = []
        with writing(patience) as store:
            for entry in unwritten:
                notes += entry.write(store)
        for entry in unwritten:
            entry.mark_stored()
        # Forget all but the match in play: any terminal may resume and finish the others.
        self._entries = [self._entries[-1]]
        return notes

    def _warn_once(self, cause: str) -> list[str]:
        if self._has_warned:
            return []
        self._has_warned = True
        return [f"Warning: {cause}. The game goes on, but is not stored yet."]

    def _warn_on_leaving(self, cause: str) -> list[str]:
        """The warning for a last write that failed, which says whether any moves are lost."""
        if any(entry.has_changed for entry in self._entries):
            return [f"Warning: {cause}. Your latest moves were not stored."]
        return [f"Warning: {cause}. Your game was stored earlier, but may no longer be there."]


def _resumed_note(games_waiting: int) -> str:
    if games_waiting == 0:
        return "Resumed your game. No other is waiting."
    verb = "is" if games_waiting == 1 else "are"
    return f"Resumed your newest game. {count(games_waiting, 'more game')} {verb} waiting."


class _Contents(NamedTuple):
    """What the store holds for one match."""

    # None before the first move, and while the game is over.
    game: StoredGame | None
    # None until the game first ends, and if it is unranked by then.
    result: Result | None


class _Entry:
    """One match in the journal: what the store should hold for it, and what it was last given."""

    def __init__(self, match: Match, resumed_from: StoredGame | None = None) -> None:
        self.match = match
        self.stored = _Contents(resumed_from, None)
        self._wanted = self.stored
        self._is_left = False
        # Games from writes that failed. A write that Ctrl-C stopped may have been committed first.
        self._maybe_stored: list[StoredGame] = []
        self._step_texts: dict[Step, str] = {}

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
        self._wanted = _Contents(self._wanted_game(), self._wanted_result())

    def _wanted_game(self) -> StoredGame | None:
        """The game to store, or None if it is over or has not begun."""
        # A restarted game has no steps, but takes the place of the one that was stored.
        has_begun = bool(self.match.game.steps) or self.stored.game is not None
        if self.match.game.over or not has_begun:
            return None
        return self._snapshot()

    def _wanted_result(self) -> Result | None:
        """The result to store, if any. Only a ranked match has one, and its first one stands."""
        if self._wanted.result is not None:
            return self._wanted.result
        if self.match.game.over and self.match.ranked:
            return result_of(self.match)
        return None

    def _snapshot(self) -> StoredGame:
        """The match as it stands, in the form that the store holds."""
        game = self.match.game
        # Each step's text is kept: a sweep of a large board is too long to format at every move.
        for step in game.steps:
            if step not in self._step_texts:
                self._step_texts[step] = format_moves(step.moves)
        return StoredGame(
            key=self.match.key,
            setup=setup_text(game),
            steps=tuple(self._step_texts[step] for step in game.steps),
            undone=len(game.undone),
            paused=game.status is GameStatus.PAUSED,
            ranked=self.match.ranked,
            assist=self.match.assist,
            seconds=game.seconds,
        )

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
            notes += add_result(store, result)
        return notes

    def mark_stored(self) -> None:
        self.stored = self._wanted
        self._maybe_stored = []

    def _write_game(self, store: sqlite3.Connection, game: StoredGame) -> list[str]:
        """Write a game over this terminal's copy of it, or else add it. Returns notes."""
        # Ctrl-C may strike just after the commit. The next write must know this copy as its own.
        self._maybe_stored.append(game)
        copies = games.copies_of(store, game.key)
        own = self._own_copy(copies)
        if own:
            games.replace_game(store, copies[own], old=own, new=game)
            return []
        if self._is_left:
            # Another terminal may have played on. Adding this older game would hide its moves.
            for other, row_id in copies.items():
                if other.continues(game):
                    # Writing that copy over itself makes it the newest, which --resume picks.
                    games.replace_game(store, row_id, old=other, new=other)
                    return [_PLAYED_ON]
        games.add_game(store, game)
        was_stored_before = self.stored.game is not None
        return [_STORED_AGAIN] if was_stored_before else []

    def _remove_game(self, store: sqlite3.Connection) -> None:
        """Remove this terminal's copy of the game. Those of other terminals stay."""
        copies = games.copies_of(store, self.match.key)
        own = self._own_copy(copies)
        if own:
            games.remove_game(store, copies[own])

    def _own_copy(self, copies: dict[StoredGame, int]) -> StoredGame | None:
        """The copy that is exactly as this terminal stored it, if there still is one."""
        for game in [self.stored.game, *self._maybe_stored]:
            if game in copies:
                return game
        return None
