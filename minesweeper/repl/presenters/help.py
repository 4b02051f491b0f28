"""Help, made from the command table."""

from itertools import zip_longest

from minesweeper.repl.commands import BY_WORD, COMMANDS, Command

# From this width on, help has two columns.
WIDE = 80
# This many commands, at the top of the table, are all that a beginner needs.
_BASIC = 6
_USAGE_WIDTH = 24

_GOAL = "The goal: open every cell that has no mine. A cell is ROW COL, counted from 0."
_SHORT_FORMS = "Less typing: 'f 1 2 1 3' two cells, 'r 6 6-8' a range, 'f 2 2; c' two moves."
_LEGEND = "# closed   . no mine around   1-8 mines around   F flag   ? mark   @ mine"


def help_text(topic: str, assist: bool, wide: bool = True) -> str:
    """Explain the command named ``topic`` or, if that is empty, list the commands.

    Without ``assist``, the list leaves out those that assist. A ``wide`` list has two columns.
    """
    if topic:
        return _explain(BY_WORD[topic])
    allowed = [command for command in COMMANDS if assist or not command.assists]
    basic = [command for command in allowed if command in COMMANDS[:_BASIC]]
    others = [command for command in allowed if command not in basic]
    return "\n".join(_wide_list(basic, others) if wide else _narrow_list(basic, others))


def _narrow_list(basic: list[Command], others: list[Command]) -> list[str]:
    """Help for a narrow screen: a line for each basic command, and only the others' names."""
    other_names = ", ".join(command.name for command in others)
    return [
        _GOAL,
        *(f"{command.usage}: {command.summary}" for command in basic),
        f"Also: {other_names}. 'help COMMAND' explains one.",
        _SHORT_FORMS,
    ]


def _wide_list(basic: list[Command], others: list[Command]) -> list[str]:
    """Help for a wide screen: a line for each basic command, and the others in two columns."""
    lines = [_GOAL]
    for command in basic:
        usage = f"{command.aliases[0]}, {command.usage}" if command.aliases else command.usage
        lines.append(usage.ljust(_USAGE_WIDTH) + command.summary)
    return [*lines, "", *_two_columns(others), _SHORT_FORMS, _LEGEND]


def _two_columns(commands: list[Command]) -> list[str]:
    """The first half of the commands, beside the second half."""
    half = (len(commands) + 1) // 2
    pairs = zip_longest(_column(commands[:half]), _column(commands[half:]), fillvalue="")
    return [(left.ljust(WIDE // 2) + right).rstrip() for left, right in pairs]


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
