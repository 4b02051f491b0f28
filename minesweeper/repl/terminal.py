"""Typing at a terminal: the prompt, tab completion and the menu."""

import glob
import os
import sys
from collections.abc import Iterator

from minesweeper import platforms
from minesweeper.display.sentences import RULES
from minesweeper.engine.levels import EASY, HARD, LEVEL_WORDS, MAX_SIDE, MEDIUM, Level
from minesweeper.repl.commands import BY_WORD, COMMANDS, Takes
from minesweeper.text import quote, whole_number

_PROMPT = "> "
_MENU = {"1": HARD, "2": MEDIUM, "3": EASY}
_WORDS_TAKEN = {
    Takes.COMMAND: [command.name for command in COMMANDS],
    Takes.SETTINGS: list(LEVEL_WORDS),
}


def prepare() -> None:
    """Turn on history and completion, where the platform has them."""
    try:
        import readline
    except ImportError:
        return

    def complete(word: str, attempt: int) -> str | None:
        found = completions(readline.get_line_buffer()[: readline.get_begidx()], word)
        return found[attempt] if attempt < len(found) else None

    readline.set_completer_delims(" \t")
    readline.set_completer(complete)
    libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")


def completions(before: str, word: str) -> list[str]:
    """The ways to finish a word, given what stands before it on the line."""
    # Only the last move of a line matters.
    before = before.rpartition(";")[2].strip().lower()
    if not before:
        takes = Takes.COMMAND
    elif before in BY_WORD:
        takes = BY_WORD[before].takes
    else:
        return []
    if takes is Takes.FILE:
        paths = sorted(glob.glob(glob.escape(os.path.expanduser(word)) + "*"))
        return [path + os.sep if os.path.isdir(path) else path for path in paths]
    names = _WORDS_TAKEN.get(takes, [])
    return [f"{name} " for name in names if name.startswith(word.lower())]


def typed_lines() -> Iterator[str]:
    """Ctrl-C drops a line that is half typed; on an empty one it is passed on, to end the program."""
    while True:
        try:
            with platforms.after_suspension(
                lambda: print(_PROMPT + _half_typed(), end="", flush=True)
            ):
                line = input(_PROMPT)
        except EOFError:
            print()
            return
        except KeyboardInterrupt:
            if not _half_typed():
                raise
            print("^C")
        else:
            yield line


def _half_typed() -> str:
    """Only readline can tell. libedit keeps the last whole line there until a key is pressed."""
    line: str = sys.modules["readline"].get_line_buffer() if "readline" in sys.modules else ""
    return "" if line.endswith("\n") else line


def choose_level(fewest_mines: int) -> Level | None:
    """The menu. None if the player leaves."""
    for key, level in _MENU.items():
        print(f"{key} {level.name.capitalize():<7} {level}")
    print("4 Custom")
    print("New to Minesweeper? Type 'rules'.")
    try:
        while True:
            choice = _ask("Choose a level, 1 to 4 (Enter for 3): ").lower() or "3"
            if choice in ("4", "custom"):
                rows, cols = _ask_number("Rows", 1, MAX_SIDE), _ask_number("Columns", 1, MAX_SIDE)
                if fewest_mines < rows * cols:
                    return Level(rows, cols, _ask_number("Mines", fewest_mines, rows * cols - 1))
                print("One cell has no room for a mine, and --win flag needs one.")
            elif chosen := _MENU.get(choice) or LEVEL_WORDS.get(choice):
                return chosen
            elif choice in ("rules", "help", "h", "?"):
                print(RULES)
            else:
                print(f"{quote(choice)} is not on the menu; type 1, 2, 3 or 4, or q to leave.")
    except EOFError:
        print()
        return None


def _ask(prompt: str) -> str:
    answer = input(prompt).strip()
    if BY_WORD.get(answer.lower()) is BY_WORD["quit"]:
        raise EOFError
    return answer


def _ask_number(name: str, low: int, high: int) -> int:
    while True:
        answer = _ask(f"{name} ({low} to {high}): ")
        number = whole_number(answer)
        if number is not None and low <= number <= high:
            return number
        print(f"{quote(answer)} is not a whole number from {low} to {high}.")
