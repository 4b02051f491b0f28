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
    """Explain the command named ``topic`` or, if that is empty, list all that are allowed."""
    if topic:
        return _explain(BY_WORD[topic])
    allowed = [command for command in COMMANDS if assist or not command.assists]
    basic = [command for command in allowed if command in COMMANDS[:_BASIC]]
    others = [command for command in allowed if command not in basic]
    return "\n".join(_wide_list(basic, others) if wide else _narrow_list(basic, others))


def _narrow_list(basic: list[Command], others: list[Command]) -> list[str]:
    other_names = ", ".join(command.name for command in others)
    return [
        _GOAL,
        *(f"{command.usage}: {command.summary}" for command in basic),
        f"Also: {other_names}. 'help COMMAND' explains one.",
        _SHORT_FORMS,
    ]


def _wide_list(basic: list[Command], others: list[Command]) -> list[str]:
    lines = [_GOAL]
    for command in basic:
        usage = f"{command.aliases[0]}, {command.usage}" if command.aliases else command.usage
        lines.append(usage.ljust(_USAGE_WIDTH) + command.summary)
    lines.append("")
    half = (len(others) + 1) // 2
    for left, right in zip_longest(_column(others[:half]), _column(others[half:]), fillvalue=""):
        lines.append((left.ljust(WIDE // 2) + right).rstrip())
    return [*lines, _SHORT_FORMS, _LEGEND]


def _column(commands: list[Command]) -> list[str]:
    width = max(len(command.usage) for command in commands)
    return [f"{command.usage:<{width}} {command.summary}" for command in commands]


def _explain(command: Command) -> str:
    also = f"   (also: {', '.join(command.aliases)})" if command.aliases else ""
    lines = [command.usage + also, command.detail]
    if command.example:
        lines.append(f"Example: {command.sample}")
    return "\n".join(lines)
