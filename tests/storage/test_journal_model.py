"""Two terminals play, undo, resume and quit, while their store is locked, moved and restored.

The machine keeps no model of the store. It only holds the journal to what the player was told.
"""

import shutil
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from minesweeper import MinesweeperError
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.storage.database import reading, store_path
from minesweeper.storage.saves import format_save
from minesweeper.storage.unfinished_games import all_games
from tests.storage.stores import (
    KEPT,
    ctrl_c_after,
    leave,
    locked,
    note,
    player,
    resumed,
    spoil_store,
)

ASIDE = Path("aside.db")
MOVES = ["r 2 2", "f 0 0", "f 4 4", "m 0 4", "undo"]
OTHER_LINES = ["redo", "show", "pause", "resume", "surrender", "restart", "new", "load s"]
TERMINALS = st.sampled_from(["A", "B"])
LINES = st.lists(st.sampled_from(MOVES) | st.sampled_from(OTHER_LINES), min_size=1, max_size=3)
TROUBLES = st.sampled_from([None, None, None, "locked", "BEGIN", "COMMIT"])


class Standing(NamedTuple):
    """All that a resumed match must have as it was."""

    key: str
    ranked: bool
    save: str
    steps: tuple
    undone: int


def standing_of(match):
    steps = tuple(tuple(step.moves) for step in match.game.steps)
    return Standing(match.key, match.ranked, format_save(match.game), steps, len(match.game.undone))


@cache
def standing_of_stored(game):
    return standing_of(game.resume(WITHOUT_CLOCK))


def read_store():
    """The games in the store, and the keys of its results. A spoilt store has none."""
    return contents_of(store_path().read_bytes() if store_path().exists() else None)


@cache
def contents_of(_file):
    """The store is read again only if its file holds other bytes."""
    try:
        with reading() as store:
            games = all_games(store)
            keys = {key for (key,) in store.execute("SELECT key FROM results")}
    except MinesweeperError:
        return [], set()
    return [standing_of_stored(game) for game in games], keys


def is_spoilt():
    return store_path().exists() and store_path().read_bytes().startswith(b"not")


def in_trouble(trouble):
    """A lock on the store, or Ctrl-C after a statement, or nothing."""
    if trouble is None or is_spoilt():
        return nullcontext()
    return locked() if trouble == "locked" else ctrl_c_after(trouble)


class Terminal:
    """A player, and what the store owes them by all that they were told."""

    def __init__(self, bot):
        self.bot = bot
        self.is_warned = False
        # How its games have stood since the store was last up to date.
        self.own = {standing_of(self.match)}
        # The unfinished games that it has left, and the ranked games that it has ended, since then.
        self.left = []
        self.ended = set()

    @property
    def match(self):
        return self.bot.session.match

    def type(self, line):
        before, was_in_play = standing_of(self.match), self.is_in_play()
        was_over = self.match.game.over
        told = note(self.bot, line)
        if "Warning" in told:
            self.is_warned = True
        if "works again" in told:
            self.is_warned = False
        if self.match.key != before.key and was_in_play:
            self.left.append(before)
        if self.match.game.over and self.match.ranked and not was_over:
            self.ended.add(self.match.key)
        self.own.add(standing_of(self.match))

    def is_in_play(self):
        return bool(self.match.game.steps) and not self.match.game.over

    def check_all_is_stored(self):
        games, results = read_store()
        for left in self.left:
            assert any(is_kept_in(game, left) for game in games)
        assert self.ended <= results
        self.own, self.left, self.ended = {standing_of(self.match)}, [], set()


def is_kept_in(stored, game):
    """Whether a stored game is this one, as it stands or as another terminal has played it on."""
    has_more_steps = len(stored.steps) > len(game.steps)
    starts_alike = stored.key == game.key and stored.steps[: len(game.steps)] == game.steps
    return stored == game or (has_more_steps and starts_alike and not stored.undone)


def new_terminal():
    # Every game has the same seed, so that only its key tells it from the others.
    bot = player(seed=1)
    bot.session.match.why_unranked = ""
    return Terminal(bot)


class TwoTerminals(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        store_path().unlink(missing_ok=True)
        ASIDE.unlink(missing_ok=True)
        self.terminals = {"A": new_terminal(), "B": new_terminal()}

    @rule(name=TERMINALS, lines=LINES, trouble=TROUBLES)
    def play(self, name, lines, trouble):
        terminal = self.terminals[name]
        for line in lines:
            games_before, _ = read_store()
            standing_before, was_warned = standing_of(terminal.match), terminal.is_warned
            with in_trouble(trouble):
                terminal.type(line)
            games = self.check_only_own_games_changed(terminal, games_before)
            if terminal.is_warned:
                continue
            has_moved = standing_of(terminal.match) != standing_before
            if has_moved and terminal.is_in_play():
                assert standing_of(terminal.match) in games
            if has_moved or was_warned:
                terminal.check_all_is_stored()

    @rule(name=TERMINALS, trouble=TROUBLES, resumes=st.booleans())
    def quit_and_start_again(self, name, trouble, resumes):
        terminal = self.terminals[name]
        games_before, _ = read_store()
        with in_trouble(trouble):
            told = leave(terminal.bot)
        self.check_only_own_games_changed(terminal, games_before)
        if KEPT in told:
            assert is_kept_in(standing_of(resumed().session.match), standing_of(terminal.match))
        if not any("Warning" in sentence for sentence in told):
            assert KEPT in told or not terminal.is_in_play()
            terminal.check_all_is_stored()

        self.terminals[name] = new_terminal()
        if resumes:
            with suppress(MinesweeperError):
                self.terminals[name] = Terminal(resumed())

    @rule(name=TERMINALS)
    def be_killed_and_resume(self, name):
        with suppress(MinesweeperError):
            self.terminals[name] = Terminal(resumed())

    @rule(how=st.sampled_from(["move", "copy", "restore", "restore", "spoil"]))
    def meddle_with_the_store(self, how):
        if how == "spoil":
            spoil_store()
        elif how == "restore" and ASIDE.exists():
            shutil.copy(ASIDE, store_path())
        elif how == "copy" and store_path().exists():
            shutil.copy(store_path(), ASIDE)
        elif how == "move" and store_path().exists():
            store_path().replace(ASIDE)

    def check_only_own_games_changed(self, terminal, games_before):
        """A game that is mixed from two is one at which the terminal never stood."""
        games, _ = read_store()
        added_or_removed = set(games) ^ set(games_before)
        assert added_or_removed <= terminal.own
        return games


def test_no_game_is_mixed_with_another_or_lost_unannounced():
    player(seed=1)("f 0 0", "save s")
    run_state_machine_as_test(
        TwoTerminals, settings=settings(max_examples=40, stateful_step_count=30)
    )
