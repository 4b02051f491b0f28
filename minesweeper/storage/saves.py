"""Saves: a game as versioned text. docs/storage.rst describes it.

A save holds the mines and the moves, and loading plays the moves again, so undo works afterwards.
"""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from minesweeper.engine.cells import check_cell
from minesweeper.engine.dealing import Deal
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment, Game, GameStatus
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import LOGICS, First, Kind, Settings, Win
from minesweeper.files import MAX_FILE, check_replaceable, file_error, read_text, write_atomically
from minesweeper.storage.notation import format_moves, parse_moves
from minesweeper.text import quote

NEWEST_FORMAT = 3
_OPENING = "msweep save "
_DIGEST_LENGTH = 64
_FIRST_LINE = re.compile(_OPENING + r"(?P<format>[0-9]{1,9})[ \t]*\n")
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
_PROGRESS = re.compile(
    r"^clock (?P<seconds>\d{1,12}\.\d{3})\npaused (?P<paused>yes|no)\nundone (?P<undone>\d{1,9})\n",
    re.ASCII | re.MULTILINE,
)
# The look behind keeps a long run of spaces from being tried again at each of them.
_PADDED_LINE_END = re.compile(r"(?<![ \t])[ \t]+\n")


class Record(NamedTuple):
    """All that makes up a game. A save is one as text, and the store keeps one in tables."""

    # The settings and the mines, as ``setup_text`` writes them.
    setup: str
    # Each step, as ``format_moves`` writes it. Those that were undone come last.
    steps: Sequence[str]
    undone: int
    seconds: float
    paused: bool


# Writing


def write_save(name: str, game: Game) -> None:
    """Save a game to a file. An old file is replaced only if it is a save too."""
    check_replaceable(name, is_ours=_FIRST_LINE.match)
    text = format_save(game)
    if len(text) > MAX_FILE:
        raise file_error(name, "would be past the limit of 64 MiB, and could not be loaded")
    write_atomically(name, text)


def format_save(game: Game) -> str:
    body = (
        f"{_OPENING}{_oldest_format_for(game)}\n"
        f"{setup_text(game)}"
        f"clock {game.seconds:.3f}\n"
        f"paused {_yes_no(game.status is GameStatus.PAUSED)}\n"
        f"undone {len(game.undone)}\n"
    )
    body += "".join(f"{format_moves(step.moves)}\n" for step in game.steps)
    return f"{body}sha256 {_digest(body)}\n"


def _oldest_format_for(game: Game) -> int:
    """The oldest format that can hold a game, so that as many releases as possible open it."""
    # Format 3 added the line "logic".
    if game.settings.kind in LOGICS:
        return 3
    # Format 2 added steps with several actions, such as "flag 1 2; reveal 0 0".
    for step in game.steps:
        actions = {move.action for move in step.moves}
        if len(actions) > 1:
            return 2
    return 1


def setup_text(game: Game) -> str:
    """The lines of a save that give a game's settings and its mines."""
    settings, level = game.settings, game.level
    lines = [
        f"level {level.rows} {level.cols} {level.mines}",
        f"first {settings.first}",
        f"win {settings.win}",
        f"no-guess {_yes_no(settings.kind != 'random')}",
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


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()


# Reading


def read_save(name: str, equipment: Equipment) -> Game:
    return parse_save(read_text(name), name, equipment)


def parse_save(text: str, name: str, equipment: Equipment) -> Game:
    """The game in the text of a save. ``name`` is the file's, for messages."""
    # Mail and editors may pad lines with spaces.
    text = _PADDED_LINE_END.sub("\n", text)
    _check_first_line(text, name)
    signed = _signed_text(text, name)
    _first_line, _, body = signed.partition("\n")
    try:
        return restore(_record_of(body), equipment)
    except MinesweeperError as error:
        raise file_error(name, f"is not a possible game ({error}); use an unchanged copy") from None


def _check_first_line(text: str, name: str) -> None:
    """Refuse a text unless it starts like ``msweep save 1``, with a format that we can read."""
    if not text:
        raise file_error(name, "is empty; give a file that 'save' wrote")
    first_line = _FIRST_LINE.match(text)
    if not first_line:
        # The whole text may be a piece of that line, such as "msweep sa" or "msweep save 1".
        begins_like_a_save = _OPENING.startswith(text.rstrip("0123456789"))
        cause = "is cut short" if begins_like_a_save else "is not a save"
        raise file_error(name, f"{cause}; give a file that 'save' wrote")
    version = int(first_line["format"])
    if version == 0:
        raise file_error(name, "has format 0, which no msweep writes; use an unchanged copy")
    if version > NEWEST_FORMAT:
        raise file_error(name, f"has format {version}, from a newer msweep; upgrade to open it")


def _signed_text(text: str, name: str) -> str:
    """A save without its last line, the checksum. One that does not match it is refused."""
    signed, marker, digest = text.rstrip().rpartition("sha256 ")
    if not marker or len(digest) < _DIGEST_LENGTH:
        cause = "is cut short: its last line, the checksum, is missing; use a whole copy"
        raise file_error(name, cause)
    if digest != _digest(signed):
        cause = "was edited or damaged: its checksum does not match; use an unchanged copy"
        raise file_error(name, cause)
    return signed


def _record_of(body: str) -> Record:
    """Split a save's body at its lines clock, paused and undone: setup above, and steps below."""
    progress = _PROGRESS.search(body)
    if not progress:
        raise _damaged("the clock cannot be read")
    return Record(
        setup=body[: progress.start()],
        steps=body[progress.end() :].splitlines(),
        undone=int(progress["undone"]),
        seconds=float(progress["seconds"]),
        paused=progress["paused"] == "yes",
    )


def restore(record: Record, equipment: Equipment) -> Game:
    """Rebuild a game by playing a record's steps. An impossible one raises MinesweeperError."""
    settings, deal = parse_setup(record.setup)
    game = Game.from_settings(settings, equipment, deal)
    for text in record.steps:
        step = game.play(parse_moves(text))
        if not step.did_something:
            raise _damaged(f"the move {quote(text)} does nothing")
        # A game deals new mines if its first reveal does not fit the deal that it was given.
        if game.deal is not deal:
            raise _damaged("the first reveal is not where the mines were dealt")
    for _ in range(record.undone):
        game.undo()
    if record.paused:
        game.pause()
    game.stopwatch.set(record.seconds)
    return game


def parse_setup(setup: str) -> tuple[Settings, Deal | None]:
    """Read what ``setup_text`` wrote: the settings, and the mines if they have been dealt."""
    found = _SETUP.fullmatch(setup)
    if not found:
        raise _damaged("the rules cannot be read")
    settings = _settings_in(found)
    # Only a game on a fixed layout can do without a seed.
    if settings.seed is None and found["origin"] != "fixed":
        raise _damaged("the seed is missing")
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
        raise _damaged("the layout does not fit the level")
    start = None
    if found["row"]:
        start = check_cell(level.rows, level.cols, int(found["row"]), int(found["col"]))
    return Deal(layout, start, fixed=found["origin"] == "fixed")


def _damaged(cause: str) -> MinesweeperError:
    return MinesweeperError("file_error", cause)
