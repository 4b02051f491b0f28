"""From a typed line to a request. Only syntax is checked here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.levels import LEVELS
from minesweeper.engine.words import quote, whole_number
from minesweeper.repl.commands import BY_WORD, CELL, CELLS, FILE, LEVEL, NOTHING, ROW, TOPIC, Command, find

MAX_LINE = 64 * 2**10
TOO_LONG = "the line is longer than the limit of 64 KiB; split it into shorter ones"
# A word, a "?", nothing before a bare cell, or else whatever is there. What follows may touch it: "r3 4".
_COMMAND = re.compile(r"\s*([^\W\d_]+|\?|(?=[(\d]|[-+]\d)|[^\s#]+)")
_FILE_NAME = re.compile(r"""\s+(?:"([^"]+)"|'([^']+)'|([^#\s"'][^#]*))\s*(?:#.*)?""", re.DOTALL)


# Nearly every line of a script is a move on one cell, plainly spelt. That takes a short cut.
_PLAIN_MOVE = re.compile(r"([rfmc]|reveal|flag) ([0-9]{1,4}) ([0-9]{1,4})")


class Request(NamedTuple):
    command: Command
    cells: Sequence[Cell] = ()
    numbers: Sequence[int] = ()  # a row, or the size of a level
    word: str = ""  # a file, a level or a topic


def parse(line: str) -> Request | None:
    """None for a blank line or a comment."""
    if plain := _PLAIN_MOVE.fullmatch(line):
        word, row, col = plain.groups()
        return Request(BY_WORD[word], ((int(row), int(col)),))
    if len(line) > MAX_LINE:
        raise MinesweeperError("bad_arguments", TOO_LONG)
    found = _COMMAND.match(line)
    if not found:
        return None
    command, rest = find(found[1] or "reveal"), line[found.end() :]
    takes = command.takes
    if takes == FILE:
        name = _FILE_NAME.fullmatch(rest)
        if not name:
            raise _misuse(command, "needs the name of a file")
        if name[3] and not name[3][-1].isspace() and name.end(3) < len(rest):
            raise _misuse(command, "would cut this name at its #; put the name in quotes")
        return Request(command, word=name[1] or name[2] or name[3].strip())

    text = rest.partition("#")[0]
    words = text.replace(",", " ").replace("(", " ").replace(")", " ").split()
    if takes in (CELL, CELLS):
        numbers = _numbers(command, words)
        if takes == CELL and len(numbers) != 2:
            raise _misuse(command, "needs one row and one column")
        if not numbers or len(numbers) % 2:
            raise _misuse(command, "needs a row and a column for each cell")
        return Request(command, list(zip(numbers[::2], numbers[1::2], strict=True)))
    if takes == NOTHING and text.strip():
        raise _misuse(command, "takes nothing after it")
    if takes == TOPIC and words:
        if len(words) > 1:
            raise _misuse(command, "takes one command")
        return Request(command, word=find(words[0]).name)
    if takes == LEVEL and words:
        if len(words) == 1 and words[0].lower() in LEVELS:
            return Request(command, word=words[0].lower())
        if len(words) != 3:
            raise _misuse(command, "takes easy, medium, hard, or ROWS COLS MINES")
    if takes == ROW and len(words) != 1:
        raise _misuse(command, "needs one row")
    return Request(command, numbers=_numbers(command, words))


def _numbers(command: Command, words: list[str]) -> list[int]:
    numbers = []
    for word in words:
        number = whole_number(word)
        if number is None:
            raise _misuse(command, f"takes numbers in the digits 0 to 9, not {quote(word)}")
        numbers.append(number)
    return numbers


def _misuse(command: Command, cause: str) -> MinesweeperError:
    return MinesweeperError("bad_arguments", f"'{command.name}' {cause}; for example: {command.sample}")
