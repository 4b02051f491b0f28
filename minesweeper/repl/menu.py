"""The menu of levels, for a player who has named none."""

from minesweeper.engine.levels import EASY, HARD, LEVEL_WORDS, MAX_SIDE, MEDIUM, Level
from minesweeper.repl.commands import BY_WORD
from minesweeper.text import quote, whole_number

_MENU = {"1": HARD, "2": MEDIUM, "3": EASY}
_CHOICES = _MENU | LEVEL_WORDS


def choose_level(fewest_mines: int, rules: str) -> Level | None:
    """Show the menu and return the level chosen, or None if the player leaves.

    A custom level must have at least ``fewest_mines``. ``rules`` is the text shown on request.
    """
    for key, level in _MENU.items():
        print(f"{key} {level.name.capitalize():<7} {level}")
    print("4 Custom")
    print("New to Minesweeper? Type 'rules'. For boards that never force a guess, type")
    print("'new single', 'new pairs' or 'new deep' once the game has begun.")
    try:
        return _ask_level(fewest_mines, rules)
    except EOFError:
        print()
        return None


def _ask_level(fewest_mines: int, rules: str) -> Level:
    """Ask until the answer is a level. Raises EOFError if the player leaves."""
    while True:
        choice = _ask("Choose a level, 1 to 4 (Enter for 3): ").lower() or "3"
        if choice in _CHOICES:
            return _CHOICES[choice]
        if choice in ("4", "custom"):
            level = _ask_custom_level(fewest_mines)
            if level:
                return level
            print("One cell has no room for a mine, and --win flag needs one.")
        elif choice in ("rules", "help", "h", "?"):
            print(rules)
        else:
            print(f"{quote(choice)} is not on the menu; type 1, 2, 3 or 4, or q to leave.")


def _ask_custom_level(fewest_mines: int) -> Level | None:
    """Ask for rows, columns and mines. None if that size has no room for ``fewest_mines``."""
    rows = _ask_number("Rows", 1, MAX_SIDE)
    cols = _ask_number("Columns", 1, MAX_SIDE)
    most_mines = rows * cols - 1
    if most_mines < fewest_mines:
        return None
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
