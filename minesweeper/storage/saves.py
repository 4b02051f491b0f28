"""Saves: a stored game as versioned text, with a checksum. docs/storage.rst describes it."""

import hashlib
import re

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment, Game
from minesweeper.files import MAX_FILE, check_replaceable, file_error, read_text, write_atomically
from minesweeper.referee.match import Match
from minesweeper.storage.stored_game import StoredGame, damaged, yes_no

NEWEST_FORMAT = 3
_OPENING = "msweep save "
_DIGEST_LENGTH = 64
_FIRST_LINE = re.compile(_OPENING + r"(?P<format>[0-9]{1,9})[ \t]*\n")
_PROGRESS = re.compile(
    r"^clock (?P<seconds>\d{1,12}\.\d{3})\npaused (?P<paused>yes|no)\nundone (?P<undone>\d{1,9})\n",
    re.ASCII | re.MULTILINE,
)
# The look behind keeps a long run of spaces from being tried again at each of them.
_PADDED_LINE_END = re.compile(r"(?<![ \t])[ \t]+\n")


# Writing


def write_save(name: str, game: Game) -> None:
    """Save a game to a file. An old file is replaced only if it is a save too."""
    check_replaceable(name, is_ours=_FIRST_LINE.match)
    text = format_save(game)
    if len(text) > MAX_FILE:
        raise file_error(name, "would be past the limit of 64 MiB, and could not be loaded")
    write_atomically(name, text)


def format_save(game: Game) -> str:
    stored = StoredGame.of(Match(game))
    body = (
        f"{_OPENING}{NEWEST_FORMAT}\n"
        f"{stored.setup}"
        f"clock {stored.seconds:.3f}\n"
        f"paused {yes_no(stored.paused)}\n"
        f"undone {stored.undone}\n"
    )
    body += "".join(f"{step}\n" for step in stored.steps)
    return f"{body}sha256 {_digest(body)}\n"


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
        return _game_in(body).restore(equipment)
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


def _game_in(body: str) -> StoredGame:
    """Split a save's body at its lines clock, paused and undone: setup above, and steps below."""
    progress = _PROGRESS.search(body)
    if not progress:
        raise damaged("the clock cannot be read")
    return StoredGame(
        setup=body[: progress.start()],
        steps=tuple(body[progress.end() :].splitlines()),
        undone=int(progress["undone"]),
        seconds=float(progress["seconds"]),
        paused=progress["paused"] == "yes",
    )
