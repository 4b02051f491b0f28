"""From a typed line to a request. Only syntax is checked here."""

import re

from minesweeper.engine import LEVELS, MinesweeperError, Move
from minesweeper.repl.commands import CELL, FILE, LEVEL, NOTHING, ROW, TOPIC, Command, find
from minesweeper.repl.session import Request
from minesweeper.storage.text import quote, whole_number

MAX_LINE = 64 * 2**10
TOO_LONG = "the line is longer than the limit of 64 KiB; split it into shorter ones"
# A word, a "?", nothing before a bare cell, or else whatever is there. What follows may touch it: "r3 4".
_COMMAND = re.compile(r"\s*([^\W\d_]+|\?|(?=[(\d]|[-+]\d)|[^\s#]+)")
_FILE_NAME = re.compile(r"""\s+(?:"([^"]+)"|'([^']+)'|([^#\s"'][^#]*))\s*(?:#.*)?""", re.DOTALL)
_NUMBERS_TAKEN = {  # how many may follow a command, and the cause to give otherwise
    NOTHING: ({0}, "takes nothing after it"),
    ROW: ({1}, "needs one row"),
    CELL: ({2}, "needs one row and one column"),
    LEVEL: ({0, 3}, "takes easy, medium, hard, or ROWS COLS MINES"),
    TOPIC: ({0}, "takes one command"),
}


def parse(line: str) -> tuple[Command, Request] | None:
    """None for a blank line or a comment."""
    if len(line) > MAX_LINE:
        raise MinesweeperError("bad_arguments", TOO_LONG)
    found = _COMMAND.match(line)
    if not found:
        return None
    command, rest = find(found[1] or "reveal"), line[found.end() :]
    if command.takes == FILE:
        return command, Request(word=_file_name(command, rest))
    words = rest.partition("#")[0].replace(",", " ").replace("(", " ").replace(")", " ").split()
    return command, Request(_moves(command, words)) if command.action else _request(command, words)


def _moves(command: Command, words: list[str]) -> list[Move]:
    assert command.action
    numbers = _numbers(command, words)
    if not numbers or len(numbers) % 2:
        raise _misuse(command, "needs a row and a column for each cell")
    return [Move(command.action, (numbers[row], numbers[row + 1])) for row in range(0, len(numbers), 2)]


def _request(command: Command, words: list[str]) -> Request:
    if len(words) == 1 and command.takes == TOPIC:
        return Request(word=find(words[0]).name)
    if len(words) == 1 and command.takes == LEVEL and words[0].lower() in LEVELS:
        return Request(word=words[0].lower())
    counts, cause = _NUMBERS_TAKEN[command.takes]
    if len(words) not in counts:
        raise _misuse(command, cause)
    return Request(numbers=_numbers(command, words))


def _file_name(command: Command, rest: str) -> str:
    name = _FILE_NAME.fullmatch(rest)
    if not name:
        raise _misuse(command, "needs the name of a file")
    if name[3] and not name[3][-1].isspace() and name.end(3) < len(rest):
        raise _misuse(command, "would cut this name at its #; put the name in quotes")
    return name[1] or name[2] or name[3].strip()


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
