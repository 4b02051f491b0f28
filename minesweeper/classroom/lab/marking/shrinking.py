"""Makes a failing call as small as it can be, so that a student can see what goes wrong."""

from collections.abc import Iterator

from minesweeper.classroom.lab.marking.model_answers import expected
from minesweeper.classroom.pictures import Picture
from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.classroom.students.student import Student

# How many smaller calls may be tried.
_TRIES = 300
# The errors that are slow to get, and how many tries each counts as.
SLOW_ERRORS = {
    Outcome.TOO_MANY_LINES: 15,
    Outcome.OUT_OF_MEMORY: 60,
    Outcome.DIED: _TRIES,
    Outcome.OUT_OF_TIME: _TRIES,
}
# For each symbol of a picture, those that are plainer.
_PLAINER = {"*": ".", "x": ".", "o": ".", "F": ".*x", "@": ".*o"}


def shrink(student: Student, call: Call, answer: Answer) -> tuple[Call, Answer]:
    """Make a call smaller for as long as it still fails. Return it, with the student's answer."""
    # A slow error uses up several tries, and that goes for the first failure too.
    tries_left = _TRIES - SLOW_ERRORS.get(answer.outcome, 0)
    untried = _smaller_calls(call)
    while tries_left > 0:
        smaller_call = next(untried, None)
        if smaller_call is None:
            break
        its_answer = student.call(smaller_call)
        tries_left -= SLOW_ERRORS.get(its_answer.outcome, 1)
        if not its_answer.same(expected(smaller_call)):
            # The smaller call fails too, so start again from that one.
            call, answer = smaller_call, its_answer
            untried = _smaller_calls(call)
    return call, answer


def _smaller_calls(call: Call) -> Iterator[Call]:
    """The call with an item, a row or a column less, or with one block made plainer."""
    if call.size:
        # A shuffle of one item less takes one draw less: drop the first, or the last.
        yield call._replace(size=call.size - 1, draws=call.draws[1:])
        yield call._replace(size=call.size - 1, draws=call.draws[:-1])
    yield from _with_a_row_less(call)
    # To drop a column, turn the columns into rows, drop a row, and turn them back.
    for smaller in _with_a_row_less(_transposed(call)):
        yield _transposed(smaller)
    for picture in _plainer_pictures(call.picture):
        yield call._replace(picture=picture)


def _with_a_row_less(call: Call) -> Iterator[Call]:
    """The call with each row of its grid removed in turn. A grid keeps at least one row."""
    if len(call.picture) <= 1:
        return
    for removed_row in range(len(call.picture)):
        picture = list(call.picture)
        del picture[removed_row]
        cell = call.cell
        if cell:
            # The call's cell moves up with its row, or to stay on the shorter grid.
            row, col = cell
            if row > removed_row or row == len(picture):
                cell = (row - 1, col)
        yield call._replace(picture=picture, cell=cell)


def _transposed(call: Call) -> Call:
    """The call with rows for columns, and columns for rows."""
    picture = ["".join(column) for column in zip(*call.picture, strict=True)]
    return call._replace(picture=picture, cell=tuple(reversed(call.cell)))


def _plainer_pictures(picture: Picture) -> Iterator[Picture]:
    """Each picture that has one block made plainer, as when a flagged mine loses its flag."""
    for row, line in enumerate(picture):
        for col, symbol in enumerate(line):
            for plainer in _PLAINER.get(symbol, ""):
                changed = list(picture)
                changed[row] = line[:col] + plainer + line[col + 1 :]
                yield changed
