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
from minesweeper.referee.match import Match
from minesweeper.storage import games
from minesweeper.storage.database import PATIENCE, reading, store_path, writing
from minesweeper.storage.files import file_error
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

    What cannot be written is *owed*: the player is warned once, and it is tried again at each line.
    """

    def __init__(self) -> None:
        # The last is for the match in play. Any before it are for matches left while still owed.
        self._entries: list[_Entry] = []
        self._has_warned = False

    def resume(self, equipment: Equipment) -> tuple[Match, list[str]]:
        """Take up the newest unfinished game that is not damaged. Nothing is written."""
        with reading() as store:
            waiting = games.all_games(store)
        if not waiting:
            cause = "there is no unfinished game; 'msweep play' starts one"
            raise MinesweeperError("file_error", cause)
        notes = []
        while waiting:
            stored = waiting.pop(0)
            try:
                match = stored.to_match(equipment)
            except MinesweeperError as error:
                notes.append(f"Skipped a newer game that is damaged ({error}). It stays stored.")
                continue
            self._entries.append(_Entry(match, stored))
            return match, [*notes, _resumed_note(len(waiting))]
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
        """Store what the last line changed, and all that is owed. Ctrl-C leaves it owed."""
        try:
            self._follow(match, is_left=False)
            if self._has_warned:
                # A store that stays locked must not hold up every move.
                notes = self._write(patience=0)
                self._has_warned = False
                return ["The store works again, and is up to date.", *notes]
            return self._write(PATIENCE) if self._is_owed() else []
        except MinesweeperError as error:
            return self._warn_once(str(error))
        except KeyboardInterrupt:
            return self._warn_once(_INTERRUPTED)

    def close(self, match: Match) -> list[str]:
        """Store all that is owed as the player leaves, and say whether the game is kept."""
        try:
            self._follow(match, is_left=True)
            notes = self._write(PATIENCE) if self._is_owed() else []
        except MinesweeperError as error:
            return self._warn_on_leaving(str(error))
        except KeyboardInterrupt:
            return self._warn_on_leaving(_INTERRUPTED)
        if self._entries[-1].stored.game:
            notes.append(_KEPT)
        return notes

    def _follow(self, match: Match, is_left: bool) -> None:
        """Note how the match in play stands. If it has a new key, the one before it is left."""
        if not self._entries:
            self._entries.append(_Entry(match))
        last = self._entries[-1]
        if last.match.key != match.key:
            last.update(last.match, is_left=True)
            self._entries.append(_Entry(match))
        self._entries[-1].update(match, is_left)

    def _is_owed(self) -> bool:
        return any(entry.is_owed for entry in self._entries)

    def _write(self, patience: float) -> list[str]:
        """Write all that is owed, in one transaction."""
        owed = [entry for entry in self._entries if entry.is_owed]
        notes = []
        with writing(patience) as store:
            for entry in owed:
                notes += entry.write(store)
        for entry in owed:
            entry.mark_stored()
        # Matches that were left are now free for any terminal to resume and finish.
        self._entries = [self._entries[-1]]
        return notes

    def _warn_once(self, cause: str) -> list[str]:
        if self._has_warned:
            return []
        self._has_warned = True
        return [f"Warning: {cause}. The game goes on, but is not stored yet."]

    def _warn_on_leaving(self, cause: str) -> list[str]:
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
        # A sweep of a large board is too long to turn into text again at every move.
        self._step_texts: dict[Step, str] = {}

    @property
    def has_changed(self) -> bool:
        return self._wanted != self.stored

    @property
    def is_owed(self) -> bool:
        # A game that is left is always written: that stores its clock, and proves that it is kept.
        is_left_unfinished = self._is_left and self._wanted.game is not None
        return self.has_changed or is_left_unfinished or bool(self._maybe_stored)

    def update(self, match: Match, is_left: bool) -> None:
        """Work out what the store should hold for the match as it stands."""
        self.match = match
        self._is_left = is_left
        result = self._wanted.result
        if match.game.over and match.ranked and result is None:
            result = result_of(match)
        # A restarted game has no steps, but takes the place of the one that was stored.
        is_begun = match.game.steps or self.stored.game
        game = self._snapshot() if is_begun and not match.game.over else None
        self._wanted = _Contents(game, result)

    def _snapshot(self) -> StoredGame:
        game = self.match.game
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
        """Write the game and its result. Call ``mark_stored`` once they are committed."""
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
        self._maybe_stored.append(game)
        copies = games.copies_of(store, game.key)
        own = self._own_copy(copies)
        if own:
            games.replace_game(store, copies[own], own, game)
            return []
        if self._is_left:
            # A window that was forgotten must not hide the moves that were made in another.
            for other, row_id in copies.items():
                if other.continues(game):
                    games.replace_game(store, row_id, other, other)
                    return [_PLAYED_ON]
        games.add_game(store, game)
        return [_STORED_AGAIN] if self.stored.game else []

    def _remove_game(self, store: sqlite3.Connection) -> None:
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
