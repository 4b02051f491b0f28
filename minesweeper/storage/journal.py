"""Unfinished games: each move is stored as it is made, so that ``--resume`` can go on from it.

A stored game has a revision, which each write raises. A terminal writes only over the revision
that it saw last. If another terminal has played on, it stores its own moves as a second game.
"""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment, GameStatus
from minesweeper.engine.moves import Step
from minesweeper.referee.match import Match
from minesweeper.storage import scores
from minesweeper.storage.database import PATIENCE, reading, store_path, writing
from minesweeper.storage.files import file_error
from minesweeper.storage.notation import format_moves
from minesweeper.storage.saves import Record, restore, setup_text

_GLANCE = 0.05  # seconds to wait for a locked store, where waiting would hold up the game
_COLUMNS = "(revision, key, undone, seconds, paused, fair, assist)"
_INSERT = f"INSERT INTO games {_COLUMNS} VALUES (?, ?, ?, ?, ?, ?, ?)"
_UPDATE = f"UPDATE games SET {_COLUMNS} = (?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND revision = ?"


class Slot(NamedTuple):
    """Where a match is stored, and how it stood when it was."""

    id: int
    revision: int
    setup: object
    steps: list[Step]


class Journal:
    """Keeps the matches of one terminal. Each outage of the store gives one warning, and nothing is lost."""

    def __init__(self) -> None:
        self._slots: dict[str, Slot] = {}
        self._seen: object = None
        self._unwritten: dict[str, Match] = {}
        self._results: list[scores.Result] = []
        self._behind = False  # whether the last write failed

    def resume(self, equipment: Equipment) -> tuple[Match, list[str]]:
        """The newest unfinished game that is whole, and notes on any that are not. Nothing is written."""
        notes: list[str] = []
        with reading() as store:
            for row in (
                store.execute("SELECT * FROM games ORDER BY revision DESC").fetchall()
                if store
                else []
            ):
                assert store
                try:
                    return self._restore(store, row, equipment), notes
                except (
                    MinesweeperError,
                    TypeError,
                    ValueError,
                ) as error:  # the last two: a value of the wrong kind
                    cause = (
                        error if isinstance(error, MinesweeperError) else "a part of it is missing"
                    )
                    notes.append(
                        f"A newer stored game is damaged ({cause}). It is kept, but passed over."
                    )
        if notes:
            raise file_error(
                str(store_path()),
                "every unfinished game in it is damaged; 'msweep play' starts another",
            )
        raise MinesweeperError(
            "file_error", "there is no unfinished game; 'msweep play' starts one"
        )

    def _restore(
        self, store: sqlite3.Connection, row: tuple[Any, ...], equipment: Equipment
    ) -> Match:
        game_id, revision, key, undone, seconds, paused, fair, assist = row
        (setup,) = store.execute("SELECT text FROM setups WHERE game = ?", (game_id,)).fetchone()
        moves = store.execute(
            "SELECT text FROM moves WHERE game = ? ORDER BY number", (game_id,)
        ).fetchall()
        record = Record(
            str(setup), [str(text) for (text,) in moves], int(undone), float(seconds), paused
        )
        match = Match(restore(record, equipment))
        match.mark_resumed(key, bool(fair), bool(assist))
        self._slots[key] = Slot(game_id, revision, _setup_of(match), match.game.steps)
        self._seen = _state_of(match)
        return match

    def mention_unfinished(self) -> list[str]:
        """A note for a player who starts another game. A store that fails is reported at the first move."""
        with suppress(MinesweeperError), reading(_GLANCE) as store:
            if store and store.execute("SELECT 1 FROM games").fetchone():
                return ["You have an unfinished game: 'msweep play --resume'."]
        return []

    def keep(self, match: Match) -> list[str]:
        """Store what a command changed, and all that is still owed. Returns notes for the player."""
        if self._seen != (state := _state_of(match)):
            self._seen = state
            if match.game.history or match.game.undone or match.key in self._slots:
                self._unwritten[match.key] = match
                if match.game.over and match.ranked:
                    self._results.append(scores.result_of(match))
        was_behind = self._behind
        try:
            notes = self._write(_GLANCE if was_behind else PATIENCE)
        except MinesweeperError as error:
            return (
                []
                if was_behind
                else [f"Warning: {error}. The game goes on, but is not being stored."]
            )
        return ["The store works again, and your game is stored.", *notes] if was_behind else notes

    def close(self, match: Match) -> list[str]:
        """Store what is owed, and the clock. Returns what the player should be told."""
        try:
            self._write(PATIENCE)
        except MinesweeperError as error:
            return [f"Warning: {error}. Your latest moves were not stored."]
        slot = self._slots.get(match.key)
        if slot is None:
            return []
        with suppress(MinesweeperError), writing() as store:
            store.execute(
                "UPDATE games SET seconds = ? WHERE id = ? AND revision = ?",
                (match.game.seconds, slot.id, slot.revision),
            )
        return ["Your game is kept: 'msweep play --resume' goes on with it."]

    def _write(self, patience: float) -> list[str]:
        if not self._unwritten:
            return []
        self._behind = True  # until it has worked
        with writing(patience) as store:
            slots = {key: self._write_match(store, match) for key, match in self._unwritten.items()}
            ranks = [scores.record(store, result) for result in self._results]
        for key, slot in slots.items():
            self._slots.pop(key, None)
            if slot:
                self._slots[key] = slot
        self._unwritten, self._results, self._behind = {}, [], False
        return [rank for rank in ranks if rank]

    def _write_match(self, store: sqlite3.Connection, match: Match) -> Slot | None:
        game, slot, steps = match.game, self._slots.get(match.key), match.game.steps
        if slot and (game.over or slot.setup != _setup_of(match)):
            store.execute("DELETE FROM games WHERE id = ? AND revision = ?", slot[:2])
            slot = None
        if game.over:
            return None
        (revision,) = store.execute("SELECT coalesce(max(revision), 0) + 1 FROM games").fetchone()
        paused = game.status is GameStatus.PAUSED
        row = (
            revision,
            match.key,
            len(game.undone),
            game.seconds,
            paused,
            match.ranked,
            match.assist,
        )
        if slot and store.execute(_UPDATE, row + slot[:2]).rowcount:
            game_id = slot.id
            kept = _common_prefix_length(slot.steps, steps)
            store.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game_id, kept))
        else:
            game_id, kept = store.execute(_INSERT, row).lastrowid or 0, 0
            store.execute("INSERT INTO setups VALUES (?, ?)", (game_id, setup_text(game)))
        moves = [
            (game_id, number, format_moves(step.moves))
            for number, step in enumerate(steps[kept:], kept)
        ]
        store.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)
        return Slot(game_id, revision, _setup_of(match), steps)


def _common_prefix_length(first: list[Step], second: list[Step]) -> int:
    length = 0
    for one, other in zip(first, second, strict=False):
        if one is not other:
            break
        length += 1
    return length


def _setup_of(match: Match) -> object:
    """This changes with a restart or a deal, after which the game is stored anew."""
    return match.game.deal


def _state_of(match: Match) -> object:
    game = match.game
    return game, game.history[-1:], game.status, match.ranked, match.assist
