"""Players whose games are stored, and things that can happen to their store."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from minesweeper import Level
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.storage.database import reading, store_path
from minesweeper.storage.journal import Journal
from minesweeper.storage.scores import rankings
from minesweeper.storage.unfinished_games import all_games
from tests.support import Bot, cells_of

SAMPLES = Path(__file__).with_name("samples")
# The first reveal never wins on this level.
CROWDED = Level(5, 5, 12)
KEPT = "Your game is kept: 'msweep play --resume' goes on with it."


def player(level=CROWDED, **options):
    """A terminal with a new game."""
    return Bot(level, journal=Journal(), **options)


def resumed():
    """A terminal with the newest stored game. Its ``notes`` are what it was told of that."""
    bot = player()
    bot.session.match, bot.notes = bot.session.journal.resume(WITHOUT_CLOCK)
    return bot


def leave(bot):
    """Quit, and return what the player is told."""
    return bot.session.journal.close(bot.session.match)


def note(bot, line):
    return bot(line).get("note", "")


def win(bot):
    safe_cells = cells_of(bot.session.game.layout, ".")
    return bot("r " + " ".join(f"{row} {col}" for row, col in safe_cells))


def stored_steps():
    """The steps of each stored game, the newest game first."""
    with reading() as store:
        return [list(game.steps) for game in all_games(store)]


def tally():
    """For each ranking with a result: the games played, the games won, and the best times."""
    return [(each.played, each.won, len(each.best)) for each in rankings() if each.played]


def run_sql(script):
    """Change the store, as a person with SQLite's own shell could."""
    store_path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(store_path())) as store:
        store.executescript(script)


def install_sample(name):
    run_sql((SAMPLES / name).read_text())


def spoil_store():
    store_path().write_bytes(b"not a database" * 99)


@contextmanager
def locked():
    with closing(sqlite3.connect(store_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


class QuickConnection(sqlite3.Connection):
    """A connection that does not wait for the disk, and calls ``after`` with each statement."""

    def execute(self, statement, *parameters):
        if statement == "BEGIN EXCLUSIVE":
            super().execute("PRAGMA synchronous = OFF")
        cursor = super().execute(statement, *parameters)
        self.after(statement)
        return cursor

    def after(self, statement):
        pass


def after_each_statement(action):
    return patch.object(QuickConnection, "after", staticmethod(action))


def ctrl_c_after(beginning):
    """Press Ctrl-C just after SQLite has run a statement with this beginning."""

    def press(statement):
        if statement.startswith(beginning):
            raise KeyboardInterrupt

    return after_each_statement(press)
