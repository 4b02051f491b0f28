"""The command table. Parsing, permission, fairness, help, completion and "did you mean" all read it."""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.engine import CHORD, FLAG, MARK, REVEAL, Action, MinesweeperError
from minesweeper.referee.match import Forfeit
from minesweeper.repl.handlers import asking, playing
from minesweeper.repl.replies import Reply
from minesweeper.repl.session import Request, Session
from minesweeper.storage.text import quote

TIME, SCORE = Forfeit

# What follows a command, as help shows it.
NOTHING, CELLS, CELL, ROW, FILE = "", "ROW COL...", "ROW COL", "ROW", "FILE"
LEVEL, TOPIC = "[LEVEL]", "[COMMAND]"


class Command(NamedTuple):
    name: str
    takes: str
    handler: Callable[[Session, Request], Reply]
    summary: str
    detail: str
    example: str = ""  # of what follows the name
    aliases: tuple[str, ...] = ()
    assists: bool = False  # refused under --no-assist
    forfeits: Forfeit | None = None
    action: Action | None = None  # of a move

    @property
    def usage(self) -> str:
        return f"{self.name} {self.takes}".strip()

    @property
    def sample(self) -> str:
        return f"{self.name} {self.example}".strip()


# fmt: off
COMMANDS = (
    Command("reveal", CELLS, playing.move, "open a cell; '3 4' alone does too",
            "Opens cells. A number counts the mines around a cell; where there is none, its neighbours open "
            "too. Open every safe cell to win; open a mine and you lose.", "3 4", ("r",), action=REVEAL),
    Command("flag", CELLS, playing.move, "put a flag on, or take it off",
            "Toggles flags. A flagged cell cannot be opened. You have as many flags as there are mines.",
            "1 2 1 3", ("f",), action=FLAG),
    Command("mark", CELLS, playing.move, "put a ? on, or take it off",
            "Toggles a ?, which is a note to yourself and stops nothing.", "3 4", ("m",), action=MARK),
    Command("chord", CELLS, playing.move, "open around a number that has all its flags",
            "On an open number with exactly that many flags around it, opens its other neighbours. "
            "If one of the flags is wrong, you lose.", "3 4", ("c",), action=CHORD),
    Command("undo", NOTHING, playing.undo, "take back a move",
            "Takes back the last move, a losing one too. The game then no longer counts in the scores.",
            aliases=("u",), assists=True, forfeits=SCORE),
    Command("redo", NOTHING, playing.redo, "play it again",
            "Plays the move that was last undone.", assists=True),
    Command("show", NOTHING, asking.show, "draw the board", "Draws the board again."),
    Command("view", CELL, asking.view, "move a large board",
            "Moves the window on a board that is too large for the terminal.", "40 60"),
    Command("look", CELL, asking.look, "say what is at a cell",
            "Says in words what a cell and its neighbours show.", "3 4"),
    Command("row", ROW, asking.row, "say what is in a row", "Says in words what a row shows.", "3"),
    Command("pause", NOTHING, playing.pause, "stop the clock",
            "Stops the clock until 'resume'. The game can then no longer set a best time.", forfeits=TIME),
    Command("resume", NOTHING, playing.resume, "go on after a pause", "Goes on after a pause."),
    Command("surrender", NOTHING, playing.surrender, "give up", "Loses the game, and shows the mines."),
    Command("new", LEVEL, playing.new, "another board",
            "Starts another game: of the same level, or easy, medium, hard or ROWS COLS MINES.",
            "12 20 30", assists=True),
    Command("restart", NOTHING, playing.restart, "the same mines again",
            "Starts again on the same mines, so the first move can lose.", assists=True),
    Command("save", FILE, playing.save, "save the game",
            "Saves the game. It replaces an earlier save, but no other file. Quote a name that has a #.",
            "game.txt", assists=True),
    Command("load", FILE, playing.load, "load a saved game",
            "Goes on with a saved game.", "game.txt", assists=True),
    Command("scores", NOTHING, asking.scores, "show the best times",
            "Shows the best times, and the games played and won. Only unaided games on a fresh seed count."),
    Command("hint", NOTHING, asking.hint, "a move, and the reason",
            "Names a safe cell with the simplest proof, or else the best guess and its risk. "
            "Like 'odds' and 'auto', it keeps the game out of the scores.", assists=True, forfeits=SCORE),
    Command("odds", NOTHING, asking.odds, "the chance of each mine",
            "Draws each closed cell's chance of being a mine. Your flags are not trusted.",
            assists=True, forfeits=SCORE),
    Command("auto", NOTHING, asking.auto, "play what is provable",
            "Reveals every provably safe cell, as one move, and stops before a guess.",
            assists=True, forfeits=SCORE),
    Command("review", NOTHING, asking.review, "luck or mistake?",
            "Once the game is over, grades each reveal: safe, a forced guess or a needless one."),
    Command("trace", CELL, playing.trace, "reveal, with its calls",
            "Reveals a cell, and shows the calls that a recursive flood fill makes.", "3 4", assists=True),
    Command("help", TOPIC, asking.explain, "more on a command",
            "Lists the commands, or explains one.", "chord", ("?",)),
    Command("quit", NOTHING, playing.leave, "leave",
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
