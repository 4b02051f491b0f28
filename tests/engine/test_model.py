"""Random commands, against a model of the rules that is too plain to be wrong."""

from copy import copy

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from minesweeper import Level
from minesweeper.engine.dealing import deal
from minesweeper.engine.settings import FIRST_RULES, WIN_RULES, Settings
from tests.support import Bot, around, cells_of


class Refusal(Exception):
    pass


class Model:
    def __init__(self, level, seed, first, win):
        self.rules = level, seed, first, win
        self.blank = ["#" * level.cols] * level.rows
        self.mines, self.open, self.signs, self.surrendered = None, set(), {}, False

    def copy(self):
        twin = copy(self)
        twin.open, twin.signs = set(self.open), dict(self.signs)
        return twin

    def number(self, cell):
        return len(self.mines.intersection(around(self.blank, cell)))

    @property
    def flags(self):
        return {cell for cell, sign in self.signs.items() if sign == "F"}

    @property
    def status(self):
        level, _, _, win = self.rules
        if self.surrendered or self.open & (self.mines or set()):
            return "lost"
        cleared = len(self.open) == level.rows * level.cols - level.mines
        flagged = bool(self.mines) and self.mines <= self.flags
        return (
            "won"
            if {"either": cleared or flagged, "clear": cleared, "flag": flagged}[win]
            else "playing"
        )

    def board(self):
        def symbol(cell):
            if cell in self.open:
                return "@" if cell in self.mines else str(self.number(cell) or ".")
            return self.signs.get(cell, "#")

        return [
            "".join(symbol((r, c)) for c in range(len(line))) for r, line in enumerate(self.blank)
        ]

    def r(self, cell):
        if cell in self.open or cell in self.flags:
            return
        if self.mines is None:
            self.mines = set(cells_of(deal(Settings(*self.rules), cell), "*"))
        self.open.add(cell)
        if cell not in self.mines and not self.number(cell):
            for other in around(self.blank, cell):
                self.r(other)

    def c(self, cell):
        if cell in self.open and len(
            self.flags.intersection(around(self.blank, cell))
        ) == self.number(cell):
            for other in around(self.blank, cell):
                self.r(other)

    def f(self, cell, sign="F"):
        if cell not in self.open and self.signs.pop(cell, None) != sign:
            if sign == "F" and len(self.flags) == self.rules[0].mines:
                raise Refusal("no_flags_left")
            self.signs[cell] = sign

    def m(self, cell):
        self.f(cell, "?")


class PlayAgainstModel(RuleBasedStateMachine):
    @initialize(
        size=st.tuples(st.integers(2, 5), st.integers(2, 5)),
        mines=st.integers(1, 6),
        seed=st.integers(0, 999),
        first=st.sampled_from(FIRST_RULES),
        win=st.sampled_from(WIN_RULES),
    )
    def start(self, size, mines, seed, first, win):
        self.level = Level(*size, min(mines, size[0] * size[1] - 1))
        self.bot = Bot(self.level, seed=seed, first=first, win=win)
        self.past, self.future, self.paused = [Model(self.level, seed, first, win)], [], False

    @rule(
        action=st.sampled_from("rrffmcc"),
        picks=st.lists(st.integers(0, 60), min_size=1, max_size=3),
    )
    def move(self, action, picks):
        rows, cols = self.level.rows, self.level.cols
        cells = [(rows, 0) if pick == 60 else divmod(pick % (rows * cols), cols) for pick in picks]
        self.play(action + "".join(f" {row} {col}" for row, col in cells), action, cells)

    @rule(really=st.integers(0, 3))
    def surrender(self, really):
        if really == 3:
            self.play("surrender", None, [])

    def play(self, line, action, cells):
        before, reply = self.past[-1], self.bot(line)
        model = before.copy()
        try:
            if self.paused or model.status == "lost":
                raise Refusal("paused" if self.paused else "game_over")
            if (self.level.rows, 0) in cells:
                raise Refusal("out_of_range")
            for cell in cells:
                if model.status == "playing":
                    getattr(model, action)(cell)
            model.surrendered = action is None and model.status == "playing"
        except Refusal as refusal:
            assert reply["error"]["code"] == str(refusal)
            return
        assert reply["ok"]
        numbers = [
            [*cell, -1 if cell in model.mines else model.number(cell)]
            for cell in model.open - before.open
        ]
        assert sorted(reply["opened"]) == sorted(numbers)
        if (model.board(), model.status) == (before.board(), before.status):
            assert reply["note"]
        else:
            self.past.append(model)
            self.future = []

    @rule()
    def undo(self):
        code = "paused" if self.paused else None if len(self.past) > 1 else "nothing_to_undo"
        assert self.bot.code("undo") == code
        if not code:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        code = "paused" if self.paused else None if self.future else "nothing_to_redo"
        assert self.bot.code("redo") == code
        if not code:
            self.past.append(self.future.pop())

    @rule()
    def undo_then_redo_gives_the_same_game(self):
        before = self.bot("show")
        if self.bot("undo")["ok"]:
            assert self.bot("redo", "show") == before

    @rule(line=st.sampled_from(["pause", "resume", "resume"]))
    def pause_or_resume(self, line):
        self.bot(line)
        self.paused = line == "pause" and self.past[-1].status == "playing"

    @invariant()
    def the_game_shows_what_the_model_shows(self):
        model, reply = self.past[-1], self.bot("")
        assert reply["status"] == ("paused" if self.paused else model.status)
        assert reply["board"] == (None if self.paused else model.board())
        assert reply["flags_left"] == self.level.mines - len(model.flags)
        safe = self.level.rows * self.level.cols - self.level.mines
        assert reply["safe_left"] == safe - len(model.open - (model.mines or set()))
        assert ("solution" in reply) == ("seed" in reply) == (model.status != "playing")


TestPlayAgainstModel = PlayAgainstModel.TestCase
TestPlayAgainstModel.settings = settings(max_examples=120, stateful_step_count=30)
