"""The command table. Parsing, permission, fairness, help, completion and "did you mean" all read it."""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.moves import Action
from minesweeper.referee.match import Forfeit
from minesweeper.repl.handlers import asking, playing
from minesweeper.repl.replies import Reply
from minesweeper.repl.session import Request, Session
from minesweeper.text import quote

TIME, SCORE = Forfeit

# What follows a command, as help shows it.
NOTHING, CELLS, CELL, ROW, FILE = "", "ROW COL...", "ROW COL", "ROW", "FILE"
COL, ANY_CELL, LEVEL, TOPIC = "COL", "[ROW COL]", "[LEVEL]", "[COMMAND]"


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
COMMANDS = (  # help shows them in this order
    Command("reveal", CELLS, playing.move, "open a cell: 'r 3 4', or '3 4' alone",
            "Opens cells. A number counts the mines around a cell; where there is none, its neighbours open "
            "too. Open every safe cell to win; open a mine and you lose.",
            "3 4", ("r", "open", "dig"), action=Action.REVEAL),
    Command("flag", CELLS, playing.move, "put a flag on a mine, or take it off",
            "Toggles flags. A flagged cell cannot be opened. You have as many flags as there are mines.",
            "1 2 1 3", ("f",), action=Action.FLAG),
    Command("chord", ANY_CELL, playing.move, "open around numbers that have their flags",
            "Opens the other neighbours of a number that has exactly that many flags around it. Alone, it "
            "does so for every such number, until nothing more opens. If a flag is wrong, you lose.",
            "3 4", ("c",), action=Action.CHORD),
    Command("rules", NOTHING, asking.rules, "how to play, with an example", "Tells how to play."),
    Command("hint", NOTHING, asking.hint, "a move, and the reason for it",
            "Names a safe cell with the simplest proof, or else the best guess and its risk. "
            "Like 'nudge', 'odds' and 'auto', it keeps the game out of the scores.",
            assists=True, forfeits=SCORE),
    Command("quit", NOTHING, playing.leave, "leave",
            "Leaves. A game played at a terminal is kept for 'msweep play --resume'.", aliases=("q", "exit")),
    Command("sweep", NOTHING, playing.move, "s: flag and chord",
            "Flags what a single number forces and chords, until only moves that need thought are left. It "
            "trusts your flags. The game still counts, but sets no best time.",
            aliases=("s",), assists=True, forfeits=TIME, action=Action.SWEEP),
    Command("mark", CELL, playing.move, "m: toggle a ?",
            "Toggles a ?, which is a note to yourself and stops nothing.", "3 4", ("m",), action=Action.MARK),
    Command("undo", NOTHING, playing.undo, "take back a move",
            "Takes back the last move, a losing one too. The game then no longer counts in the scores.",
            aliases=("u",), assists=True, forfeits=SCORE),
    Command("redo", NOTHING, playing.redo, "play it again",
            "Plays the move that was last undone.", assists=True),
    Command("show", NOTHING, asking.show, "draw the board", "Draws the board again.", aliases=("board",)),
    Command("view", CELL, asking.view, "move a large board",
            "Moves the window on a board that is too large for the terminal.", "40 60"),
    Command("look", CELL, asking.look, "a cell in words",
            "Says in words what a cell and its neighbours show.", "3 4"),
    Command("row", ROW, asking.row, "a row in words", "Says in words what a row shows.", "3"),
    Command("col", COL, asking.col, "a column in words", "Says in words what a column shows.", "4"),
    Command("frontier", ANY_CELL, asking.frontier, "unfinished numbers",
            "Says what each unfinished number still needs, and among which closed cells. It begins nearest "
            "the last move, or the cell that you give.", "3 4"),
    Command("pause", NOTHING, playing.pause, "stop the clock",
            "Stops the clock until 'resume'. The game can then no longer set a best time.", forfeits=TIME),
    Command("resume", NOTHING, playing.resume, "end a pause", "Goes on after a pause."),
    Command("surrender", NOTHING, playing.surrender, "give up", "Loses the game, and shows the mines."),
    Command("new", LEVEL, playing.new, "another board",
            "Starts another game: of the same level, or easy, medium, hard or ROWS COLS MINES.",
            "12 20 30", ("again",), assists=True),
    Command("restart", NOTHING, playing.restart, "the same mines again",
            "Starts again on the same mines, so the first move can lose.", assists=True),
    Command("save", FILE, playing.save, "save the game",
            "Saves the game. It replaces an earlier save, but no other file. Quote a name that has a #.",
            "game.txt", assists=True),
    Command("load", FILE, playing.load, "load a saved game",
            "Goes on with a saved game.", "game.txt", assists=True),
    Command("scores", NOTHING, asking.scores, "show the best times",
            "Shows the best times, the win rate and the streak. Only unaided games on a fresh seed count.",
            aliases=("stats",)),
    Command("nudge", NOTHING, asking.nudge, "where to look",
            "Says whether some cell is provably safe, and marks the numbers that show it.",
            assists=True, forfeits=SCORE),
    Command("odds", ANY_CELL, asking.odds, "the chance of a mine",
            "Draws each closed cell's chance of being a mine, or says one cell's. It does not trust flags.",
            "3 4", assists=True, forfeits=SCORE),
    Command("auto", NOTHING, asking.auto, "play what is provable",
            "Reveals every provably safe cell, as one move, and stops before a guess.",
            assists=True, forfeits=SCORE),
    Command("review", NOTHING, asking.review, "luck or mistake?",
            "Once the game is over, grades each reveal: safe, a forced guess or a needless one."),
    Command("trace", CELL, playing.trace, "reveal, with its calls",
            "Reveals a cell, and shows the calls that a recursive flood fill makes.", "3 4", assists=True),
    Command("help", TOPIC, asking.explain, "more on a command",
            "Lists the commands, or explains one.", "chord", ("h", "?")),
)
# fmt: on
BY_WORD = {word: command for command in COMMANDS for word in (command.name, *command.aliases)}


def find(word: str) -> Command:
    try:
        return BY_WORD[word.lower()]
    except KeyError:
        typed = word[:20].lower()
        meant = [command for command in COMMANDS if _is_typo_of(typed, command)]
        cure = (
            f"did you mean '{meant[0].name}'?"
            if meant
            else "'help' lists them, and 'rules' tells how to play"
        )
        raise MinesweeperError(
            "unknown_command", f"{quote(word)} is not a command; {cure}"
        ) from None


def _is_typo_of(typed: str, command: Command) -> bool:
    """A doubled key, the start of the name, or the name with one slip after its first letter."""
    if len(typed) < 3:
        return typed == typed[0] * 2 and typed[0] in command.aliases
    same = max(
        length for length in range(len(typed) + 1) if command.name.startswith(typed[:length])
    )
    rest, right = typed[same:], command.name[same:]
    swapped = rest[1::-1] + rest[2:]
    return same > 0 and (not rest or right in (rest[1:], swapped) or right[1:] in (rest, rest[1:]))
