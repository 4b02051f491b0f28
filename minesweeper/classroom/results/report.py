"""One student's marks as text: the notes, each function's score, and why it fails."""

from collections import Counter

from minesweeper.classroom.advice.diagnosis import Failure
from minesweeper.classroom.calls import KEY, Answer, Call
from minesweeper.classroom.cases import HALF, expected
from minesweeper.classroom.marker import PER_TASK, Marks, TaskMarks
from minesweeper.display.screen import Screen, side_by_side
from minesweeper.text import shared_length, show_name

# Prose leaves room to be indented in 80 columns.
_PROSE = Screen(width=78)
_BESIDE_SCORE = Screen(width=53)
_COMPARISON_WIDTH = 76
_DRAWS_SHOWN = 12
_VALUE_WIDTH = 30
_PRINTED_LINES = 5
_PRINTED_WIDTH = 72


def feedback(task: TaskMarks) -> str:
    """Why a function fails, in a text that can stand alone; or "" if it does not fail."""
    failure = task.failure
    if failure is None:
        return ""
    if failure.absence:
        return f"{failure.call.task} {failure.absence}."
    return "\n".join(_explain(failure, with_key=True))


def remarks(marks: Marks, public_only: bool = False) -> list[str]:
    """What there is to say of the file as a whole, and of the student's other files.

    With ``public_only``, nothing tells how many private cases pass.
    """
    others = notes_on_others(marks, public_only)
    if marks.fault:
        return [f"{show_name(marks.work.file.name)} {marks.fault.words}", *others]
    return [*marks.notes, *others]


def notes_on_others(marks: Marks, public_only: bool = False) -> list[str]:
    """If a student handed in several files, one note on which counts and what the others get.

    With ``public_only``, the note does not tell how many private cases pass.
    """
    if not marks.others:
        return []
    files = [each.work.file for each in (marks, *marks.others)]
    # A file is called by its name or, if another has the same, by its whole path.
    uses = Counter(file.name for file in files)
    best_name, *other_names = [
        show_name(file.name if uses[file.name] == 1 else file.path) for file in files
    ]
    sentences = [f"{best_name} counts, as the best of {len(files)} files."]
    for name, other in zip(other_names, marks.others, strict=True):
        if other.fault:
            sentences.append(f"{name} gets 0: it {other.fault.words}.")
        elif public_only:
            public_total = HALF * len(other.tasks)
            sentences.append(f"{name} passes {other.public} of {public_total} public cases.")
        else:
            sentences.append(f"{name} gets {other.passed} of {other.total}.")
    return [" ".join(sentences)]


def report(marks: Marks) -> list[str]:
    """The lines that tell a student their marks, and why each function fails."""
    opening = _PROSE.wrap(*remarks(marks))
    if marks.fault:
        return [*opening, f"0 of {marks.total} cases pass."]
    halves = f"{marks.public} public, {marks.private} private"
    total = f"{marks.passed} of {marks.total} cases pass ({halves})."
    return [*opening, *_task_lines(marks), *_quality(marks), total]


def _task_lines(marks: Marks) -> list[str]:
    """Each function's score, with an explanation under it if the function fails."""
    lines = []
    # The key to a grid's symbols goes under the first grid only.
    needs_key = True
    for name, task in marks.tasks.items():
        score = f"{name:<20}{task.passed:>2}/{PER_TASK}"
        if task.failure is None:
            lines.append(score)
        elif task.failure.absence:
            lines += side_by_side([[score], _BESIDE_SCORE.wrap(task.failure.absence)], between="  ")
        else:
            explanation = _explain(task.failure, with_key=needs_key)
            lines += [score, *_indented(explanation), ""]
            if task.failure.call.picture:
                needs_key = False
    return lines


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _quality(marks: Marks) -> list[str]:
    """The lines on code quality: how many checks are met, and then each that fails."""
    faults = [f"{check} fails: {fault}" for check, fault in marks.faults_of_quality.items()]
    met_count = len(marks.quality) - len(faults)
    heading = f"Code quality: {met_count} of {len(marks.quality)} checks are met."
    return [heading, *_indented(_PROSE.wrap(*faults))]


def _explain(failure: Failure, with_key: bool) -> list[str]:
    """The call that fails, expected beside actual, what the call printed, and any advice.

    ``with_key`` puts the key to the symbols under the grid, if there is a grid.
    """
    call, answer = failure.call, failure.answer
    lines = _PROSE.wrap(_heading(call))
    lines += _indented(_comparison(call, answer))
    if with_key and call.picture:
        lines.append(KEY)
    if answer.fault:
        lines += _PROSE.wrap(f"But it {answer.fault.words}.")
    elif _looks_right(call, answer):
        why = "changes the grid" if answer.changed_grid else "never calls the random it is given"
        lines += _PROSE.wrap(f"The result is right, but it {why}.")
    lines += _printed(answer)
    if failure.advice:
        lines += _PROSE.wrap(failure.advice)
    return lines


def _heading(call: Call) -> str:
    """The line that says which call fails. For a shuffle, it gives the random numbers too."""
    if not call.draws:
        return f"{call} fails:"
    draws = ", ".join(f"{draw:.6g}" for draw in call.draws[:_DRAWS_SHOWN])
    return f"{call} fails when random() gives {draws}:"


def _comparison(call: Call, answer: Answer) -> list[str]:
    """The grid, the expected answer and the actual one: side by side if they fit."""
    columns = []
    if call.picture:
        columns.append(["grid", *call.picture])
    columns.append(["expected", *_shown(expected(call), answer)])
    if not answer.fault and not _looks_right(call, answer):
        columns.append(["actual", *_shown(answer, expected(call))])

    lines = side_by_side(columns, between="   ")
    if all(len(line) <= _COMPARISON_WIDTH for line in lines):
        return lines
    # They are too wide, so put one under another.
    return [line for column in columns for line in column]


def _looks_right(call: Call, answer: Answer) -> bool:
    """Whether a call fails for some other reason than its result."""
    right = expected(call)
    return (answer.value, answer.picture) == (right.value, right.picture)


def _shown(answer: Answer, other: Answer) -> list[str]:
    """An answer as lines: the grid that reveal leaves, or a returned value.

    A long value is cut to the part where it first differs from the ``other`` answer's.
    """
    if answer.picture:
        return list(answer.picture)
    shared = shared_length(answer.value, other.value)
    if shared < _VALUE_WIDTH or answer.value == other.value:
        return [answer.value[:_VALUE_WIDTH]]
    return ["..." + answer.value[shared - _VALUE_WIDTH // 2 :][:_VALUE_WIDTH]]


def _printed(answer: Answer) -> list[str]:
    """The first lines that a call printed, under a heading."""
    printed = answer.printed.splitlines()
    if not printed:
        return []
    heading = "It prints:" if len(printed) <= _PRINTED_LINES else "It prints, to begin with:"
    shown = [show_name(line.expandtabs())[:_PRINTED_WIDTH] for line in printed[:_PRINTED_LINES]]
    return [heading, *_indented(shown)]
