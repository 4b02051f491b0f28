"""The command table. Parsing, permission, help, completion and "did you mean" all read it."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.moves import Action
from minesweeper.referee.match import Forfeit, Shortcut
from minesweeper.repl.handlers import asking, playing
from minesweeper.repl.replies import Reply
from minesweeper.repl.session import Request, Session
from minesweeper.text import quote


class Takes(Enum):
    """What follows a command's name, as help shows it."""

    NOTHING = ""
    CELL = "ROW COL"
    CELLS = "ROW COL..."
    OPTIONAL_CELL = "[ROW COL]"
    CELL_OR_ALL = "[CELL|all]"
    ROW = "ROW"
    COL = "COL"
    OPTIONAL_NUMBER = "[N]"
    FILE = "FILE"
    SETTINGS = "[LEVEL KIND]"
    COMMAND = "[COMMAND]"


class Command(NamedTuple):
    name: str
    takes: Takes
    handler: Callable[[Session, Request], Reply]
    # What 'help' says of it, and what 'help NAME' says.
    summary: str
    detail: str
    # An example of what follows the name.
    example: str = ""
    aliases: tuple[str, ...] = ()
    # Whether --no-assist refuses it.
    assists: bool = False
    # What using it costs in the scores. What 'undo' and the moves cost is judged case by case.
    forfeits: Forfeit | None = None
    # For a move: what it does to each cell that follows it, and what it does when none does.
    action: Action | None = None
    shortcut: Shortcut | None = None

    @property
    def is_move(self) -> bool:
        return bool(self.action or self.shortcut)

    @property
    def usage(self) -> str:
        """The command's form, such as ``view ROW COL``."""
        return f"{self.name} {self.takes.value}".strip()

    @property
    def sample(self) -> str:
        """A whole line that uses the command, such as ``view 40 60``."""
        return f"{self.name} {self.example}".strip()


KIND_MEANINGS = {
    "random": "the ordinary deal, which may force you to guess.",
    "no-guess": "never a guess, but nothing is promised of how hard it is.",
    "single": "never a guess, and one number at a time is enough. Start with this.",
    "pairs": "never a guess, but you will often need two numbers together.",
    "deep": "never a guess, but at times you need more numbers, or the mine total.",
}

# Help shows them in this order. A row of the table is easier to scan than a field to a line.
# fmt: off
COMMANDS = (
    Command("reveal", Takes.CELLS, playing.move, "open a cell: 'r 3 4', or '3 4' alone",
            "Opens cells. A number counts the mines around a cell; where there is none, its "
            "neighbours open too. Open every safe cell to win; open a mine and you lose.",
            example="3 4", aliases=("r", "open", "dig"), action=Action.REVEAL),
    Command("flag", Takes.CELLS, playing.move, "put a flag on a mine, or take it off",
            "Toggles flags. A flagged cell cannot be opened. You have as many flags as there are "
            "mines.",
            example="1 2 1 3", aliases=("f",), action=Action.FLAG),
    Command("sweep", Takes.NOTHING, playing.move, "make the easy moves, trusting your flags",
            "Flags what a single number forces and chords, until only moves that need thought are "
            "left. It trusts your flags, but is held while a number has too many. If it makes a "
            "move, the game sets no best time, unless the board is of the kind pairs or deep.",
            aliases=("s",), assists=True, shortcut=Shortcut.SWEEP),
    Command("chord", Takes.OPTIONAL_CELL, playing.move, "open around a number with its flags",
            "Opens the other neighbours of a number that has exactly that many flags around it. "
            "Alone, it does so for every such number, until nothing more opens. If a flag is "
            "wrong, you lose.",
            example="3 4", aliases=("c",), action=Action.CHORD, shortcut=Shortcut.CHORD_ALL),
    Command("hint", Takes.NOTHING, asking.hint, "the next step and why, but then no score",
            "Tells the simplest step that you have not yet taken, why it is right, and what to "
            "type; or else the best guess and its risk. After 'hint', 'nudge', 'odds' or 'auto', "
            "the game does not count in your scores.",
            assists=True, forfeits=Forfeit.RANKING),
    Command("undo", Takes.NOTHING, playing.undo, "take back a move",
            "Takes back the last move, a losing one too. Unless that only changed flags or marks, "
            "the game then does not count in your scores.",
            aliases=("u",), assists=True),
    Command("new", Takes.SETTINGS, playing.new, "another board, such as 'new easy single'",
            "Starts another game. What you leave out stays as it is.\n"
            "LEVEL is easy, medium, hard, or ROWS COLS MINES. KIND is one of these:\n"
            + "\n".join(f"{kind}: {meaning}" for kind, meaning in KIND_MEANINGS.items()),
            example="easy pairs", aliases=("again",), assists=True),
    Command("review", Takes.NOTHING, asking.review, "after a loss or 'surrender': see why",
            "Once the game is over, says why you lost or what you missed, on the board as it "
            "stood, and lists your guesses, forced or needless."),
    Command("rules", Takes.NOTHING, asking.rules, "how to play, with an example",
            "Tells how to play."),
    Command("quit", Takes.NOTHING, playing.leave, "leave",
            "Leaves. A game played at a terminal is kept for 'msweep play --resume'.",
            aliases=("q", "exit")),
    Command("mark", Takes.CELL, playing.move, "m: toggle a ?",
            "Toggles a ?, which is a note to yourself and stops nothing.",
            example="3 4", aliases=("m",), action=Action.MARK),
    Command("redo", Takes.NOTHING, playing.redo, "play it again",
            "Plays the move that was last undone.",
            assists=True),
    Command("show", Takes.NOTHING, asking.show, "draw the board",
            "Draws the board again.",
            aliases=("board",)),
    Command("view", Takes.CELL, asking.view, "move a large board",
            "Moves the window on a board that is too large for the terminal.",
            example="40 60"),
    Command("look", Takes.CELL, asking.look, "a cell in words",
            "Says in words what a cell and its neighbours show.",
            example="3 4"),
    Command("row", Takes.ROW, asking.row, "a row in words",
            "Says in words what a row shows.",
            example="3"),
    Command("col", Takes.COL, asking.col, "a column in words",
            "Says in words what a column shows.",
            example="4"),
    Command("frontier", Takes.CELL_OR_ALL, asking.frontier, "unfinished numbers",
            "Says what eight unfinished numbers still need, and among which closed cells: first "
            "those that decide a cell, then those nearest the last move. With a cell, it tells "
            "the nearest to that. 'frontier all' tells every one.",
            example="3 4"),
    Command("pause", Takes.NOTHING, playing.pause, "stop the clock",
            "Stops the clock until 'resume'. The game can then no longer set a best time.",
            forfeits=Forfeit.BEST_TIME),
    Command("resume", Takes.NOTHING, playing.resume, "end a pause",
            "Goes on after a pause."),
    Command("surrender", Takes.NOTHING, playing.surrender, "give up",
            "Loses the game, and shows the mines."),
    Command("restart", Takes.NOTHING, playing.restart, "the same mines again",
            "Starts again on the same mines, so the first move can lose.",
            assists=True),
    Command("save", Takes.FILE, playing.save, "save the game",
            "Saves the game. It replaces an earlier save, but no other file. Quote a name that "
            "has a #.",
            example="game.txt", assists=True),
    Command("load", Takes.FILE, playing.load, "load a saved game",
            "Goes on with a saved game.",
            example="game.txt", assists=True),
    Command("games", Takes.OPTIONAL_NUMBER, playing.games, "unfinished games",
            "Lists your unfinished games, the newest first. With a number, it goes on with that "
            "one, and keeps the game that you leave.",
            example="2", assists=True),
    Command("scores", Takes.NOTHING, asking.scores, "show the best times",
            "Shows the best times, the win rate and the streak. Only unaided games on a fresh "
            "seed count. A game counts as lost after a guess on a board that needs none, or a "
            "full set of flags that fits every number but is wrong.",
            aliases=("stats",)),
    Command("nudge", Takes.NOTHING, asking.nudge, "where to look",
            "Marks the numbers that the next hint would use, but does not say what they show.",
            assists=True, forfeits=Forfeit.RANKING),
    Command("odds", Takes.OPTIONAL_CELL, asking.odds, "the chance of a mine",
            "Draws each closed cell's chance of being a mine, or says one cell's. It does not "
            "trust flags.",
            example="3 4", assists=True, forfeits=Forfeit.RANKING),
    Command("auto", Takes.NOTHING, playing.auto, "play what is provable",
            "Reveals every provably safe cell, as one move, and stops before a guess.",
            assists=True, forfeits=Forfeit.RANKING),
    Command("trace", Takes.CELL, playing.trace, "reveal, with its calls",
            "Reveals a cell, and shows the calls that a recursive flood fill makes.",
            example="3 4", assists=True),
    Command("help", Takes.COMMAND, asking.explain, "more on a command",
            "Lists the commands for a first week. 'help all' lists every one. With the name of a "
            "command or of a kind of board, it explains that.",
            example="chord", aliases=("h", "?")),
)
# fmt: on
BY_WORD = {word: command for command in COMMANDS for word in (command.name, *command.aliases)}

# What 'help' takes besides the name of a command.
OTHER_TOPICS = ("all", *KIND_MEANINGS)

_LONGEST_WORD = 20
# How alike two words must be, from 0 to 1, for one to be taken for a slip of the other.
_ALIKE = 0.75
_SHORTEST_BEGINNING = 3


def find(word: str) -> Command:
    """The command that a word names. Any other word is refused, with what may have been meant."""
    command = BY_WORD.get(word.lower())
    if command:
        return command
    meant = _name_like(word[:_LONGEST_WORD].lower())
    if meant:
        cure = f"did you mean '{meant}'?"
    else:
        cure = "'help' lists them, and 'rules' tells how to play"
    raise MinesweeperError("unknown_command", f"{quote(word)} is not a command; {cure}")


def _name_like(typed: str) -> str | None:
    """The name of a command that begins with what was typed, or else is much like it."""
    import difflib

    # A slip seldom falls on the first letter.
    names = [command.name for command in COMMANDS if command.name[0] == typed[0]]
    if len(typed) >= _SHORTEST_BEGINNING:
        for name in names:
            if name.startswith(typed):
                return name
    alike = difflib.get_close_matches(typed, names, n=1, cutoff=_ALIKE)
    return alike[0] if alike else None
