"""From a typed line to a command and its request. Only syntax is checked here."""

import re

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.settings import KINDS, LEVEL_WORDS, MAX_SIDE
from minesweeper.referee.match import Shortcut
from minesweeper.repl.commands import BY_WORD, OTHER_TOPICS, Command, Takes, find
from minesweeper.repl.session import Rectangle, Request
from minesweeper.text import quote, whole_number

MAX_LINE = 64 * 2**10
MAX_CELLS = MAX_SIDE**2

# The word that a line begins with. What follows may touch it, as in "r3 4".
_FIRST_WORD = re.compile(
    r"""\s*(?P<word>
        [^\W\d_]+                   # letters
      | \?                          # help
      | (?= [(\[\d] | [-+]\d )      # no word at all, before a bare cell
      | [^\s\#]+                    # anything else, to be refused by name
    )""",
    re.VERBOSE,
)
# The line that scripts send most: a letter and one cell.
_ONE_MOVE = re.compile(r"([rfc]) ([0-9]{1,3}) ([0-9]{1,3})")
# These two are seldom needed, so they are compiled only then.
_FILE_NAME = r"""(?sx)
    \s+ (?: "(?P<double>[^"]+)" | '(?P<single>[^']+)' | (?P<bare>[^\#\s"'][^\#]*) )
    \s* (?P<comment>\#.*)?
"""
_CHESS_SQUARE = r"(?i)([a-z]+ )?([a-z][0-9]{1,2}|[0-9]{1,2}[a-z])"
_DIGITS_AND_DASH = "0123456789-"
_PUNCTUATION_TO_SPACES = str.maketrans(",()[]", "     ")

# For the commands that take only numbers: how many they take, and what to say otherwise.
_NUMBERS_TAKEN = {
    Takes.NOTHING: ({0}, "takes nothing after it"),
    Takes.ROW: ({1}, "needs one row"),
    Takes.COL: ({1}, "needs one column"),
    Takes.OPTIONAL_NUMBER: ({0, 1}, "takes nothing, or one number"),
    Takes.CELL: ({2}, "needs one row and one column"),
    Takes.OPTIONAL_CELL: ({0, 2}, "takes nothing, or one row and one column"),
    Takes.CELL_OR_ALL: ({0, 2}, "takes nothing, 'all', or one row and one column"),
}


def parse(line: str) -> tuple[Command, Request] | None:
    """Read a line. Returns None for a blank line or a comment."""
    if len(line) > MAX_LINE:
        raise MinesweeperError("bad_arguments", too_long(MAX_LINE))
    try:
        return _parse(line)
    except MinesweeperError as error:
        # A cell named as in chess, such as "r b4", gets a refusal of its own.
        if re.fullmatch(_CHESS_SQUARE, " ".join(line.split())):
            cause = "a cell is named by two numbers, ROW COL, counted from 0; for example: r 3 4"
            raise MinesweeperError(error.code, cause) from None
        raise


def too_long(limit: int) -> str:
    """Why a line of more than ``limit`` bytes is refused."""
    kibibytes = limit // 2**10
    return f"the line is longer than the limit of {kibibytes:,} KiB; split it into shorter ones"


def _parse(line: str) -> tuple[Command, Request] | None:
    """A line's command, and the request that follows it. None for an empty line or a comment."""
    # A lone move such as "r 3 4" is read at once. Without this, piped moves take a quarter longer.
    one_move = _ONE_MOVE.fullmatch(line)
    if one_move:
        verb, row, col = one_move.groups()
        command = BY_WORD[verb]
        assert command.action
        return command, Request(only_move=(command.action, int(row), int(col)))

    found = _FIRST_WORD.match(line)
    if not found:
        return None
    # A bare cell, such as "3 4", has an empty first word.
    command = find(found["word"] or "reveal")
    rest = line[found.end() :]
    # A file's name may hold a # or a ;, so it is read before those are looked for.
    if command.takes is Takes.FILE:
        return command, Request(word=_file_name(command, rest))
    arguments = _without_comment(rest)
    # Only moves may share a line, so it is ``_parse_moves`` that refuses "undo; r 3 4".
    if command.is_move or ";" in arguments:
        return _parse_moves(_without_comment(line))
    return command, _request_of(command, _words(arguments))


def _without_comment(text: str) -> str:
    return text.partition("#")[0]


def _words(text: str) -> list[str]:
    """Split text at spaces, commas and brackets, so that ``(3, 4)`` reads as ``3 4``."""
    return text.translate(_PUNCTUATION_TO_SPACES).split()


# Moves


def _parse_moves(line: str) -> tuple[Command, Request]:
    """Read a line of moves set apart by ``;``, and pick one command to stand for the line."""
    commands: list[Command] = []
    moves: list[Rectangle | Shortcut] = []
    for part in line.split(";"):
        found = _FIRST_WORD.match(part)
        if found:
            command, words = _verb_and_cells(first_word=found[1], rest=part[found.end() :])
            commands.append(command)
            moves += _moves_of(command, words)
    _check_cell_count(moves)

    # A command that assists, such as 'sweep', stands for the line, so that --no-assist sees it.
    for command in commands:
        if command.assists:
            return command, Request(moves)
    return commands[0], Request(moves)


def _check_cell_count(moves: list[Rectangle | Shortcut]) -> None:
    """Refuse moves that name more cells than the largest board has."""
    cell_count = 0
    for move in moves:
        if isinstance(move, Rectangle):
            cell_count += len(move.rows) * len(move.cols)
    if cell_count > MAX_CELLS:
        cause = f"a line names at most {MAX_CELLS:,} cells; name fewer"
        raise MinesweeperError("bad_arguments", cause)


def _verb_and_cells(first_word: str, rest: str) -> tuple[Command, list[str]]:
    """The command of one move, and the words that name its cells.

    The verb may be first (``f 3 4``), last (``3 4 f``) or left out (``3 4``, a reveal).
    ``first_word`` is empty unless it is first.
    """
    words = _words(rest)
    if first_word:
        return find(first_word), words
    # A verb at the end may touch the last number, as in "3 4f".
    last_word = words[-1].lstrip(_DIGITS_AND_DASH) if words else ""
    if last_word.lower() in BY_WORD:
        before_verb = rest[: rest.rindex(last_word)]
        return find(last_word), _words(before_verb)
    return find("reveal"), words


def _moves_of(command: Command, words: list[str]) -> list[Rectangle | Shortcut]:
    """The moves of a verb with these words."""
    if not command.is_move:
        raise _misuse(command, "is no move, so it begins a line of its own")
    if command.shortcut and not words:
        return [command.shortcut]
    spans = [_span(word) for word in words]
    # The spans come in pairs: rows, and then columns. An empty one was no number.
    names_cells = len(spans) > 0 and len(spans) % 2 == 0 and all(spans)
    # A command with no action, such as 'sweep', takes no cells.
    action = command.action
    if action is None or not names_cells:
        raise _why_not_cells(command, words)
    return [Rectangle(action, spans[place], spans[place + 1]) for place in range(0, len(spans), 2)]


def _span(word: str) -> range:
    """The numbers that ``6`` or ``6-8`` names. For any other word, the range is empty."""
    first_word, dash, last_word = word.partition("-")
    first = whole_number(first_word)
    last = whole_number(last_word) if dash else first
    if first is None or last is None:
        return range(0)
    return range(min(first, last), max(first, last) + 1)


def _why_not_cells(command: Command, words: list[str]) -> MinesweeperError:
    """The refusal of a move whose words name no cells."""
    named = [BY_WORD.get(word.strip(_DIGITS_AND_DASH).lower()) for word in words]
    if any(other and other.is_move for other in named):
        cause = "a ; must stand between two moves; for example: r 1 2; f 3 4"
        return MinesweeperError("bad_arguments", cause)
    if not command.action:
        cause = f"'{command.name}' takes no cell; to follow a move with it, write: r 3 4; s"
        return MinesweeperError("bad_arguments", cause)
    for word in words:
        if not _span(word):
            return _not_a_number(command, word)
    return _misuse(command, "needs a row and a column for each cell")


# The other commands


def _request_of(command: Command, words: list[str]) -> Request:
    """Read the words after a command that takes neither moves nor a file."""
    if command.takes is Takes.COMMAND:
        return Request(word=_topic(command, words))
    if command.takes is Takes.SETTINGS:
        return read_new_game(words)
    if command.takes is Takes.CELL_OR_ALL and " ".join(words).lower() == "all":
        return Request(word="all")
    allowed_counts, cause = _NUMBERS_TAKEN[command.takes]
    if len(words) not in allowed_counts:
        raise _misuse(command, cause)
    return Request(numbers=_numbers(command, words))


def _numbers(command: Command, words: list[str]) -> list[int]:
    """The words as whole numbers. Any other word is refused."""
    numbers = []
    for word in words:
        number = whole_number(word)
        if number is None:
            raise _not_a_number(command, word)
        numbers.append(number)
    return numbers


def _topic(command: Command, words: list[str]) -> str:
    """What 'help' is asked about: a command's name or another topic. Empty if there is none."""
    if len(words) > 1:
        raise _misuse(command, "takes one command")
    if not words:
        return ""
    word = words[0].lower()
    return word if word in OTHER_TOPICS else find(words[0]).name


def read_new_game(words: list[str]) -> Request:
    """Read a level, a kind, or both in that order. A level is a name, or three numbers."""
    command = BY_WORD["new"]
    asked: dict[str, object] = {}
    if words and words[-1].lower() in KINDS:
        asked["kind"] = words.pop().lower()
    if len(words) == 3:
        return Request(numbers=_numbers(command, words), asked=asked)
    if len(words) == 1 and words[0].lower() in LEVEL_WORDS:
        asked["level"] = LEVEL_WORDS[words.pop().lower()]
    if words:
        levels = "easy, medium, hard or ROWS COLS MINES"
        raise _misuse(command, f"takes a level ({levels}), then a kind ({', '.join(KINDS)})")
    return Request(asked=asked)


def _file_name(command: Command, rest: str) -> str:
    """The file that ``rest`` names, in quotes or bare, before any comment."""
    found = re.fullmatch(_FILE_NAME, rest)
    if not found:
        raise _misuse(command, "needs the name of a file")
    bare = found["bare"]
    if bare is None:
        return found["double"] or found["single"]
    comment_touches_name = found["comment"] and not bare[-1].isspace()
    if comment_touches_name:
        raise _misuse(command, "would cut this name at its #; put the name in quotes")
    return bare.strip()


def _not_a_number(command: Command, word: str) -> MinesweeperError:
    return _misuse(command, f"takes numbers in the digits 0 to 9, not {quote(word)}")


def _misuse(command: Command, cause: str) -> MinesweeperError:
    """A refusal that names the command, says what is wrong, and gives an example."""
    message = f"'{command.name}' {cause}; for example: {command.sample}"
    return MinesweeperError("bad_arguments", message)
