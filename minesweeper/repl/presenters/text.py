"""Replies as boards and lines of text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from minesweeper.display import status
from minesweeper.display.highlights import draw_highlighted
from minesweeper.display.screen import GREEN, RED, Screen
from minesweeper.display.status import command_for
from minesweeper.display.window import fit
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.game import Game, GameStatus
from minesweeper.repl import replies
from minesweeper.repl.presenters.help import WIDE, help_text
from minesweeper.repl.session import Session

if TYPE_CHECKING:
    from minesweeper.display.hints import Explanation
    from minesweeper.solver.findings import Analysis
    from minesweeper.tracing.events import Trace

_TRACE_LINES_ON_A_PIPE = 40
_FEWEST_TRACE_LINES = 4
# Besides its calls, a trace takes a line for those left out, a summary and the prompt.
_LINES_AROUND_A_TRACE = 3
_REMINDER = "Type 'r ROW COL' to reveal, 'f ROW COL' to flag, 'rules' or 'help'."
_OTHER_KINDS = "For a board that needs no guess, type 'new single'; 'new pairs' is harder."

# The replies that come with the board and the state of the game.
BoardReply = replies.Started | replies.Shown | replies.Moved


class TextPresenter:
    def __init__(
        self, session: Session, screen: Screen, quiet: bool = False, at_prompt: bool = False
    ) -> None:
        """``at_prompt`` says that a person is typing, who gets the clock and reminders."""
        self.session = session
        self.screen = screen
        self.quiet = quiet
        self.at_prompt = at_prompt
        # The cell around which the window on a large board is drawn.
        self._centre: Cell = (0, 0)

    @property
    def game(self) -> Game:
        return self.session.game

    def present(self, reply: replies.Reply, line: int) -> str:
        """The text for a reply. Under --quiet, only refusals and a person's notes are shown."""
        if not self.quiet or isinstance(reply, replies.Refused):
            lines = self._lines(reply)
        elif self.at_prompt:
            # Even under --quiet, a person must hear that their game is not being stored.
            lines = self.screen.wrap(*reply.notes)
        else:
            lines = []
        return "\n".join([*lines, ""])

    def finish(self) -> str:
        """The text for the end of the input: under --quiet, the last board and the result."""
        if not self.quiet:
            return ""
        result = self._result()
        board = []
        if self.game.status is not GameStatus.PAUSED:
            self._centre = self.session.last_cell
            board = self.show_board(replies.Shown(read_out=True), reserved_lines=len(result))
        return "\n".join([*board, *result, ""])

    def _lines(self, reply: replies.Reply) -> list[str]:
        """The lines for each type of reply."""
        wrap = self.screen.wrap
        match reply:
            case replies.Noted():
                return wrap(*reply.notes)
            case replies.Refused():
                return wrap(f"Refused: {reply.error}", *reply.notes)
            case replies.Started():
                self._centre = self.session.last_cell
                return self._board_and_notes(reply)
            case replies.Shown():
                self._centre = reply.centre or self._centre
                return self._board_and_notes(reply)
            case replies.Moved():
                return self._trace(reply, reply.trace) if reply.trace else self._move(reply)
            case replies.Described():
                return wrap(*self.words_of(reply).splitlines(), *reply.notes)
            case replies.Helped():
                return wrap(*self.help_on(reply.topic).splitlines(), *reply.notes)
            case replies.Hinted():
                return self._hint(reply)
            case replies.Analysed():
                return self._analysis(reply)
            case replies.Reviewed():
                return self.show_review(reply) + wrap(*reply.notes)
            case replies.Ranked():
                from minesweeper.display.scores import draw_scores

                return wrap(*draw_scores(reply.rankings), *reply.notes)

    def help_on(self, topic: str) -> str:
        """The text of help, in columns if the screen has room for them."""
        is_wide = self.screen.width is None or self.screen.width >= WIDE
        return help_text(topic, self.session.match.assist, wide=is_wide)

    def words_of(self, reply: replies.Described) -> str:
        """The text of a description. The speech presenter may choose other words."""
        return reply.text

    # Moves

    def _move(self, reply: replies.Moved, lines_above: int = 0) -> list[str]:
        """The board around the last move, or only the notes if the move changed nothing."""
        step = reply.step
        if step.moves and not step.surrendered:
            self._centre = step.moves[-1].cell
        if not step.did_something:
            return self.screen.wrap(*reply.notes)
        return self._board_and_notes(reply, lines_above)

    def _trace(self, move: replies.Moved, trace: Trace) -> list[str]:
        """The tree of a traced fill's calls, as much of it as fits, and then the board."""
        from minesweeper.tracing.tree import call_tree

        if self.screen.height is None:
            room = _TRACE_LINES_ON_A_PIPE
        else:
            # The board is drawn here only to be measured.
            board_height = len(self._move(move))
            room = self.screen.height - board_height - _LINES_AROUND_A_TRACE
        tree = call_tree(trace, max(room, _FEWEST_TRACE_LINES))
        # A pipe's width is None, which cuts nothing off.
        cut_tree = [line[: self.screen.width] for line in tree]
        return cut_tree + self._move(move, lines_above=len(cut_tree))

    def _board_and_notes(self, reply: BoardReply, lines_above: int = 0) -> list[str]:
        """The board and what goes under it, on a screen that already has ``lines_above``."""
        if self.game.status is GameStatus.PAUSED:
            return ["The game is paused. Type 'resume' to go on.", *self._notes_in_play(reply)]
        if self.game.over:
            return self._board_and_result(reply, lines_above)
        notes = self._notes_in_play(reply)
        return self.show_board(reply, lines_above + len(notes)) + notes

    def _notes_in_play(self, reply: BoardReply) -> list[str]:
        """A reply's notes. At the start, a person is also reminded what to type."""
        if self.at_prompt and isinstance(reply, replies.Started):
            return self.screen.wrap(*reply.notes, *self._other_kinds(), _REMINDER)
        return self.screen.wrap(*reply.notes)

    def _other_kinds(self) -> list[str]:
        """How to get a board that needs no guess, if this one may and 'new' is allowed."""
        is_ordinary = self.game.settings.kind == "random"
        return [_OTHER_KINDS] if is_ordinary and self.session.match.assist else []

    def _board_and_result(self, reply: BoardReply, lines_above: int) -> list[str]:
        """The board of a game that is over, and its result. A person is told what to do next."""
        screen = self.screen
        notes = reply.notes
        if self.at_prompt and self.game.status is GameStatus.WON:
            notes = [" ".join([status.time_of_win(self.session.match), *notes])]
        below = self._result() + screen.wrap(*notes)
        reserved = lines_above + screen.height_of(below)

        extras = self._what_next() if self.at_prompt else []
        # The board comes first. Only one that is too tall by itself can spare a few more rows.
        if self.shows_every_row(reserved_lines=1):
            while extras and not self.shows_every_row(reserved + screen.height_of(extras)):
                extras.pop()
        return self.show_board(reply, reserved + screen.height_of(extras)) + below + extras

    def _what_next(self) -> list[str]:
        """How to play a finished game's board again, and what else to type.

        They are left for the terminal to fold, since a line break would spoil a paste.
        """
        choices = "'new' for another game, 'undo', " if self.session.match.assist else ""
        reminder = f"Type {choices}'review' or 'quit'."
        command = command_for(self.game)
        return [f"To share: {command}", reminder] if command else [reminder]

    def _result(self) -> list[str]:
        """How the game stands. Once it is over, that comes in colour and with the seed."""
        game = self.game
        if not game.over:
            return [status.result_line(game)]
        lines = self.screen.wrap(f"{status.result_line(game)} {status.seed_line(game)}".strip())
        colour = GREEN if game.status is GameStatus.WON else RED
        return [self.screen.paint(line, colour) for line in lines]

    # Advice

    def _hint(self, reply: replies.Hinted) -> list[str]:
        """A hint or a nudge on the board, or only the notes if there is none to give."""
        from minesweeper.display.hints import explain_hint, explain_nudge

        if reply.advice is None:
            return self.screen.wrap(*reply.notes)
        explain = explain_nudge if reply.is_nudge else explain_hint
        # The notes come first, so that the last thing said is what to type.
        return self.show_explanation(explain(self.game.position, reply.advice), reply.notes)

    def _analysis(self, reply: replies.Analysed) -> list[str]:
        """One cell's odds in words, or else every cell's odds on the board."""
        from minesweeper.display.odds import say_chance

        if reply.cell:
            return self.screen.wrap(say_chance(reply.analysis, reply.cell), *reply.notes)
        notes = self.screen.wrap(*reply.notes)
        return self.show_odds(reply.analysis, len(notes)) + notes

    # Boards. The speech presenter replaces the methods whose names begin with show.

    def show_board(self, reply: BoardReply, reserved_lines: int) -> list[str]:
        """Draw the board and status, leaving this many lines free."""
        game = self.game
        screen = self.screen
        under = self._under_board()
        symbols_in_row: Callable[[int], str] = partial(status.seen_line, game)
        if status.is_uncovered(game) and not screen.is_terminal:
            # A program is shown what every cell held.
            symbols_in_row = game.board.uncovered_line

        rows, cols = game.level.rows, game.level.cols
        window = fit(rows, cols, screen, self._centre, reserved_lines=reserved_lines + len(under))
        if not window.whole:
            under += screen.wrap(f"{window}; 'view ROW COL' moves.")

        changed = self._cells_to_highlight(reply)
        board = draw_highlighted(
            symbols_in_row, window, screen, changed, pointers={}, in_play=not game.over
        )
        return board + under

    def shows_every_row(self, reserved_lines: int) -> bool:
        """Whether the board keeps all its rows if it leaves this many lines free."""
        level = self.game.level
        reserved_lines += len(self._under_board())
        window = fit(level.rows, level.cols, self.screen, reserved_lines=reserved_lines)
        return len(window.rows) == level.rows

    def _under_board(self) -> list[str]:
        """The status line and, if mines are on show, a key to their symbols."""
        game = self.game
        screen = self.screen
        lines = screen.wrap(status.status_line(game, self.at_prompt, screen.is_terminal))
        if status.is_uncovered(game):
            if not screen.is_terminal:
                lines.append(status.PIPE_LEGEND)
            elif game.status is GameStatus.LOST:
                lines += screen.wrap(status.LOSS_LEGEND)
        return lines

    def _cells_to_highlight(self, reply: BoardReply) -> Cells:
        """The cells that a reply's move changed. None stand out on a pipe, or after a win."""
        if not self.screen.is_terminal or self.game.status is GameStatus.WON:
            return Cells()
        if isinstance(reply, replies.Shown) or reply.step is None:
            return Cells()
        return reply.step.changed

    def show_explanation(self, explanation: Explanation, notes: Sequence[str]) -> list[str]:
        """Draw the board that some words are about, with those words under it."""
        from minesweeper.display.hints import draw_explanation

        self._move_window_to(explanation)
        return draw_explanation(explanation, notes, self.screen)

    def show_review(self, reply: replies.Reviewed) -> list[str]:
        """Draw the reason for a loss with its board, and the grades of the game's reveals."""
        from minesweeper.display.reviews import draw_review, explain_loss

        if reply.loss:
            self._move_window_to(explain_loss(reply.loss))
        return draw_review(reply.grades, reply.loss, self.screen)

    def show_odds(self, analysis: Analysis, reserved_lines: int) -> list[str]:
        """Draw the odds on the board, leaving this many lines free."""
        from minesweeper.display.odds import draw_odds

        return draw_odds(self.game.position, analysis, self.screen, self._centre, reserved_lines)

    def _move_window_to(self, explanation: Explanation) -> None:
        """Let the next boards show the cells that an explanation points at."""
        from minesweeper.display.hints import middle_of

        if explanation.pointers:
            self._centre = middle_of(explanation.pointers)
