"""Turn rules: dealing, winning and losing, the clock, undo."""

import time
from collections.abc import Callable, Iterable
from copy import copy
from enum import Enum

from minesweeper.engine.board import Board, CellStatus
from minesweeper.engine.cells import Cell, Cells, check_cell
from minesweeper.engine.dealing import Deal, Dealer, deal, fresh_seed
from minesweeper.engine.errors import MinesweeperError, check_range
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import EASY, Level
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.position import Position
from minesweeper.engine.settings import SEEDS, First, Win, check_rules
from minesweeper.engine.stopwatch import Clock, Stopwatch

BoardKind = Callable[[int, int, Iterable[Cell]], Board]


class GameStatus(str, Enum):
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"

    def __str__(self) -> str:
        return self.value


class Game:
    """One game. A refusal raises ``MinesweeperError`` and changes nothing.

    The mines are dealt at the first reveal, so that they can spare it. A ``layout`` fixes them from the start
    instead. A ``last_deal`` is one that was made earlier, such as in a saved game.
    """

    def __init__(
        self,
        level: Level = EASY,
        seed: int | None = None,
        first: First = "open",
        win: Win = "either",
        *,
        layout: Layout | None = None,
        start: Cell | None = None,
        last_deal: Deal | None = None,
        dealer: Dealer = deal,
        board_kind: BoardKind = Board,
        clock: Clock = time.monotonic,
    ) -> None:
        check_rules(level, first, win)
        if seed is not None:
            seed = check_range("a seed", seed, 0, SEEDS - 1)
        self._level = level
        self._seed = fresh_seed() if seed is None and layout is None else seed
        self.first = first  # one of the FIRST_RULES
        self.win = win  # one of the WIN_RULES
        self.board = board_kind(level.rows, level.cols, ())  # it has no mines until they are placed
        self.layout = layout  # None until the mines are placed
        self.fixed = layout is not None  # whether they were given, and not dealt
        self.start = start  # the first cell that given mines were dealt for, if that is known
        self.dealer = (
            dealer  # makes a layout from the level, the seed, the first rule and the first cell
        )
        self.history: list[Step] = []  # the steps that were played, oldest first
        self.undone: list[Step] = []  # those that were taken back; the last is the next to redo
        self.stopwatch = Stopwatch(clock)  # it runs while the game is in play and has a cell open
        self._safe_cells = level.rows * level.cols - level.mines
        self._last_deal = last_deal
        self._status = GameStatus.PLAYING
        if layout is not None:
            self.board.lay(layout)

    @classmethod
    def from_layout(cls, text: str, win: Win = "either") -> "Game":
        """A game on bare rows of ``*`` and ``.``, played as drawn: its first move can lose."""
        layout = Layout.parse(text)
        return cls(layout.level, win=win, layout=layout)

    def copy(self) -> "Game":
        """A game that stands as this one does, and goes its own way from here."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.board, twin.stopwatch = copy(self.board), copy(self.stopwatch)
        twin.history, twin.undone = (
            list(self.history),
            list(self.undone),
        )  # a played step never changes
        return twin

    __copy__ = copy

    # Moves

    def reveal(self, row: int, col: int) -> Cells:
        """Open a cell. Returns the cells that opened."""
        return self.play([self._move(Action.REVEAL, row, col)]).opened

    def chord(self, row: int, col: int) -> Cells:
        """Reveal around a number that has all its flags. Returns the cells that opened."""
        return self.play([self._move(Action.CHORD, row, col)]).opened

    def flag(self, row: int, col: int) -> None:
        """Toggle a flag."""
        self.play([self._move(Action.FLAG, row, col)])

    def mark(self, row: int, col: int) -> None:
        """Toggle a ``?``."""
        self.play([self._move(Action.MARK, row, col)])

    def surrender(self) -> None:
        self.play([Move(Action.SURRENDER)])

    def _move(self, action: Action, row: int, col: int) -> Move:
        self.check_playable()
        return Move(action, check_cell(self.board.rows, self.board.cols, row, col))

    def check(self, moves: Iterable[Move]) -> None:
        """Refuse a line before any is played, if the game takes no moves or a cell is off the board."""
        self.check_playable()
        for _, (row, col) in moves:
            check_cell(self.board.rows, self.board.cols, row, col)

    def play(self, moves: Iterable[Move]) -> Step:
        """Play moves as one step, whole or not at all. Every move of every game is made here.

        A move is not asked for until the last has been played, so a generator can choose each by the board.
        """
        step, deal_before = Step(), self._last_deal
        if self._status is not GameStatus.PLAYING:
            self.check_playable()  # this refuses every other status but GameStatus.WON
            step.notes.append("The game is already won.")
            return step
        try:
            for move in moves:
                step.moves.append(move)
                if move.action is Action.REVEAL:
                    if self.layout is None and self.board.can_open(*move.cell):
                        self._deal(move.cell)
                    step.reveal(self.board, move.cell)
                elif move.action is Action.CHORD:
                    step.chord(self.board, move.cell)
                elif move.action is Action.FLAG or move.action is Action.MARK:
                    step.toggle(self.board, move, self.flags_left)
                elif move.action is not Action.SURRENDER:
                    raise MinesweeperError(
                        "bad_arguments", f"{move.action!a} is not an Action to play"
                    )
                self._judge(move)
                if self._status is not GameStatus.PLAYING:
                    break
        except MinesweeperError:
            self._take_back(step)
            self._last_deal = deal_before
            raise
        if step.did_something:
            self.history.append(step)
            self.undone = []
        return step

    def undo(self) -> None:
        """Take back the last step, a losing one too."""
        self.check_unpaused()
        if not self.history:
            raise MinesweeperError("nothing_to_undo", "there is no move to undo: make one first")
        self.undone.append(self.history.pop())
        self._take_back(self.undone[-1])

    def redo(self) -> None:
        """Play the last undone step again."""
        self.check_unpaused()
        if not self.undone:
            raise MinesweeperError(
                "nothing_to_redo", "there is no move to redo: 'redo' follows an 'undo'"
            )
        *others, step = self.undone
        self.play(step.moves)
        self.undone = others  # ``play`` has dropped them, as it must for a step that is new

    @property
    def steps(self) -> list[Step]:
        """All the steps in the order of play, with those that are undone last."""
        return [*self.history, *reversed(self.undone)]

    def pause(self) -> None:
        """Stop the clock, and refuse moves until ``resume``."""
        if self._status is GameStatus.LOST:
            self.check_playable()
        if self._status is GameStatus.PLAYING:
            self._set_status(GameStatus.PAUSED)

    def resume(self) -> None:
        if self._status is GameStatus.PAUSED:
            self._set_status(GameStatus.PLAYING)

    def check_unpaused(self) -> None:
        if self._status is GameStatus.PAUSED:
            raise MinesweeperError("paused", "the game is paused: 'resume' goes on")

    def check_playable(self) -> None:
        """Refuse a game that is paused or lost. One that is won takes a move, and ignores it."""
        self.check_unpaused()
        if self._status is GameStatus.LOST:
            raise MinesweeperError(
                "game_over", "the game is lost, and takes no more moves; start another"
            )

    # What the player can see

    @property
    def level(self) -> Level:
        return self._level

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def status(self) -> GameStatus:
        return self._status

    @property
    def over(self) -> bool:
        return self._status is GameStatus.WON or self._status is GameStatus.LOST

    @property
    def flags_left(self) -> int:
        return (
            self._level.mines - self.board.flags
            if self.layout is None
            else self.board.available_flags
        )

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
        return Position(tuple(map(self.board.line, range(self._level.rows))), self._level.mines)

    @property
    def solution(self) -> list[str] | None:
        """Rows of ``*`` and ``.``, once the game is over; but None if no mine was ever placed."""
        return list(self.layout.lines) if self.over and self.layout else None

    @property
    def bbbv(self) -> int | None:
        """3BV, the fewest reveals that clear the board; None whenever ``solution`` is."""
        return self.layout.bbbv if self.over and self.layout else None

    def cell_status(self, row: int, col: int) -> CellStatus:
        return self.board.cell_status(row, col, self.over)

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<Game {self.level}, {self._status}>"

    # Dealing, judging and taking back

    @property
    def last_deal(self) -> Deal | None:
        """It outlasts an undo of the first reveal, and is used again if the same cell is revealed first.

        The seed would not do: a no-guess deal is slow, and that of a save may be from another release.
        """
        return self._last_deal

    def _deal(self, cell: Cell) -> None:
        if self._last_deal is None or self._last_deal.cell != cell:
            assert self.seed is not None
            self._last_deal = Deal(cell, self.dealer(self.level, self.seed, self.first, cell))
        self.layout = self._last_deal.layout
        self.board.lay(self.layout)

    def _judge(self, move: Move) -> None:
        """After a move: end the game, or start its clock if that was the first reveal."""
        if move.action is Action.SURRENDER or self.board.has_revealed_mine:
            self._set_status(GameStatus.LOST)
        elif self._is_won():
            self._set_status(GameStatus.WON)
        elif not self.stopwatch.running and self.board.open_cells:
            self.stopwatch.run(True)

    def _is_won(self) -> bool:
        """Asked only while no mine is open."""
        if self.win != "flag" and self.board.open_cells == self._safe_cells:
            return True
        has_mines = self.layout is not None and self._level.mines > 0
        return self.win != "clear" and has_mines and not self.board.has_unflagged_mines

    def _take_back(self, step: Step) -> None:
        step.take_back(self.board)
        self._set_status(GameStatus.PLAYING)
        if (
            step.runs and not self.board.open_cells
        ):  # that was the first reveal, so dealt mines leave the board
            self.stopwatch.set(0)
            if not self.fixed:
                self.layout = None
                self.board.lay(Layout.of(self._level.rows, self._level.cols, ()))

    def _set_status(self, status: GameStatus) -> None:
        self._status = status
        self.stopwatch.run(status is GameStatus.PLAYING and self.board.open_cells > 0)
