"""A game as plain values, which a save holds as text and the store holds in tables.

It has the mines and the moves. Restoring it plays the moves again, so undo works afterwards.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from minesweeper.engine.cells import check_cell
from minesweeper.engine.dealing import Deal
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment, Game, GameStatus
from minesweeper.engine.layout import Layout
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.settings import LOGICS, First, Kind, Level, Settings, Win
from minesweeper.referee.match import Match
from minesweeper.text import quote, whole_number

_ACTIONS_ON_CELLS = {action.value: action for action in Action if action is not Action.SURRENDER}
_SETUP = re.compile(
    r"level (?P<rows>\d{1,4}) (?P<cols>\d{1,4}) (?P<mines>\d{1,6})\n"
    r"first (?P<first>\w{1,9})\n"
    r"win (?P<win>\w{1,9})\n"
    r"no-guess (?P<no_guess>yes|no)\n"
    r"(?:logic (?P<logic>\w{1,9})\n)?"
    r"seed (?:none|(?P<seed>\d{1,15}))\n"
    r"layout (?:none|(?P<origin>fixed|dealt)(?: (?P<row>\d{1,3}) (?P<col>\d{1,3}))?)\n"
    r"(?P<layout>[*.\n]*)",
    re.ASCII,
)


@dataclass(frozen=True)
class StoredGame:
    """All that makes up a game. Two are equal if they differ in nothing but the clock."""

    # The settings and the mines, as ``_setup_text`` writes them.
    setup: str
    # The text of each step. Those that were undone come last.
    steps: tuple[str, ...]
    undone: int
    paused: bool
    seconds: float = field(compare=False)
    # The store also keeps these, from the game's ``Match``. A save does not.
    key: str = ""
    ranked: bool = False
    assist: bool = True

    @classmethod
    def of(cls, match: Match, text_of: Callable[[Step], str] = str) -> "StoredGame":
        """A match as it stands. ``text_of`` may stand in for ``str``, to remember steps' texts."""
        game = match.game
        return cls(
            setup=_setup_text(game),
            steps=tuple(map(text_of, game.steps)),
            undone=len(game.undone),
            paused=game.status is GameStatus.PAUSED,
            seconds=game.seconds,
            key=match.key,
            ranked=match.ranked,
            assist=match.assist,
        )

    def restore(self, equipment: Equipment) -> Game:
        """Rebuild the game by playing its steps. An impossible one raises ``MinesweeperError``."""
        # SQLite lets any column hold a value of any type.
        if not isinstance(self.undone, int) or not isinstance(self.seconds, float):
            raise damaged("a number in it cannot be read")
        settings, deal = parse_setup(self.setup)
        game = Game.from_settings(settings, equipment, deal)
        for text in self.steps:
            step = game.play(parse_moves(text))
            if not step.did_something:
                raise damaged(f"the move {quote(text)} does nothing")
            # A game deals new mines if its first reveal does not fit the deal that it was given.
            if game.deal is not deal:
                raise damaged("the first reveal is not where the mines were dealt")
        for _ in range(self.undone):
            game.undo()
        if self.paused:
            game.pause()
        game.stopwatch.set(self.seconds)
        return game

    def resume(self, equipment: Equipment) -> Match:
        """The match of a game from the store."""
        match = Match(self.restore(equipment))
        match.mark_resumed(self.key, self.ranked, self.assist)
        return match

    def continues(self, earlier: "StoredGame") -> bool:
        """Whether this game is an earlier one with more steps played, and none taken back."""
        return (
            self.setup == earlier.setup
            and self.undone == 0
            and len(self.steps) > len(earlier.steps)
            and self.steps[: len(earlier.steps)] == earlier.steps
        )


def _setup_text(game: Game) -> str:
    """The lines of a save that give a game's settings and its mines."""
    settings, level = game.settings, game.level
    lines = [
        f"level {level.rows} {level.cols} {level.mines}",
        f"first {settings.first}",
        f"win {settings.win}",
        f"no-guess {yes_no(settings.kind != 'random')}",
    ]
    if settings.kind in LOGICS:
        lines.append(f"logic {settings.kind}")
    lines += [
        f"seed {'none' if settings.seed is None else settings.seed}",
        f"layout {_deal_text(game.deal)}",
    ]
    return "\n".join(lines) + "\n"


def _deal_text(deal: Deal | None) -> str:
    """What follows "layout" in a save: ``none``, or words such as ``dealt 4 4`` and the rows."""
    if deal is None:
        return "none"
    origin = "fixed" if deal.fixed else "dealt"
    if deal.start is None:
        return f"{origin}\n{deal.layout}"
    row, col = deal.start
    return f"{origin} {row} {col}\n{deal.layout}"


def yes_no(value: bool) -> str:
    return "yes" if value else "no"


def parse_setup(setup: str) -> tuple[Settings, Deal | None]:
    """Read what ``_setup_text`` wrote: the settings, and the mines if they have been dealt."""
    found = _SETUP.fullmatch(setup)
    if not found:
        raise damaged("the rules cannot be read")
    settings = _settings_in(found)
    # Only a game on a fixed layout can do without a seed.
    if settings.seed is None and found["origin"] != "fixed":
        raise damaged("the seed is missing")
    return settings, _deal_in(found, settings.level)


def _settings_in(found: re.Match[str]) -> Settings:
    """The settings in a match of ``_SETUP``."""
    if found["logic"]:
        kind = found["logic"]
    elif found["no_guess"] == "yes":
        kind = "no-guess"
    else:
        kind = "random"
    # The casts are safe, since Settings refuses any word that it does not know.
    return Settings(
        level=Level(int(found["rows"]), int(found["cols"]), int(found["mines"])),
        seed=int(found["seed"]) if found["seed"] else None,
        first=cast(First, found["first"]),
        win=cast(Win, found["win"]),
        kind=cast(Kind, kind),
    )


def _deal_in(found: re.Match[str], level: Level) -> Deal | None:
    """The mines and the start in a match of ``_SETUP``. None if it says ``layout none``."""
    if not found["origin"]:
        return None
    layout = Layout.parse(found["layout"])
    if layout.level != level:
        raise damaged("the layout does not fit the level")
    start = None
    if found["row"]:
        start = check_cell(level.rows, level.cols, int(found["row"]), int(found["col"]))
    return Deal(layout, start, fixed=found["origin"] == "fixed")


def damaged(cause: str) -> MinesweeperError:
    return MinesweeperError("file_error", cause)


def parse_moves(text: str) -> list[Move]:
    """Read the text of a ``Step``, and refuse anything else."""
    if text == Action.SURRENDER.value:
        return [Move(Action.SURRENDER)]
    return [move for part in text.split("; ") for move in _parse_part(part)]


def _parse_part(text: str) -> list[Move]:
    """Read one action and its cells, such as ``flag 1 2 1 3``, as a move for each cell."""
    name, *words = text.split(" ")
    numbers = [number for number in map(whole_number, words) if number is not None]
    are_pairs_of_numbers = len(numbers) == len(words) and len(numbers) % 2 == 0
    if name not in _ACTIONS_ON_CELLS or not are_pairs_of_numbers:
        raise damaged(f"{quote(text)} is not a move")
    rows, cols = numbers[0::2], numbers[1::2]
    return [Move(_ACTIONS_ON_CELLS[name], cell) for cell in zip(rows, cols, strict=True)]
