"""The menu, for a player who has named no level. It takes its numbers, and what 'new' takes."""

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.settings import EASY, HARD, MAX_SIDE, MEDIUM, Asked, Level
from minesweeper.repl.commands import BY_WORD
from minesweeper.repl.parser import read_new_game
from minesweeper.text import quote, whole_number

_MENU = {"1": HARD, "2": MEDIUM, "3": EASY}
_CUSTOM = ("4", "custom")
_NOT_ON_THE_MENU = "is not on the menu; try 3, 'easy single', or q to leave"


def choose_game(fewest_mines: int, rules: str) -> Asked | None:
    """Show the menu, and return the level and any kind of board chosen. None if the player leaves.

    A level must have at least ``fewest_mines``. ``rules`` is the text shown on request.
    """
    for key, level in _MENU.items():
        print(f"{key} {level.name.capitalize():<7} {level}")
    print("4 Custom")
    print("For a board that needs no guess, add how much thought it should take:")
    print("'easy single' (the least), 'easy pairs' or 'hard deep' (the most).")
    print("New to Minesweeper? Type 'rules'.")
    try:
        return _ask_game(fewest_mines, rules)
    except EOFError:
        print()
        return None


def _ask_game(fewest_mines: int, rules: str) -> Asked:
    """Ask until the answer is a game. Raises EOFError if the player leaves."""
    while True:
        answer = _ask("Choose a level, 1 to 4 (Enter for 3): ")
        if answer.lower() in ("rules", "help", "h", "?"):
            print(rules)
            continue
        try:
            return _game_of(answer, fewest_mines)
        except MinesweeperError as error:
            print(f"Refused: {error}")


def _game_of(answer: str, fewest_mines: int) -> Asked:
    """The settings that an answer asks for. With no level in it, the level is easy."""
    words = answer.lower().split()
    if words and BY_WORD.get(words[0]) is BY_WORD["new"]:
        del words[0]
    # Three numbers are rows, columns and mines. One, with or without a kind, is from the menu.
    choice = words.pop(0) if len(words) in (1, 2) and words[0] in (*_MENU, *_CUSTOM) else ""

    not_on_the_menu = MinesweeperError("bad_arguments", f"{quote(answer)} {_NOT_ON_THE_MENU}")
    try:
        request = read_new_game(words)
    except MinesweeperError:
        raise not_on_the_menu from None
    asked = request.new_game()
    if choice and "level" in asked:
        raise not_on_the_menu

    if choice in _CUSTOM:
        level = _ask_custom_level(fewest_mines)
    else:
        level = asked.get("level") or _MENU.get(choice, EASY)
    if level.mines < fewest_mines:
        raise MinesweeperError("bad_arguments", "--win flag needs a mine")
    return {**asked, "level": level}


def _ask_custom_level(fewest_mines: int) -> Level:
    """Ask for rows, columns and mines."""
    rows = _ask_number("Rows", 1, MAX_SIDE)
    cols = _ask_number("Columns", 1, MAX_SIDE)
    most_mines = rows * cols - 1
    if most_mines < fewest_mines:
        cause = "one cell has no room for a mine, and --win flag needs one"
        raise MinesweeperError("bad_arguments", cause)
    return Level(rows, cols, _ask_number("Mines", fewest_mines, most_mines))


def _ask_number(name: str, low: int, high: int) -> int:
    """Ask until the answer is a whole number from ``low`` to ``high``."""
    while True:
        answer = _ask(f"{name} ({low} to {high}): ")
        number = whole_number(answer)
        if number is not None and low <= number <= high:
            return number
        print(f"{quote(answer)} is not a whole number from {low} to {high}.")


def _ask(prompt: str) -> str:
    """Read an answer. A word that quits is treated like the end of the input."""
    answer = input(prompt).strip()
    if BY_WORD.get(answer.lower()) is BY_WORD["quit"]:
        raise EOFError
    return answer
