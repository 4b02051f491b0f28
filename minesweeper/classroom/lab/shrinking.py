"""Makes a failing call as small as it can be, so that a student can see what goes wrong."""

from collections.abc import Iterator

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.pictures import Picture
from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.classroom.students.student import Student

# How many smaller calls may be tried.
_TRIES = 300
# The errors that are slow to get, and how many tries each counts as.
SLOW_ERRORS = {"Overrun": 15, "MemoryError": 60, "Died": _TRIES, "Stalled": _TRIES}
# For each symbol of a picture, those that are plainer.
_PLAINER = {"*": ".", "x": ".", "o": ".", "F": ".*x", "@": ".*o"}


def shrink(student: Student, call: Call, answer: Answer) -> tuple[Call, Answer]:
    """Make a call smaller for as long as it still fails. Return it, with the student's answer."""
    tries_left = _TRIES - SLOW_ERRORS.get(answer.kind, 0)
    candidates = _smaller_calls(call)
    while tries_left > 0:
        candidate = next(candidates, None)
        if candidate is None:
            break
        given = student.call(candidate)
        tries_left -= SLOW_ERRORS.get(given.kind, 1)
        if not given.same(expected(candidate)):
            call, answer = candidate, given
            candidates = _smaller_calls(call)
    return call, answer


def _smaller_calls(call: Call) -> Iterator[Call]:
    """The call with an item, a row or a column less, or with one block made plainer."""
    if call.size:
        yield call._replace(size=call.size - 1, draws=call.draws[1:])
        yield call._replace(size=call.size - 1, draws=call.draws[:-1])
    yield from _with_a_row_less(call)
    for smaller in _with_a_row_less(_transposed(call)):
        yield _transposed(smaller)
    for picture in _plainer_pictures(call.picture):
        yield call._replace(picture=picture)


def _with_a_row_less(call: Call) -> Iterator[Call]:
    if len(call.picture) <= 1:
        return
    for removed in range(len(call.picture)):
        picture = list(call.picture)
        del picture[removed]
        cell = call.cell
        if cell:
            row, col = cell
            # The cell moves up with its row, and also if it would be left below the last one.
            if row > removed or row == len(picture):
                cell = (row - 1, col)
        yield call._replace(picture=picture, cell=cell)


def _transposed(call: Call) -> Call:
    """The call with rows for columns, and columns for rows."""
    picture = ["".join(column) for column in zip(*call.picture, strict=True)]
    return call._replace(picture=picture, cell=tuple(reversed(call.cell)))


def _plainer_pictures(picture: Picture) -> Iterator[Picture]:
    for row, line in enumerate(picture):
        for col, symbol in enumerate(line):
            for plainer in _PLAINER.get(symbol, ""):
                changed = list(picture)
                changed[row] = line[:col] + plainer + line[col + 1 :]
                yield changed
