"""Turn rules: playing a step, the deal, winning and losing, undo, and the clock."""

import copy
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from minesweeper.engine.board import Board, CellStatus
from minesweeper.engine.cells import Cell, Cells, check_cell
from minesweeper.engine.dealing import Deal, Dealer, deal, fresh_seed
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.settings import EASY, First, Level, Settings, Win, check_seed
from minesweeper.engine.stopwatch import Clock, Stopwatch
from minesweeper.engine.symbols import CLOSED_SYMBOLS

if TYPE_CHECKING:
    from minesweeper.engine.position import Position


class GameStatus(str, Enum):
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"

    def __str__(self) -> str:
        return self.value


_ENDINGS = (GameStatus.WON, GameStatus.LOST)
_UNPLAYABLE = (GameStatus.PAUSED, GameStatus.LOST)


class Equipment(NamedTuple):
    """The parts of a game that a caller can replace."""

    # Places the mines.
    dealer: Dealer
    # Tells the time. A piped game has a clock that stands still, so that its output repeats.
    clock: Clock = time.monotonic
    # Makes the board. The lab plays on one that calls a student's functions.
    make_board: Callable[[int, int, Iterable[Cell]], Board] = Board


class Game:
    """One game. A refusal raises ``MinesweeperError`` and changes nothing.

    The board starts without mines. They are dealt at the first reveal, so that it can be safe.

    The mines have two homes. The ``board`` has those that are under its cells now. The ``deal``
    has the latest that were dealt or given, even while they are off the board: before a saved
    game's first reveal is played again, and after a first reveal is undone.
    """

    # Starting

    def __init__(
        self,
        level: Level = EASY,
        seed: SupportsIndex | None = None,
        first: First = "open",
        win: Win = "either",
    ) -> None:
        settings = Settings(level, check_seed(seed), first, win)
        self._set_up(settings, Equipment(dealer=deal), known_deal=None)

    @classmethod
    def from_settings(
        cls, settings: Settings, equipment: Equipment, known_deal: Deal | None = None
    ) -> "Game":
        """A game with any settings. Its deal is known if it is from a board file or a save."""
        # This skips ``__init__``, which takes only the four most common settings.
        game = object.__new__(cls)
        game._set_up(settings, equipment, known_deal)
        return game

    @classmethod
    def from_layout(cls, text: str | Iterable[str], win: Win = "either") -> "Game":
        """A game on rows of ``*`` and ``.``, played as drawn: its first move can lose."""
        layout = Layout.parse(text)
        settings = Settings(layout.level, win=win)
        return cls.from_settings(settings, Equipment(dealer=deal), Deal(layout, fixed=True))

    def _set_up(self, settings: Settings, equipment: Equipment, known_deal: Deal | None) -> None:
        if settings.seed is None and known_deal is None:
            settings = replace(settings, seed=fresh_seed())
        self.settings = settings
        self.equipment = equipment
        self._safe_cells = settings.level.safe_cells
        self.deal = known_deal
        self.board = equipment.make_board(settings.level.rows, settings.level.cols, ())
        self.stopwatch = Stopwatch(equipment.clock)
        self._status = GameStatus.PLAYING
        # The steps that were played, oldest first.
        self.history: list[Step] = []
        # The steps that were taken back. The last of them is the next to redo.
        self.undone: list[Step] = []
        self._mines_are_laid = False
        if known_deal and known_deal.fixed:
            self._lay(known_deal.layout)

    def _lay(self, layout: Layout | None) -> None:
        """Put mines on the board or, with None, take them off."""
        self._mines_are_laid = layout is not None
        self.board.lay(layout or Layout.of(self.board.rows, self.board.cols, mines=()))

    # Playing

    def play(self, moves: Iterable[Move]) -> Step:
        """Play moves as one step, whole or not at all. Every move of every game is made here.

        Each move is made before the next is taken from ``moves``, so a generator can choose it by
        looking at the board. If a move ends the game, the rest of the step is dropped. After that,
        a lost game refuses a step and a won game ignores it.
        """
        self.check_playable()
        step = Step()
        if self.over:
            return step
        deal_before = self.deal
        try:
            for move in moves:
                if not self._mines_are_laid and self._opens_a_cell(move):
                    self._place_mines(move.cell)
                step.make(move, self.board, self.flags_left)
                ending = self._ending_after(move)
                if ending:
                    self._set_status(ending)
                    break
                self.stopwatch.set_running(self.board.open_cells > 0)
        except Exception:
            self._take_back(step)
            self.deal = deal_before
            raise
        if step.did_something:
            self.history.append(step)
            self.undone = []
        return step

    def _opens_a_cell(self, move: Move) -> bool:
        return move.action is Action.REVEAL and self.board.can_open(*move.cell)

    def _place_mines(self, first_cell: Cell) -> None:
        # The mines for this very cell may be known already, after an undo or from a save.
        # Using them spares a slow deal, and keeps a save's board even if its dealer has changed.
        if self.deal is None or self.deal.start != first_cell:
            layout = self.equipment.dealer(self.settings, first_cell)
            self.deal = Deal(layout, first_cell)
        self._lay(self.deal.layout)

    def _ending_after(self, move: Move) -> GameStatus | None:
        """How the game has ended, if this move ended it."""
        if move.action is Action.SURRENDER or self.board.has_revealed_mine:
            return GameStatus.LOST
        if self.settings.win in ("clear", "either") and self.safe_left == 0:
            return GameStatus.WON
        if self.settings.win in ("flag", "either") and self._all_mines_flagged():
            return GameStatus.WON
        return None

    def _all_mines_flagged(self) -> bool:
        """Whether the board has mines, and each has a flag. Before the deal it has none."""
        return self.board.layout.mines > 0 and not self.board.has_unflagged_mines

    def _set_status(self, status: GameStatus) -> None:
        self._status = status
        self.stopwatch.set_running(status is GameStatus.PLAYING and self.board.open_cells > 0)

    # Taking back

    def undo(self) -> None:
        """Take back the last step, a losing one too."""
        self.check_unpaused()
        if not self.history:
            raise MinesweeperError("nothing_to_undo", "there is no move to undo: make one first")
        step = self.history.pop()
        self._take_back(step)
        self.undone.append(step)

    def redo(self) -> None:
        """Play the last undone step again."""
        self.check_unpaused()
        if not self.undone:
            cause = "there is no move to redo: 'redo' follows an 'undo'"
            raise MinesweeperError("nothing_to_redo", cause)
        *still_undone, step = self.undone
        again = self.play(step.moves)
        again.typed = step.typed
        # ``play`` forgets all undone steps, as it must after a new one.
        self.undone = still_undone

    def _take_back(self, step: Step) -> None:
        step.take_back(self.board)
        self._set_status(GameStatus.PLAYING)
        was_first_reveal = bool(step.floods) and self.board.open_cells == 0
        if was_first_reveal:
            self.stopwatch.set(0)
            if not self.has_fixed_mines:
                self._lay(None)

    # One move at a time, for callers in Python

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> Cells:
        """Open a cell. Returns the cells that opened."""
        return self.play_one(Action.REVEAL, row, col).opened

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> Cells:
        """Reveal around a number that has all its flags. Returns the cells that opened."""
        return self.play_one(Action.CHORD, row, col).opened

    def flag(self, row: SupportsIndex, col: SupportsIndex) -> None:
        """Toggle a flag."""
        self.play_one(Action.FLAG, row, col)

    def mark(self, row: SupportsIndex, col: SupportsIndex) -> None:
        """Toggle a ``?``."""
        self.play_one(Action.MARK, row, col)

    def surrender(self) -> None:
        self.play([Move(Action.SURRENDER)])

    def play_one(self, action: Action, row: SupportsIndex, col: SupportsIndex) -> Step:
        """Play one move as a step of its own."""
        self.check_playable()
        cell = check_cell(self.board.rows, self.board.cols, row, col)
        return self.play([Move(action, cell)])

    # Pausing

    def pause(self) -> None:
        """Stop the clock, and refuse moves until ``resume``."""
        self._check_not_lost()
        if self._status is GameStatus.PLAYING:
            self._set_status(GameStatus.PAUSED)

    def resume(self) -> None:
        if self._status is GameStatus.PAUSED:
            self._set_status(GameStatus.PLAYING)

    def check_playable(self) -> None:
        """Refuse a game that is paused or lost."""
        if self._status in _UNPLAYABLE:
            self.check_unpaused()
            self._check_not_lost()

    def check_unpaused(self) -> None:
        if self._status is GameStatus.PAUSED:
            raise MinesweeperError("paused", "the game is paused: type 'resume' to go on")

    def _check_not_lost(self) -> None:
        if self._status is GameStatus.LOST:
            cause = "the game is lost: undo the last move, or start another game"
            raise MinesweeperError("game_over", cause)

    # How the game stands

    @property
    def level(self) -> Level:
        return self.settings.level

    @property
    def seed(self) -> int | None:
        return self.settings.seed

    @property
    def status(self) -> GameStatus:
        return self._status

    @property
    def over(self) -> bool:
        return self._status in _ENDINGS

    @property
    def layout(self) -> Layout | None:
        """The mines that are on the board. None while they wait for the first reveal."""
        return self.board.layout if self._mines_are_laid else None

    @property
    def needs_no_guess(self) -> bool:
        """Whether the board is dealt so that reasoning clears it. One from a file has no seed."""
        return self.settings.kind != "random" and self.seed is not None

    @property
    def has_fixed_mines(self) -> bool:
        """Whether the mines were given, so that they do not depend on the first reveal."""
        return self.deal is not None and self.deal.fixed

    @property
    def fixed_start(self) -> Cell | None:
        """The first cell that came with fixed mines, if one did. It may be a mine."""
        return self.deal.start if self.deal and self.deal.fixed else None

    @property
    def safe_start(self) -> Cell | None:
        """The ``fixed_start``, while it is closed and safe."""
        start = self.fixed_start
        # A file may name any cell, and under the rule "any" the mines did not spare their start.
        if start is None or self.board.is_mine(*start):
            return None
        return start if self.board.symbol(*start) in CLOSED_SYMBOLS else None

    @property
    def flags_left(self) -> int:
        """There is one flag for each mine. The board can count them once it has its mines."""
        if self._mines_are_laid:
            return self.board.available_flags
        return self.level.mines - self.board.flags

    @property
    def safe_left(self) -> int:
        """How many safe cells are not yet open."""
        safe_and_open = self.board.open_cells - self.board.open_mines
        return self._safe_cells - safe_and_open

    @property
    def seconds(self) -> float:
        """The time played since the first reveal."""
        return self.stopwatch.seconds

    @property
    def steps(self) -> list[Step]:
        """All the steps in the order of play, with those that are undone last."""
        return [*self.history, *reversed(self.undone)]

    @property
    def position(self) -> "Position":
        # A game that is only drawn needs no position, and starts more quickly without.
        from minesweeper.engine.position import Position

        lines = tuple(self.board.line(row) for row in range(self.level.rows))
        return Position(lines, self.level.mines)

    @property
    def solution(self) -> list[str] | None:
        """Rows of ``*`` and ``.`` once the game is over, unless it ended before the deal."""
        if self.over and self.layout:
            return list(self.layout)
        return None

    @property
    def bbbv(self) -> int | None:
        """The fewest reveals that clear the board (its 3BV). None while ``solution`` is None."""
        if self.over and self.layout:
            return self.layout.bbbv
        return None

    def cell_status(self, row: SupportsIndex, col: SupportsIndex) -> CellStatus:
        return self.board.cell_status(row, col, finished=self.over)

    def copy(self) -> "Game":
        """A game that stands as this one does, and goes its own way from here."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.board = copy.copy(self.board)
        twin.stopwatch = copy.copy(self.stopwatch)
        # A step never changes once it is played, so both games can hold the same ones.
        twin.history = list(self.history)
        twin.undone = list(self.undone)
        return twin

    __copy__ = copy

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<Game {self.level}, {self._status}>"
