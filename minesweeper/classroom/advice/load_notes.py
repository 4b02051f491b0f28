"""Tells of what would otherwise be a surprise in a mark: what was skipped, and what counts."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from minesweeper.classroom.calls import GIVEN, TASKS
from minesweeper.classroom.faults import Fault, Kind
from minesweeper.classroom.students.program import Program
from minesweeper.classroom.students.syntax_trees import is_stub
from minesweeper.words import listing

# For each name, the top-level functions that were loaded under it. The last one counts.
Definitions = dict[str, list[ast.FunctionDef]]

_STATEMENTS_NOTED = 3
# How alike two names must be, from 0 to 1. "reveal_cell" is just like enough to "reveal".
_LIKENESS = 0.75
_UNDER_MAIN = "Put it under: if __name__ == '__main__':"
# What to do about a skipped statement, by what stopped it.
_CURES = {
    Kind.ASKED_FOR_INPUT: _UNDER_MAIN,
    Kind.EXITED: _UNDER_MAIN,
    Kind.NO_SUCH_MODULE: (
        "Use only what comes with Python, and your own .py files that lie beside this one and "
        "define none of the seven functions."
    ),
}


def notes_on_loading(program: Program, skipped: Sequence[Fault]) -> list[str]:
    """The notes on a file that has loaded. Those that may explain a lost mark come first."""
    definitions = _loaded_definitions(program, skipped)
    return [
        *[_on_skipped_definition(piece, program, definitions) for piece in skipped if piece.name],
        *_on_repeated_definitions(program, definitions),
        *_on_near_misses(program, definitions),
        *_on_skipped_statements([piece for piece in skipped if not piece.name], program),
    ]


def why_missing(task: str, program: Program, skipped: Sequence[Fault]) -> str:
    """Why there is no function to call for a task, in words to follow its name."""
    return _why_not_loaded(task, program, skipped) or "is missing from the file"


def why_unwritten(task: str, program: Program, skipped: Sequence[Fault]) -> str:
    """Why it is the handout's stub that counts for a task, in words to follow its name."""
    attempts = _loaded_definitions(program, skipped).get(task, [])
    written = [function for function in attempts if not is_stub(function)]
    if written:
        return f"is replaced by the unwritten one on {program.place(attempts[-1].lineno)}"
    return _why_not_loaded(task, program, skipped) or "is unwritten"


def _why_not_loaded(task: str, program: Program, skipped: Sequence[Fault]) -> str:
    """What became of a student's attempt at a task, or "" if there is no sign of one."""
    for piece in reversed(skipped):
        if piece.name == task:
            return f"is skipped: it {piece.words}"
    near_miss = _near_miss(task, _loaded_definitions(program, skipped))
    return f"is missing from the file, which has {near_miss.name}" if near_miss else ""


def _loaded_definitions(program: Program, skipped: Sequence[Fault]) -> Definitions:
    skipped_lines = {piece.line for piece in skipped}
    definitions = defaultdict(list)
    for statement in program.tree.body:
        if isinstance(statement, ast.FunctionDef) and statement.lineno not in skipped_lines:
            definitions[statement.name].append(statement)
    return dict(definitions)


def _on_skipped_definition(piece: Fault, program: Program, definitions: Definitions) -> str:
    """A note on a function or class that was skipped, and on any other that stands in for it."""
    note = _on_skipped(piece, program)
    if piece.name in definitions:
        return f"{note} The one on {program.place(definitions[piece.name][-1].lineno)} counts."
    if piece.name in GIVEN:
        return f"{note} The one from the handout counts."
    return note


def _on_repeated_definitions(program: Program, definitions: Definitions) -> list[str]:
    """A note on each function that replaces another. To replace a stub is no surprise."""
    notes = []
    for name, functions in definitions.items():
        if not all(is_stub(replaced) for replaced in functions[:-1]):
            places = [program.place(function.lineno) for function in functions]
            notes.append(f"{name} is defined on {listing(places)}: the last counts.")
    return notes


def _on_near_misses(program: Program, definitions: Definitions) -> list[str]:
    """A note on each function that has nearly the name of one that is missing or unwritten."""
    notes = []
    for task in TASKS:
        is_written = not all(is_stub(function) for function in definitions.get(task, []))
        near_miss = None if is_written else _near_miss(task, definitions)
        if near_miss:
            place = program.place(near_miss.lineno)
            notes.append(f"{near_miss.name} on {place} is not marked: is it meant to be {task}?")
    return notes


def _near_miss(task: str, definitions: Definitions) -> ast.FunctionDef | None:
    """The student's own function whose name is most like a task's, if any is much like it."""
    own_functions = {
        _letters_of(name): functions[-1]
        for name, functions in definitions.items()
        if name not in TASKS and not name.startswith("test")
    }
    matches = get_close_matches(_letters_of(task), own_functions, n=1, cutoff=_LIKENESS)
    return own_functions[matches[0]] if matches else None


def _letters_of(name: str) -> str:
    return name.lower().replace("_", "")


def _on_skipped_statements(skipped: Sequence[Fault], program: Program) -> list[str]:
    """A note each for the first few, and one for all the rest."""
    notes = [_on_skipped(piece, program) for piece in skipped[:_STATEMENTS_NOTED]]
    the_rest = [program.place(piece.line) for piece in skipped[_STATEMENTS_NOTED:]]
    if the_rest:
        notes.append(f"Also skipped: {listing(the_rest)}.")
    return notes


def _on_skipped(piece: Fault, program: Program) -> str:
    """Say which piece was skipped and why, and give the cure if one is known."""
    if piece.kind is Kind.SYNTAX_ERROR:
        # The words give the line that is at fault.
        subject = piece.name or "A statement"
    else:
        subject = f"{piece.name or 'The statement'} on {program.place(piece.line)}"
    # Python's own message may have ended the sentence already.
    full_stop = "" if piece.words.endswith((".", "?")) else "."
    cure = _CURES.get(piece.kind, "")
    return f"{subject} is skipped: it {piece.words}{full_stop} {cure}".rstrip()
