"""Help, made from the command table."""

from itertools import zip_longest

from minesweeper.repl.commands import BY_WORD, COMMANDS, Command

WIDE = 80  # from this width on, help has two columns
_FIRST = 6  # this many commands, at the top of the table, are all that a beginner needs
_GOAL = "The goal: open every cell that has no mine. A cell is ROW COL, counted from 0."
_SHORT_FORMS = "Less typing: 'f 1 2 1 3' two cells, 'r 6 6-8' a range, 'f 2 2; c' two moves."
_LEGEND = "# closed   . no mine around   1-8 mines around   F flag   ? mark   @ mine"


def help_text(topic: str, assist: bool, wide: bool = True) -> str:
    if topic:
        return _explain(BY_WORD[topic])
    first, others = (
        [c for c in part if assist or not c.assists]
        for part in (COMMANDS[:_FIRST], COMMANDS[_FIRST:])
    )
    if not wide:
        lines = [f"{command.usage}: {command.summary}" for command in first]
        also = (
            f"Also: {', '.join(command.name for command in others)}. 'help COMMAND' explains one."
        )
        return "\n".join([_GOAL, *lines, also, _SHORT_FORMS])
    lines = [
        f"{', '.join([*command.aliases[:1], command.usage]):<24}{command.summary}"
        for command in first
    ]
    half = (len(others) + 1) // 2
    pairs = zip_longest(_column(others[:half]), _column(others[half:]), fillvalue="")
    columns = [f"{left:<40}{right}".rstrip() for left, right in pairs]
    return "\n".join([_GOAL, *lines, "", *columns, _SHORT_FORMS, _LEGEND])


def _column(commands: list[Command]) -> list[str]:
    width = max(len(command.usage) for command in commands)
    return [f"{command.usage:<{width}} {command.summary}" for command in commands]


def _explain(command: Command) -> str:
    also = f"   (also: {', '.join(command.aliases)})" if command.aliases else ""
    lines = [command.usage + also, command.detail]
    if command.example:
        lines.append(f"Example: {command.sample}")
    return "\n".join(lines)
