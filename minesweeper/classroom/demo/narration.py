"""A sentence on what a fill is doing."""

from collections.abc import Sequence

from minesweeper.classroom.starter import Block
from minesweeper.tracing.recorder import Event
from minesweeper.tracing.tree import STATES
from minesweeper.words import count

_ALONE = ", so it opens but its neighbours are left alone"
_EFFECTS = {"flagged": ", so it stays closed", "number": _ALONE, "mine": _ALONE}


def narrate(
    event: Event, following: Event | None, code: str, block: Block | None, stack: Sequence[Event]
) -> str:
    """``code`` is the running line, and ``block`` the current cell as it is now, if that is on the board."""
    cell = event.cell
    calls = [f"{call.function}{call.cell}" for call in stack[-2:]]
    if event.kind == "call":
        if event.depth == 1:
            return f"The first call: {calls[-1]} goes on the stack."
        return f"{calls[-2]} waits, and a new call, {calls[-1]}, goes on top of the stack."
    if event.kind == "return":
        back = f"returns to {calls[-2]}" if event.depth > 1 else "returns, and the stack is empty"
        if event.reason == "done":
            return f"{calls[-1]} has nothing more to do. It {back}."
        return f"Base case: {cell} is {STATES[event.reason]}{_EFFECTS.get(event.reason, '')}. The call {back}."
    if event.kind == "push":
        return f"{cell} is added, to wait for its turn."
    if event.kind == "pop":
        return f"{cell} is taken out, to be looked at."
    if following and following.kind == "open":
        return f"This line opens {following.cell}."
    if following and following.kind == "call":
        callee = f"{following.function}{following.cell}"
        return f"The recursive step: {calls[-1]} calls {callee}, and will wait for it."
    return _narrate_line(cell, code.strip(), block)


def _narrate_line(cell: tuple[int, int], code: str, block: Block | None) -> str:
    if block and code.startswith(("if ", "elif ")):
        facts = {
            "revealed": "is already open" if block.revealed else "is not open yet",
            "flagged": "is flagged" if block.flagged else "has no flag",
            "is_mine": "is a mine" if block.is_mine else "is no mine",
            "mines_around": f"has {count(block.mines_around, 'mine')} around it",
        }
        if tested := [fact for name, fact in facts.items() if f".{name}" in code]:
            return f"A test for a base case: {cell} {' and '.join(tested)}."
    if code.startswith("for "):
        return f"The loop moves to the next neighbour of {cell}, if there is one."
    if code == "while waiting:":
        return "The loop goes on while any cell waits."
    if code == "continue":
        return f"Base case: nothing is added for {cell}."
    return f"Looking at {cell}."
