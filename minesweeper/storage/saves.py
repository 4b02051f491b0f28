"""Saves: a match as versioned text. docs/formats.rst describes it.

A save holds the mines and the moves, and loading plays the moves again, so undo works afterwards.
"""

import hashlib
import os
import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from minesweeper.engine.cells import check_cell
from minesweeper.engine.dealing import Deal
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import GameStatus
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import First, Win
from minesweeper.referee.match import Equipment, Match, Rules
from minesweeper.storage.files import MAX_FILE, file_error, read_text, write_atomically
from minesweeper.text import decode, quote, whole_number

NEWEST_FORMAT = 2  # it adds steps of more than one action
_FIRST_LINE = re.compile(r"msweep save ([0-9]{1,9})[ \t]*\n")
_SETUP = re.compile(
    r"level (?P<rows>\d{1,4}) (?P<cols>\d{1,4}) (?P<mines>\d{1,6})\n"
    r"first (?P<first>\w{1,9})\nwin (?P<win>\w{1,9})\nno-guess (?P<no_guess>yes|no)\n"
    r"seed (?:none|(?P<seed>\d{1,15}))\n"
    r"layout (?:none|(?P<kind>fixed|dealt)(?: (?P<row>\d{1,3}) (?P<col>\d{1,3}))?)\n"
    r"(?P<layout>[*.\n]*)",
    re.ASCII,
)
_PROGRESS = re.compile(r"(?am)^clock (\d{1,12}\.\d{3})\npaused (yes|no)\nundone (\d{1,9})\n")


class Record(NamedTuple):
    """All that makes up a match. A save is one as text; the store keeps one in tables."""

    setup: str  # the rules and the mines
    moves: Sequence[str]  # with those that were undone, which come last
    undone: int
    seconds: float
    paused: bool


def setup_text(match: Match) -> str:
    game, rules = match.game, match.rules
    if game.fixed:
        start = f" {game.start[0]} {game.start[1]}" if game.start else ""
        layout = f"fixed{start}\n{game.layout}"
    elif game.last_deal:
        (row, col), dealt = game.last_deal
        layout = f"dealt {row} {col}\n{dealt}"
    else:
        layout = "none"
    return (
        f"level {game.level.rows} {game.level.cols} {game.level.mines}\n"
        f"first {rules.first}\nwin {rules.win}\nno-guess {_yes_no(rules.no_guess)}\n"
        f"seed {'none' if game.seed is None else game.seed}\nlayout {layout}\n"
    )


def restore(record: Record, equipment: Equipment) -> Match:
    """Play a record again. One that is not a possible game raises ``MinesweeperError``."""
    match = _set_up(record.setup, equipment)
    game, deal = match.game, match.game.last_deal
    for text in record.moves:
        if not match.play(_read_step(text)).did_something:
            raise _damaged(f"the move {quote(text)} does nothing")
        if game.last_deal is not deal:
            raise _damaged("the first reveal is not where the mines were dealt")
    for _ in range(record.undone):
        game.undo()
    if record.paused:
        game.pause()
    game.stopwatch.set(record.seconds)
    return match


def format_save(match: Match) -> str:
    game = match.game
    steps = "".join(f"{step}\n" for step in game.steps)
    body = (
        f"msweep save {2 if ';' in steps else 1}\n{setup_text(match)}"
        f"clock {game.seconds:.3f}\npaused {_yes_no(game.status is GameStatus.PAUSED)}\nundone {len(game.undone)}\n"
        + steps
    )
    return f"{body}sha256 {_digest(body)}\n"


def parse_save(text: str, name: str, equipment: Equipment) -> Match:
    text = re.sub(r"(?<![ \t])[ \t]+\n", "\n", text)  # mail and editors may pad lines
    first_line = _FIRST_LINE.match(text)
    if not first_line:
        cause = "is cut short" if "msweep save ".startswith(text.rstrip("12")) else "is not a save"
        raise file_error(name, f"{cause if text else 'is empty'}; give a file that 'save' wrote")
    if not 1 <= int(first_line[1]) <= NEWEST_FORMAT:
        raise file_error(
            name, f"has format {first_line[1]}, from a newer msweep; upgrade to open it"
        )
    body, found, digest = text.rstrip().rpartition("sha256 ")
    if not found or len(digest) < 64:
        raise file_error(
            name, "is cut short: its last line, the checksum, is missing; use a whole copy"
        )
    if digest != _digest(body):
        raise file_error(
            name, "was edited or damaged: its checksum does not match; use an unchanged copy"
        )
    try:
        progress = _PROGRESS.search(body)
        if not progress:
            raise _damaged("the clock cannot be read")
        setup, moves = (
            body[first_line.end() : progress.start()],
            body[progress.end() :].splitlines(),
        )
        record = Record(setup, moves, int(progress[3]), float(progress[1]), progress[2] == "yes")
        return restore(record, equipment)
    except MinesweeperError as error:
        raise file_error(name, f"is not a possible game ({error}); use an unchanged copy") from None


def read_save(name: str, equipment: Equipment) -> Match:
    return parse_save(read_text(name), name, equipment)


def write_save(name: str, match: Match) -> None:
    if os.path.exists(name) and not _is_save(name):
        raise file_error(name, "exists and is not a save, so it is left alone; choose another name")
    text = format_save(match)
    if len(text) > MAX_FILE:
        raise file_error(name, "would be past the limit of 64 MiB, and could not be loaded")
    write_atomically(name, text)


def _is_save(name: str) -> bool:
    if not os.path.isfile(name):
        return False
    try:
        with open(name, "rb") as file:
            return bool(_FIRST_LINE.match(decode(file.read(128))))
    except OSError:
        return False


def _set_up(setup: str, equipment: Equipment) -> Match:
    found = _SETUP.fullmatch(setup)
    if not found:
        raise _damaged("the rules cannot be read")
    level = Level(int(found["rows"]), int(found["cols"]), int(found["mines"]))
    layout = Layout.parse(found["layout"]) if found["kind"] else None
    start = (int(found["row"]), int(found["col"])) if found["row"] else None
    fixed = found["kind"] == "fixed"
    if layout and layout.level != level:
        raise _damaged("the layout does not fit the level")
    if not (found["seed"] or fixed):
        raise _damaged("the seed is missing")
    rules = Rules(cast(First, found["first"]), cast(Win, found["win"]), found["no_guess"] == "yes")
    seed = int(found["seed"]) if found["seed"] else None
    if start:
        check_cell(level.rows, level.cols, *start)
    if fixed:
        return Match(level, rules, seed, equipment, layout=layout, start=start)
    return Match(
        level, rules, seed, equipment, last_deal=Deal(start, layout) if start and layout else None
    )


def _read_step(text: str) -> list[Move]:
    return (
        [Move(Action.SURRENDER)]
        if text == "surrender"
        else [move for part in text.split("; ") for move in _read_moves(part)]
    )


def _read_moves(text: str) -> list[Move]:
    name, *words = text.split(" ")
    numbers = [number for word in words if (number := whole_number(word)) is not None]
    if (
        name not in ("reveal", "flag", "mark", "chord")
        or len(numbers) < len(words)
        or len(words) % 2
    ):
        raise _damaged(f"{quote(text)} is not a move")
    action = Action(name)
    return [Move(action, cell) for cell in zip(numbers[::2], numbers[1::2], strict=True)]


def _damaged(cause: str) -> MinesweeperError:
    return MinesweeperError("file_error", cause)


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"
