"""The journal: each move at a terminal is stored as it is made, so that ``--resume`` can go on.

This file decides when to write, and what to say if that fails. ``journal_entry.py`` does the
writing.
"""

from contextlib import suppress

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment, Game
from minesweeper.files import file_error
from minesweeper.referee.match import Match
from minesweeper.storage import unfinished_games
from minesweeper.storage.database import PATIENCE, reading, store_path, writing
from minesweeper.storage.journal_entry import Entry
from minesweeper.storage.stored_game import StoredGame
from minesweeper.words import count

_KEPT = "Your game is kept: 'msweep play --resume' goes on with it."
_OLD_GAME_KEPT = "The game that you left is kept: 'games' lists it."
_INTERRUPTED = "you stopped the wait for the store"


class Journal:
    """Keeps one terminal's matches in the store. Each method returns notes for the player.

    If a write fails, the player is warned once, and it is tried again after each line of input.
    """

    def __init__(self) -> None:
        # The last is for the match in play. Any before it are for matches left but not yet stored.
        self._entries: list[Entry] = []
        self._has_warned = False

    def resume(self, equipment: Equipment) -> tuple[Match, list[str]]:
        """The newest unfinished game that is not damaged, and notes for the player."""
        newest_first = _all_games()
        if not newest_first:
            cause = "there is no unfinished game; 'msweep play' starts one"
            raise MinesweeperError("file_error", cause)
        notes = []
        for place, stored in enumerate(newest_first, start=1):
            try:
                match = stored.resume(equipment)
            except MinesweeperError as error:
                notes.append(f"Skipped a newer game that is damaged ({error}). It stays stored.")
                continue
            self._entries.append(Entry(match, stored))
            notes.append(_resumed_note(games_waiting=len(newest_first) - place))
            return match, notes
        cause = "every unfinished game in it is damaged; 'msweep play' starts another"
        raise file_error(str(store_path()), cause)

    def games(self, in_play: Match) -> list[Game | None]:
        """The unfinished games, the newest first. None stands for one that is damaged."""
        games: list[Game | None] = []
        for stored in _all_games():
            try:
                games.append(self._match_of(stored, in_play).game)
            except MinesweeperError:
                games.append(None)
        return games

    def switch_to(self, number: int, in_play: Match) -> Match:
        """Leave the match in play for one of ``games``, counted from 1."""
        newest_first = _all_games()
        if not 1 <= number <= len(newest_first):
            cause = f"there is no unfinished game {number}; 'games' lists them"
            raise MinesweeperError("bad_arguments", cause)
        stored = newest_first[number - 1]
        try:
            match = self._match_of(stored, in_play)
        except MinesweeperError as error:
            cause = f"game {number} is damaged ({error}); choose another"
            raise MinesweeperError("file_error", cause) from None
        if match is not in_play:
            self._go_on_to(Entry(match, stored))
        return match

    def _match_of(self, stored: StoredGame, in_play: Match) -> Match:
        """The match in play, if that is what was stored. Any other is resumed."""
        self._follow(in_play, is_left=False)
        if stored == self._entries[-1].stored.game:
            return in_play
        return stored.resume(in_play.game.equipment)

    def mention_unfinished(self) -> list[str]:
        """Remind a player who starts another game that one is unfinished."""
        # A store that fails is reported at the first move.
        with suppress(MinesweeperError), reading(patience=0) as store:
            if unfinished_games.has_games(store):
                return ["You have an unfinished game: 'msweep play --resume', or 'games' in play."]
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
            self._entries.append(Entry(match))
        is_another_match = self._entries[-1].match.key != match.key
        if is_another_match:
            self._go_on_to(Entry(match))
        self._entries[-1].update(match, is_left)

    def _go_on_to(self, entry: Entry) -> None:
        """Leave the match in play for another."""
        last = self._entries[-1]
        last.update(last.match, is_left=True)
        self._entries.append(entry)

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
        if any(entry.stored.game for entry in self._entries[:-1]):
            notes.append(_OLD_GAME_KEPT)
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


def _all_games() -> list[StoredGame]:
    with reading() as store:
        return unfinished_games.all_games(store)


def _resumed_note(games_waiting: int) -> str:
    if games_waiting == 0:
        return "Resumed your game. No other is waiting."
    verb = "is" if games_waiting == 1 else "are"
    waiting = count(games_waiting, "more game")
    return f"Resumed your newest game. {waiting} {verb} waiting: type 'games'."
