"""From a typed line to a request. Only syntax is checked here."""

import re
from collections.abc import Sequence
from functools import lru_cache

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.levels import LEVEL_WORDS, MAX_SIDE
from minesweeper.engine.moves import Action, Move
from minesweeper.repl.commands import (
    ANY_CELL,
    BY_WORD,
    CELL,
    COL,
    FILE,
    LEVEL,
    NOTHING,
    ROW,
    TOPIC,
    Command,
    find,
)
from minesweeper.repl.session import Request
from minesweeper.text import quote, whole_number

MAX_LINE = 64 * 2**10
MAX_CELLS = MAX_SIDE**2
# A word, a "?", nothing before a bare cell, or else whatever is there. What follows may touch it: "r3 4".
_COMMAND = re.compile(r"\s*([^\W\d_]+|\?|(?=[(\[\d]|[-+]\d)|[^\s#]+)")
_FILE_NAME = r"""(?s)\s+(?:"([^"]+)"|'([^']+)'|([^#\s"'][^#]*))\s*(?:#.*)?"""
_CHESS_SQUARE = r"(?i)([a-z]+ )?([a-z][0-9]{1,2}|[0-9]{1,2}[a-z])"
_NUMBERS_TAKEN = {  # how many may follow a command, and the cause to give otherwise
    NOTHING: ({0}, "takes nothing after it"),
    ROW: ({1}, "needs one row"),
    COL: ({1}, "needs one column"),
    CELL: ({2}, "needs one row and one column"),
    ANY_CELL: ({0, 2}, "takes nothing, or one row and one column"),
    LEVEL: ({0, 3}, "takes easy, medium, hard, or ROWS COLS MINES"),
    TOPIC: ({0}, "takes one command"),
}


def parse(line: str) -> tuple[Command, Request] | None:
    """None for a blank line or a comment."""
    if len(line) > MAX_LINE:
        raise MinesweeperError("bad_arguments", too_long(MAX_LINE))
    found = _COMMAND.match(line)
    if not found:
        return None
    try:
        command, rest = find(found[1] or "reveal"), line[found.end() :]
        if command.takes == FILE:
            return command, Request(word=_file_name(command, rest))
        rest = rest.partition("#")[0]
        if ";" in rest:
            return _several_moves(line.partition("#")[0])
        if command.action:
            moves: list[Move] = []
            return _add_moves(command, found[1], rest, moves), Request(moves)
        return command, _request(command, _words(rest))
    except MinesweeperError as error:
        if re.fullmatch(_CHESS_SQUARE, " ".join(line.split())):
            cause = "a cell is named by two numbers, ROW COL, counted from 0; for example: r 3 4"
            raise MinesweeperError(error.code, cause) from None
        raise


def too_long(limit: int) -> str:
    return (
        f"the line is longer than the limit of {limit // 2**10:,} KiB; split it into shorter ones"
    )


def _words(text: str) -> list[str]:
    return (
        text.replace(",", " ")
        .replace("(", " ")
        .replace(")", " ")
        .replace("[", " ")
        .replace("]", " ")
        .split()
    )


def _several_moves(line: str) -> tuple[Command, Request]:
    """A line with a sweep in it is allowed, and scored, as a sweep."""
    moves: list[Move] = []
    commands = [
        _add_moves(find(found[1] or "reveal"), found[1], text[found.end() :], moves)
        for text in line.split(";")
        if (found := _COMMAND.match(text))
    ]
    return max(commands, key=lambda command: command.assists), Request(moves)


def _add_moves(command: Command, first_word: str, rest: str, moves: list[Move]) -> Command:
    """Read one part of a line: a verb and its cells, cells and their verb, or cells alone."""
    words = _words(rest)
    if not first_word and words and (last := words[-1].lstrip("0123456789-")).lower() in BY_WORD:
        command, words = (
            find(last),
            _words(rest[: rest.rindex(last)]),
        )  # it may touch the last number: "3 4f"
    action = command.action
    if not action:
        raise _no_move(command)
    if not words and action in (Action.CHORD, Action.SWEEP):
        moves.append(Move(Action.CHORD_ALL if action is Action.CHORD else action))
        return command
    if not words or len(words) % 2 or action is Action.SWEEP:
        raise _not_cells(command, words, f"{first_word} {rest}")
    spans = map(_span, words)
    for rows in spans:
        cols = next(spans)
        if not (rows and cols):
            raise _not_cells(command, words, f"{first_word} {rest}")
        if len(moves) + len(rows) * len(cols) > MAX_CELLS:
            raise MinesweeperError(
                "bad_arguments", f"a line names at most {MAX_CELLS:,} cells; name fewer"
            )
        for row in rows:
            for col in cols:
                moves.append(Move(action, (row, col)))
    return command


@lru_cache(maxsize=MAX_SIDE)
def _span(word: str) -> Sequence[int]:
    """The numbers that ``6`` or ``6-8`` names; none for any other word."""
    ends = tuple(number for end in word.split("-", 1) if (number := whole_number(end)) is not None)
    if len(ends) <= word.count("-"):
        return ()
    return ends if len(ends) == 1 else range(min(ends), max(ends) + 1)


def _two_verbs(text: str) -> MinesweeperError | None:
    """The refusal of moves that lack a ``;`` between them, with the ways to put it in."""
    words = re.findall(r"[^\W\d_]+|[^\sa-zA-Z]+", " ".join(_words(text)))
    verbs = {word for word in words if word.lower() in BY_WORD and BY_WORD[word.lower()].action}
    verb_first = " ".join(f"; {word}" if word in verbs else word for word in words)
    verb_last = " ".join(f"{word} ;" if word in verbs else word for word in words)
    readings = [verb_first] if words and words[0] in verbs else [verb_last, verb_first]
    ways = [
        way
        for reading in readings
        if ";" in (way := reading.strip("; ").replace(" ;", ";")) and _reads(way)
    ]
    if not ways:
        return None
    cure = " or ".join(quote(way, 60) for way in ways)
    return MinesweeperError(
        "bad_arguments", f"it is not clear which cells go with which move; write {cure}"
    )


def _reads(line: str) -> bool:
    try:
        return bool(parse(line))
    except MinesweeperError:
        return False


def _not_cells(command: Command, words: list[str], text: str) -> MinesweeperError:
    if two_verbs := _two_verbs(text):
        return two_verbs
    if command.takes == NOTHING:
        return _misuse(command, "takes no cell")
    if strange := next((word for word in words if not _span(word)), None):
        return _not_a_number(command, strange)
    return _misuse(command, "needs a row and a column for each cell")


def _request(command: Command, words: list[str]) -> Request:
    if len(words) == 1 and command.takes == TOPIC:
        return Request(word=find(words[0]).name)
    if len(words) == 1 and command.takes == LEVEL and words[0].lower() in LEVEL_WORDS:
        return Request(word=words[0].lower())
    counts, cause = _NUMBERS_TAKEN[command.takes]
    if len(words) not in counts:
        raise _misuse(command, cause)
    numbers = []
    for word in words:
        if (number := whole_number(word)) is None:
            raise _not_a_number(command, word)
        numbers.append(number)
    return Request(numbers=numbers)


def _file_name(command: Command, rest: str) -> str:
    name = re.fullmatch(_FILE_NAME, rest)
    if not name:
        raise _misuse(command, "needs the name of a file")
    if name[3] and not name[3][-1].isspace() and name.end(3) < len(rest):
        raise _misuse(command, "would cut this name at its #; put the name in quotes")
    return name[1] or name[2] or name[3].strip()


def _no_move(command: Command) -> MinesweeperError:
    return _misuse(command, "is no move, so it begins a line of its own")


def _not_a_number(command: Command, word: str) -> MinesweeperError:
    return _misuse(command, f"takes numbers in the digits 0 to 9, not {quote(word)}")


def _misuse(command: Command, cause: str) -> MinesweeperError:
    return MinesweeperError(
        "bad_arguments", f"'{command.name}' {cause}; for example: {command.sample}"
    )
