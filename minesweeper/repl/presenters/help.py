"""Help, made from the command table."""

from minesweeper.display.screen import side_by_side
from minesweeper.repl.commands import BY_WORD, COMMANDS, KIND_MEANINGS, Command

# From this width on, help has columns.
WIDE = 80
# This many commands, at the top of the table, are all that a player needs for a first week.
_BASIC = 10
_USAGE_WIDTH = 24

_GOAL = "The goal: open every cell that has no mine. A cell is ROW COL, counted from 0."
_MORE = "'help all' lists every command, and 'help new' explains one."
_SHORT_FORMS = "Less typing: 'f 1 2 1 3' two cells, 'r 6 6-8' a range, 'f 2 2; c' two moves."
_LEGEND = "# closed   . no mine around   1-8 mines around   F flag   ? mark   @ mine"
WAYS_TO_LISTEN = "'frontier', 'look ROW COL', 'row ROW', 'col COL' and 'show' read the board."


def help_text(topic: str, assist: bool, wide: bool = True, spoken: bool = False) -> str:
    """Explain a command or a kind of board, or list commands: "all", or with no topic the basic.

    Without ``assist``, a list leaves out those that assist. A ``wide`` list has columns.
    """
    if topic in KIND_MEANINGS:
        return f"{topic}: {KIND_MEANINGS[topic]}\nType 'new {topic}', or 'new easy {topic}'."
    if topic in BY_WORD:
        return _explain(BY_WORD[topic])

    allowed = [command for command in COMMANDS if assist or not command.assists]
    basic = [command for command in allowed if command in COMMANDS[:_BASIC]]
    others = [command for command in allowed if command not in basic]
    lines = [_line_for(command, wide) for command in basic]
    if topic == "all":
        lines += _two_columns(others) if wide else [_line_for(each, wide) for each in others]
        return "\n".join([*lines, _SHORT_FORMS])
    if spoken:
        lines.append(WAYS_TO_LISTEN)
    elif wide:
        lines.append(_LEGEND)
    return "\n".join([_GOAL, *lines, _MORE])


def _line_for(command: Command, wide: bool) -> str:
    """A command's form and its summary. A short name comes first, as in ``s, sweep``."""
    has_a_letter = bool(command.aliases) and len(command.aliases[0]) == 1
    usage = f"{command.aliases[0]}, {command.usage}" if has_a_letter else command.usage
    if wide:
        return usage.ljust(_USAGE_WIDTH) + command.summary
    return f"{usage}: {command.summary}"


def _two_columns(commands: list[Command]) -> list[str]:
    """The first half of the commands, beside the second half."""
    half = (len(commands) + 1) // 2
    return side_by_side([_column(commands[:half]), _column(commands[half:])], WIDE // 2)


def _column(commands: list[Command]) -> list[str]:
    """A line for each command, with the summaries lined up."""
    width = max(len(command.usage) for command in commands)
    return [f"{command.usage:<{width}} {command.summary}" for command in commands]


def _explain(command: Command) -> str:
    """Help on one command: its form, its other names, what it does, and an example."""
    also = f"   (also: {', '.join(command.aliases)})" if command.aliases else ""
    lines = [command.usage + also, command.detail]
    if command.example:
        lines.append(f"Example: {command.sample}")
    return "\n".join(lines)
