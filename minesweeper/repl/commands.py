"""The command table. Parsing, permission, help, completion and "did you mean" all read it."""

from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.words import quote

# What follows a command, as help shows it.
NOTHING, CELLS, CELL, ROW, FILE = "", "ROW COL...", "ROW COL", "ROW", "FILE"
LEVEL, TOPIC = "[LEVEL]", "[COMMAND]"


class Command(NamedTuple):
    name: str
    takes: str
    summary: str
    detail: str
    example: str = ""  # of what follows the name
    aliases: tuple[str, ...] = ()
    assists: bool = False  # refused under --no-assist

    @property
    def usage(self) -> str:
        return f"{self.name} {self.takes}".strip()

    @property
    def sample(self) -> str:
        return f"{self.name} {self.example}".strip()


# fmt: off
COMMANDS = (
    Command("reveal", CELLS, "open a cell; '3 4' alone does too",
            "Opens cells. A number counts the mines around a cell; where there is none, its neighbours open "
            "too. Open every safe cell to win; open a mine and you lose.", "3 4", ("r",)),
    Command("flag", CELLS, "put a flag on, or take it off",
            "Toggles flags. A flagged cell cannot be opened. You have as many flags as there are mines.",
            "1 2 1 3", ("f",)),
    Command("mark", CELLS, "put a ? on, or take it off",
            "Toggles a ?, which is a note to yourself and stops nothing.", "3 4", ("m",)),
    Command("chord", CELLS, "open around a number that has all its flags",
            "On an open number with exactly that many flags around it, opens its other neighbours. "
            "If one of the flags is wrong, you lose.", "3 4", ("c",)),
    Command("undo", NOTHING, "take back a move",
            "Takes back the last move, a losing one too. The game then no longer counts in the scores.",
            aliases=("u",), assists=True),
    Command("redo", NOTHING, "play it again", "Plays the move that was last undone.", assists=True),
    Command("show", NOTHING, "draw the board", "Draws the board again."),
    Command("view", CELL, "move a large board",
            "Moves the window on a board that is too large for the terminal.", "40 60"),
    Command("look", CELL, "say what is at a cell",
            "Says in words what a cell and its neighbours show.", "3 4"),
    Command("row", ROW, "say what is in a row", "Says in words what a row shows.", "3"),
    Command("pause", NOTHING, "stop the clock",
            "Stops the clock until 'resume'. The game can then no longer set a best time."),
    Command("resume", NOTHING, "go on after a pause", "Goes on after a pause."),
    Command("surrender", NOTHING, "give up", "Loses the game, and shows the mines."),
    Command("new", LEVEL, "another board",
            "Starts another game: of the same level, or easy, medium, hard or ROWS COLS MINES.",
            "12 20 30", assists=True),
    Command("restart", NOTHING, "the same mines again",
            "Starts again on the same mines, so the first move can lose.", assists=True),
    Command("save", FILE, "save the game",
            "Saves the game. It replaces an earlier save, but no other file. Quote a name that has a #.",
            "game.txt", assists=True),
    Command("load", FILE, "load a saved game", "Goes on with a saved game.", "game.txt", assists=True),
    Command("scores", NOTHING, "show the best times",
            "Shows the best times, and the games played and won. Only unaided games on a fresh seed count."),
    Command("hint", NOTHING, "a move, and the reason",
            "Names a safe cell with the simplest proof, or else the best guess and its risk. "
            "Like 'odds' and 'auto', it keeps the game out of the scores.", assists=True),
    Command("odds", NOTHING, "the chance of each mine",
            "Draws each closed cell's chance of being a mine. Your flags are not trusted.", assists=True),
    Command("auto", NOTHING, "play what is provable",
            "Reveals every provably safe cell, as one move, and stops before a guess.", assists=True),
    Command("review", NOTHING, "luck or mistake?",
            "Once the game is over, grades each reveal: safe, a forced guess or a needless one."),
    Command("trace", CELL, "reveal, with its calls",
            "Reveals a cell, and shows the calls that a recursive flood fill makes.", "3 4", assists=True),
    Command("help", TOPIC, "more on a command",
            "Lists the commands, or explains one.", "chord", ("?",)),
    Command("quit", NOTHING, "leave",
            "Leaves. A game played at a terminal is kept for 'msweep play --resume'.", aliases=("q", "exit")),
)
# fmt: on
BY_WORD = {word: command for command in COMMANDS for word in (command.name, *command.aliases)}


def find(word: str) -> Command:
    try:
        return BY_WORD[word.lower()]
    except KeyError:
        from difflib import get_close_matches

        typed, names = word[:20].lower(), list(BY_WORD)
        nearest = [name for name in names if name.startswith(typed)] or get_close_matches(typed, names, 1)
        cure = f"did you mean '{BY_WORD[nearest[0]].name}'?" if nearest else "'help' lists the commands"
        raise MinesweeperError("unknown_command", f"{quote(word)} is not a command; {cure}") from None
