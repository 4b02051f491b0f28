"""Turn rules: dealing, winning and losing, the clock, undo."""

import time
from collections.abc import Callable, Iterable, Sequence
from enum import Enum

from minesweeper.engine.board import Board, CellStatus
from minesweeper.engine.cells import Cell, Cells, check_cell
from minesweeper.engine.dealing import FIRST_RULES, SEEDS, Dealer, deal, fresh_seed
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import EASY, Level, check_range
from minesweeper.engine.moves import Step
from minesweeper.engine.position import Position
from minesweeper.engine.stopwatch import Clock, Stopwatch

WIN_RULES = ("either", "clear", "flag")

BoardKind = Callable[[int, int, Iterable[Cell]], Board]


class GameStatus(str, Enum):
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"

    def __str__(self) -> str:
        return self.value


PLAYING, PAUSED, WON, LOST = GameStatus


class Game:
    """One game. A refusal raises ``MinesweeperError`` and changes nothing.

    The mines are dealt at the first reveal, unless a ``layout`` fixes them from the start.
    """

    def __init__(
        self,
        level: Level = EASY,
        seed: int | None = None,
        first: str = "open",
        win: str = "either",
        *,
        layout: Layout | None = None,
        dealer: Dealer = deal,
        board_kind: BoardKind = Board,
        clock: Clock = time.monotonic,
    ) -> None:
        _check_rules(level, seed, first, win)
        self.level = level
        self.seed = fresh_seed() if seed is None and layout is None else seed
        self.first = first
        self.win = win
        self.board = board_kind(level.rows, level.cols, ())
        self.layout = layout  # None until the mines are placed
        self.fixed = layout is not None
        self.last_deal: tuple[Cell, Layout] | None = None  # outlasts an undo, so a redo meets the same mines
        self.history: list[Step] = []
        self.undone: list[Step] = []
        self.stopwatch = Stopwatch(clock)
        self._safe_cells = level.rows * level.cols - level.mines
        self._dealer = dealer
        self._status = PLAYING
        if layout is not None:
            self.board.lay(layout)

    @classmethod
    def from_layout(cls, text: str, win: str = "either") -> "Game":
        """A game on bare rows of ``*`` and ``.``, played as drawn: its first move can lose."""
        layout = Layout.parse(text)
        return cls(layout.level, win=win, layout=layout)

    # Moves

    def reveal(self, row: int, col: int) -> Cells:
        """Open a cell. Returns the cells that opened."""
        return self.play("reveal", [(row, col)]).opened

    def chord(self, row: int, col: int) -> Cells:
        """Reveal around a number that has all its flags. Returns the cells that opened."""
        return self.play("chord", [(row, col)]).opened

    def flag(self, row: int, col: int) -> None:
        """Toggle a flag."""
        self.play("flag", [(row, col)])

    def mark(self, row: int, col: int) -> None:
        """Toggle a ``?``."""
        self.play("mark", [(row, col)])

    def surrender(self) -> None:
        self.play("surrender")

    def play(self, action: str, cells: Sequence[Cell] = ()) -> Step:
        """Play a move, whole or not at all, as one undo step."""
        if self._status is PLAYING or self._status is WON:  # else the status is the refusal to give
            for row, col in cells:
                check_cell(self.level.rows, self.level.cols, row, col)
        return self.play_each(action, cells)

    def play_each(self, action: str, cells: Iterable[Cell]) -> Step:
        """The one method that applies moves. Each of the cells may depend on what the last one opened."""
        if self._status is not PLAYING:
            self.check_playable()
            step = Step("nothing")
            step.notes.append("The game is already won.")
            return step
        step = Step(action)
        try:
            for cell in cells:
                self._apply(step, cell)
                if self._status is not PLAYING:
                    break
        except MinesweeperError:
            self._take_back(step)
            raise
        if action == "surrender":
            self._set_status(LOST)
        if step:
            self.history.append(step)
            self.undone = []
        return step

    def undo(self) -> None:
        """Take back the last move, a losing one too."""
        self.check_unpaused()
        if not self.history:
            raise MinesweeperError("nothing_to_undo", "there is no move to undo: make one first")
        self.undone.append(self.history.pop())
        self._take_back(self.undone[-1])

    def redo(self) -> None:
        """Play the last undone move again."""
        self.check_unpaused()
        if not self.undone:
            raise MinesweeperError("nothing_to_redo", "there is no move to redo: 'redo' follows an 'undo'")
        undone = self.undone
        self.play(*undone[-1].move)
        undone.pop()
        self.undone = undone

    def pause(self) -> None:
        """Stop the clock, and refuse moves until ``resume``."""
        if self._status is LOST:
            self.check_playable()
        if self._status is PLAYING:
            self._set_status(PAUSED)

    def resume(self) -> None:
        if self._status is PAUSED:
            self._set_status(PLAYING)

    def check_unpaused(self) -> None:
        if self._status is PAUSED:
            raise MinesweeperError("paused", "the game is paused: 'resume' goes on")

    def check_playable(self) -> None:
        self.check_unpaused()
        if self._status is LOST:
            raise MinesweeperError("game_over", "the game is lost, and takes no more moves; start another")

    # What the player can see

    @property
    def status(self) -> GameStatus:
        return self._status

    @property
    def over(self) -> bool:
        return self._status is WON or self._status is LOST

    @property
    def flags_left(self) -> int:
        return self.level.mines - self.board.flags if self.layout is None else self.board.available_flags

    @property
    def safe_left(self) -> int:
        """How many safe cells are not yet open."""
        return self._safe_cells - self.board.open_cells + self.board.open_mines

    @property
    def seconds(self) -> float:
        """The time played since the first reveal."""
        return self.stopwatch.seconds

    @property
    def position(self) -> Position:
        return Position(tuple(map(self.board.line, range(self.level.rows))), self.level.mines)

    def cell_status(self, row: int, col: int) -> CellStatus:
        return self.board.cell_status(row, col, self.over)

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<Game {self.level}, {self._status}>"

    # The works

    def _apply(self, step: Step, cell: Cell) -> None:
        step.cells.append(cell)
        if step.action == "reveal":
            if self.layout is None and self.board.symbol(*cell) != "F":
                self._deal(cell)
            step.reveal(self.board, cell)
        elif step.action == "chord":
            step.chord(self.board, cell)
        else:
            step.toggle(self.board, cell, "F" if step.action == "flag" else "?", self.flags_left)
        if self.board.has_revealed_mine:
            self._set_status(LOST)
        elif self._is_won():
            self._set_status(WON)
        elif step.runs and not self.stopwatch.running:
            self.stopwatch.run(True)

    def _deal(self, cell: Cell) -> None:
        if self.last_deal is None or self.last_deal[0] != cell:
            assert self.seed is not None
            self.last_deal = cell, self._dealer(self.level, self.seed, self.first, cell)
        self.layout = self.last_deal[1]
        self.board.lay(self.layout)

    def _is_won(self) -> bool:
        if self.win != "flag" and self.safe_left == 0:
            return True
        has_mines = self.layout is not None and self.level.mines > 0
        return self.win != "clear" and has_mines and not self.board.has_unflagged_mines

    def _take_back(self, step: Step) -> None:
        step.take_back(self.board)
        self._set_status(PLAYING)
        if step.runs and not self.board.open_cells:  # that was the first reveal
            self.stopwatch.set(0)
            if not self.fixed:
                self.layout = None
                self.board.lay(Layout.of(self.level.rows, self.level.cols, ()))

    def _set_status(self, status: GameStatus) -> None:
        self._status = status
        self.stopwatch.run(status is PLAYING and self.board.open_cells > 0)


def _check_rules(level: Level, seed: int | None, first: str, win: str) -> None:
    if not isinstance(level, Level):
        raise MinesweeperError("bad_arguments", "a level is EASY, MEDIUM, HARD or Level(rows, cols, mines)")
    if seed is not None:
        check_range("a seed", seed, 0, SEEDS - 1)
    for name, rule, rules in (("first", first, FIRST_RULES), ("win", win, WIN_RULES)):
        if rule not in rules:
            raise MinesweeperError("bad_arguments", f"{name} must be one of {', '.join(rules)}, not {rule!a}")
    if win == "flag" and level.mines == 0:
        raise MinesweeperError(
            "bad_arguments", "with no mines the 'flag' rule could never be won: add a mine, or use 'clear'"
        )
