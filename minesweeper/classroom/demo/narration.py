"""A sentence on each step of a traced fill."""

from collections.abc import Sequence

from minesweeper.engine.cells import Cell
from minesweeper.starter import Block
from minesweeper.tracing.events import CELL_STATES, Event
from minesweeper.words import count


def narrate(
    event: Event, following: Event | None, code: str, block: Block | None, stack: Sequence[Event]
) -> str:
    """Describe an event in a sentence.

    ``following`` is the next event, if any, and ``code`` is the line that is running. ``block`` is
    the event's cell as it is now, or None if that is off the board. ``stack`` holds the calls that
    are under way, oldest first.
    """
    if event.kind == "call":
        return _narrate_call(stack)
    if event.kind == "return":
        return _narrate_return(event, stack)
    if event.kind == "push":
        return f"{event.cell} is added, to wait for its turn."
    if event.kind == "pop":
        return f"{event.cell} is taken out, to be looked at."
    # The event is a line of code, which is best described by what it causes.
    if following and following.kind == "open":
        return f"This line opens {following.cell}."
    if following and following.kind == "call":
        caller = _name(stack[-1])
        return f"The recursive step: {caller} calls {_name(following)}, and will wait for it."
    return _narrate_line(event.cell, code.strip(), block)


def _name(call: Event) -> str:
    """A call as the demo writes it: ``reveal(0, 1)``."""
    return f"{call.function}{call.cell}"


def _narrate_call(stack: Sequence[Event]) -> str:
    """A sentence on the call that has just gone on top of the stack."""
    call = _name(stack[-1])
    if len(stack) == 1:
        return f"The first call: {call} goes on the stack."
    caller = _name(stack[-2])
    return f"{caller} waits, and a new call, {call}, goes on top of the stack."


def _narrate_return(event: Event, stack: Sequence[Event]) -> str:
    """A sentence on why the call on top of the stack returns, and to where."""
    if len(stack) == 1:
        returns = "returns, and the stack is empty"
    else:
        returns = f"returns to {_name(stack[-2])}"
    if event.reason == "done":
        return f"{_name(event)} has nothing more to do. It {returns}."

    finding = f"{event.cell} is {CELL_STATES[event.reason]}"
    if event.reason == "flagged":
        finding += ", so it stays closed"
    elif event.reason in ("number", "mine"):
        finding += ", so it opens but its neighbours are left alone"
    return f"Base case: {finding}. The call {returns}."


def _narrate_line(cell: Cell, code: str, block: Block | None) -> str:
    """A sentence on a line of code that runs for a cell. ``block`` is None off the board."""
    is_test = code.startswith(("if ", "elif "))
    if is_test and block:
        facts = _facts_tested(code, block)
        if facts:
            return f"A test for a base case: {cell} {' and '.join(facts)}."
    if code.startswith("for "):
        return f"The loop moves to the next neighbour of {cell}, if there is one."
    if code == "while waiting:":
        return "The loop goes on while any cell waits."
    if code == "continue":
        return f"Base case: nothing is added for {cell}."
    return f"Looking at {cell}."


def _facts_tested(code: str, block: Block) -> list[str]:
    """What is true of a block, for each of its fields that a line of code mentions."""
    facts = {
        ".revealed": "is already open" if block.revealed else "is not open yet",
        ".flagged": "is flagged" if block.flagged else "has no flag",
        ".is_mine": "is a mine" if block.is_mine else "is no mine",
        ".mines_around": f"has {count(block.mines_around, 'mine')} around it",
    }
    return [fact for field, fact in facts.items() if field in code]
