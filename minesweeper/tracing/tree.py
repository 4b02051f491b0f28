"""The two written forms of a trace: an indented call tree, and JSON."""

from collections.abc import Iterator

from minesweeper.tracing.events import CELL_STATES, Event, Reason, Trace
from minesweeper.words import count

# Calls that are deeper than this are indented no further, and say their depth.
_DEEPEST_INDENTED = 21


def call_tree(fill: Trace, most: int | None = None) -> list[str]:
    """A line for each call, or for each cell taken from the stack or queue; then the summary.

    With ``most``, only that many are listed, and a line counts the rest.
    """
    events = [event for event in fill.events if event.kind != "line"]
    lines: list[str] = []
    for index, event in enumerate(events):
        if len(lines) == most:
            break
        if event.kind == "call":
            # Two events show what a call did: whether it opened its cell, and whether it went on.
            next_two = events[index + 1 : index + 3]
            lines.append(_call_line(event, next_two))
        elif event.kind == "pop":
            lines.append(_pop_line(event, fill.method))
    steps_left_out = fill.steps - len(lines)
    if steps_left_out:
        lines.append(f"... and {count(steps_left_out, 'more call')}")
    return [*lines, summary(fill)]


def _pop_line(pop: Event, method: str) -> str:
    """A line on a cell that is taken from the stack or queue, and what the fill does with it."""
    return f"take {pop.cell}, leaving {pop.depth} in the {method}  {_right_outcome(pop.reason)}"


def _call_line(call: Event, following: list[Event]) -> str:
    """A line on a call, indented by its depth. The ``following`` events show what it did."""
    margin = "  " * (min(call.depth, _DEEPEST_INDENTED) - 1)
    if call.depth > _DEEPEST_INDENTED:
        margin += f"[depth {call.depth}] "
    return f"{margin}{call.function}{call.cell}  {_outcome(call, following)}"


def _outcome(call: Event, following: list[Event]) -> str:
    """Say what a call did, from the events after it. A student's call may do the wrong thing."""
    kinds = [event.kind for event in following]
    opens = bool(kinds) and kinds[0] == "open"
    kinds_after_opening = kinds[1:] if opens else kinds
    goes_on = bool(kinds_after_opening) and kinds_after_opening[0] == "call"

    # The call's reason says what a correct fill does at this cell.
    should_open = call.reason in ("done", "number", "mine")
    should_go_on = call.reason == "done"
    state = CELL_STATES[call.reason]
    if goes_on and not should_go_on:
        return f"{state}, but it goes on"
    if opens and not should_open:
        return f"{state}, but it opens"
    if should_open and not opens:
        return f"{state}, but it does not open"
    return _right_outcome(call.reason)


def _right_outcome(reason: Reason) -> str:
    """Say what a correct fill does at a cell, given why its work there ends."""
    if reason == "done":
        return "blank: opens, and goes on to its neighbours"
    if reason in ("number", "mine"):
        return f"base case: opens, and is {CELL_STATES[reason]}"
    return f"base case: {CELL_STATES[reason]}"


def summary(fill: Trace) -> str:
    """The totals of a fill, as in "17 calls, 7 cells opened, greatest depth 5."."""
    opened_count = len(fill.opened)
    text = f"{fill.work}, {count(opened_count, 'cell')} opened, {fill.room}."
    one_call_opened_many = fill.steps == 1 and opened_count > 1
    if one_call_opened_many:
        text += " This reveal never calls itself: it opens the cells in a loop."
    return text


def json_events(fill: Trace) -> Iterator[dict[str, object]]:
    """The calls and returns, or the pushes and pops, as data for JSON."""
    for event in fill.events:
        if event.kind in ("line", "open"):
            continue
        data: dict[str, object] = {"event": event.kind, "cell": event.cell, "depth": event.depth}
        if event.kind in ("return", "pop"):
            data["reason"] = event.reason
        yield data


def json_summary(fill: Trace) -> dict[str, object]:
    """The totals of a fill, as data for JSON."""
    data: dict[str, object] = {
        "event": "summary",
        "calls": fill.steps,
        "opened": len(fill.opened),
        "max_depth": fill.max_depth,
    }
    if fill.trouble:
        data["trouble"] = fill.trouble
    return data
