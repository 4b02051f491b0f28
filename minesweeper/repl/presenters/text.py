"""Replies as boards and lines of text."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from minesweeper.display import status
from minesweeper.display.board import draw, fit
from minesweeper.display.screen import GREEN, RED, Screen
from minesweeper.engine.cells import Cell
from minesweeper.engine.game import GameStatus
from minesweeper.engine.moves import Step
from minesweeper.repl import replies
from minesweeper.repl.presenters.help import WIDE, help_text
from minesweeper.repl.session import Session

if TYPE_CHECKING:
    from minesweeper.solver.analysis import Analysis

_TRACE_LINES, _FEWEST_TRACE_LINES = 40, 4
_WITH_STEP = (replies.Moved, replies.Undone, replies.Redone, replies.Traced, replies.Started)
_REMINDER = "Type 'r ROW COL' to reveal, 'f ROW COL' to flag, 'rules' or 'help'."


class TextPresenter:
    def __init__(
        self, session: Session, screen: Screen, quiet: bool = False, at_prompt: bool = False
    ) -> None:
        self.session = session
        self.screen = screen
        self.quiet = quiet
        self.at_prompt = at_prompt  # whether a person is typing: they get the clock and reminders
        self._centre: Cell = (0, 0)

    def present(self, reply: replies.Reply, line: int) -> str:
        self._follow(reply)
        if not self.quiet or isinstance(reply, replies.Refused):
            return "\n".join([*self._lines(reply), ""])
        # Even so, a person must hear that their game is not being stored.
        return "\n".join([*self.screen.wrap(*reply.notes), ""]) if self.at_prompt else ""

    def finish(self) -> str:
        if not self.quiet:
            return ""
        result = self._result()
        board = (
            []
            if self.session.game.status is GameStatus.PAUSED
            else self.board(replies.Shown(), len(result))
        )
        return "\n".join([*board, *result, ""])

    def _follow(self, reply: replies.Reply) -> None:
        """Keep the window of a large board on what matters now."""
        match reply:
            case replies.Started() | replies.Replaced():
                self._centre = self.session.last_cell
            case replies.Redrawn(cell) if cell:
                self._centre = cell
            case replies.Hinted(hint) if hint:
                self._centre = hint.cell
            case replies.Nudged(hint) if hint and hint.numbers:
                self._centre = hint.numbers[len(hint.numbers) // 2]
            case _ if (step := step_of(reply)) and step.moves and not step.surrendered:
                self._centre = step.moves[-1].cell

    def _lines(self, reply: replies.Reply) -> list[str]:
        wrap = self.screen.wrap
        match reply:
            case replies.Refused(error):
                return wrap(f"Refused: {error}", *reply.notes)
            case replies.Described(text):
                return wrap(*text.splitlines(), *reply.notes)
            case replies.Helped(topic):
                return wrap(
                    *help_text(topic, self.session.match.assist, self.has_columns()).splitlines(),
                    *reply.notes,
                )
            case replies.Hinted(hint) if hint:
                from minesweeper.display.advice import hint_marks

                return self._advice(reply, hint_marks(hint), hint.why)
            case replies.Nudged(hint) if hint:
                from minesweeper.display.advice import tell_nudge

                return self._advice(
                    reply,
                    dict.fromkeys(hint.numbers, "="),
                    tell_nudge(self.session.game.position, hint),
                )
            case replies.Analysed(analysis, cell) if cell:
                from minesweeper.display.odds import say_chance

                return wrap(say_chance(analysis, cell), *reply.notes)
            case replies.Analysed(analysis):
                notes = wrap(*reply.notes)
                return self.odds(analysis, len(notes)) + notes
            case replies.Reviewed(grades):
                from minesweeper.display.advice import tell_review

                return wrap(*tell_review(grades), *reply.notes)
            case replies.Ranked(rankings):
                from minesweeper.display.scores import draw_scores

                return wrap(*draw_scores(rankings), *reply.notes)
            case replies.Traced():
                return self._trace(reply)
            case replies.Moved(step) if not step.did_something:
                return wrap(*reply.notes)
            case replies.Noted() | replies.Hinted() | replies.Nudged() | replies.Quit():
                return wrap(*reply.notes)
        return self._board_and_notes(reply)

    def has_columns(self) -> bool:
        return (self.screen.width or WIDE) >= WIDE

    def _advice(self, reply: replies.Reply, marks: Mapping[Cell, str], words: str) -> list[str]:
        """The words name all that is marked, so they stand alone where no board would fit beside them."""
        said = self.screen.wrap(words, *reply.notes)
        lines = self.board(reply, len(said), marks) + said if marks else said
        return said if self.screen.height and len(lines) >= self.screen.height else lines

    def _trace(self, reply: replies.Traced) -> list[str]:
        from minesweeper.tracing.tree import call_tree

        screen, move = self.screen, replies.Moved(reply.step, reply.notes)
        room = screen.height - len(self._lines(move)) - 3 if screen.height else _TRACE_LINES
        tree = [
            line[: screen.width] for line in call_tree(reply.fill, max(room, _FEWEST_TRACE_LINES))
        ]
        return tree + (
            self._board_and_notes(move, len(tree))
            if reply.step.did_something
            else self._lines(move)
        )

    def _board_and_notes(self, reply: replies.Reply, above: int = 0) -> list[str]:
        game, wrap, notes = self.session.game, self.screen.wrap, list(reply.notes)
        if self.at_prompt and game.status is GameStatus.WON:
            notes = [" ".join([status.time_of_win(self.session.match), *notes])]
        if self.at_prompt and not game.over and isinstance(reply, replies.Started):
            notes.append(_REMINDER)
        below = (self._result() if game.over else []) + wrap(*notes)
        if game.status is GameStatus.PAUSED:
            return ["The game is paused; 'resume' goes on.", *below]
        if self.at_prompt and game.over and (command := status.command_for(self.session.match)):
            below.append(
                f"To share: {command}"
            )  # the terminal may fold it, but a line break would spoil a paste
            above += (len(below[-1]) - 1) // (self.screen.width or len(below[-1]))
        lines = self.board(reply, above + len(below)) + below
        if self.at_prompt and game.over:  # this reminder is not worth a row of the board
            more = "'new' for another game, 'undo', " if self.session.match.assist else ""
            reminder = wrap(f"Type {more}'review' or 'quit'.")
            lines += reminder if above + len(lines + reminder) < (self.screen.height or 0) else []
        return lines

    def board(
        self, reply: replies.Reply, text: int, marks: Mapping[Cell, str] | None = None
    ) -> list[str]:
        """The board and its status, in what is left of the screen by so many other lines of text."""
        game, screen, step = self.session.game, self.screen, step_of(reply)
        at_terminal = screen.width is not None
        by_style = at_terminal and screen.colour
        under = self._status(marks, by_style)
        window = fit(game.level.rows, game.level.cols, screen, self._centre, text=text + len(under))
        if not window.whole:
            under += screen.wrap(f"{window}; 'view ROW COL' moves.")

        def line(row: int) -> Sequence[str]:
            if status.is_uncovered(game) and not at_terminal:
                return game.board.uncovered_line(row)
            return status.seen_line(game, row)

        changed = (
            step.changed.runs if step and at_terminal and game.status is not GameStatus.WON else ()
        )
        return draw(line, window, screen, changed, marks, by_style=by_style) + under

    def _status(self, marks: Mapping[Cell, str] | None, by_style: bool) -> list[str]:
        game, screen = self.session.game, self.screen
        line = status.status_line(game, self.at_prompt and not marks, screen.width is not None)
        if marks:
            from minesweeper.display.advice import key_to

            key = key_to(marks, screen, by_style)
            return [f"{line} | {key}"] if len(screen.wrap(f"{line} | {key}")) == 1 else [line, key]
        if status.is_uncovered(game) and screen.width is None:
            return [line, status.LEGEND]
        return (
            screen.wrap(line, status.LOSS_LEGEND)
            if game.layout and game.status is GameStatus.LOST
            else screen.wrap(line)
        )

    def odds(self, analysis: "Analysis", text: int) -> list[str]:
        from minesweeper.display.odds import draw_odds

        return draw_odds(self.session.game.position, analysis, self.screen, self._centre, text)

    def _result(self) -> list[str]:
        game = self.session.game
        if not game.over:
            return [status.result_line(game)]
        lines = self.screen.wrap(f"{status.result_line(game)} {status.board_facts(game)}".strip())
        return [
            self.screen.paint(line, GREEN if game.status is GameStatus.WON else RED)
            for line in lines
        ]


def step_of(reply: replies.Reply) -> Step | None:
    return reply.step if isinstance(reply, _WITH_STEP) else None
