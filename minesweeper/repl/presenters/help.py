"""Help, made from the command table."""

from minesweeper.display.screen import Screen
from minesweeper.repl.commands import BY_WORD, CELLS, COMMANDS, Command

_LEGEND = """\
A cell is ROW COL, counted from 0. r, f, m and c take several: f 1 2 1 3.
# closed   . no mine around   1-8 mines around   F flag   ? mark   @ mine"""


def help_text(topic: str, assist: bool) -> str:
    return _explain(BY_WORD[topic]) if topic else _overview(assist)


def _overview(assist: bool) -> str:
    """All the commands that are allowed, on one screen: the moves, then the rest in two columns."""
    allowed = [command for command in COMMANDS if assist or not command.assists]
    moves = [command for command in allowed if command.takes == CELLS]
    lines = [f"{command.aliases[0]}, {command.usage:<20} {command.summary}" for command in moves]
    entries = [f"{command.usage:<15}{command.summary}" for command in allowed if command not in moves]
    half = (len(entries) + 1) // 2
    left, right = entries[:half], [*entries[half:], ""]
    lines += ["", *(f"{one:<40}{other}".rstrip() for one, other in zip(left, right, strict=False))]
    return "\n".join([*lines, "", _LEGEND])


def _explain(command: Command) -> str:
    also = f"   (also: {', '.join(command.aliases)})" if command.aliases else ""
    lines = [command.usage + also, *Screen(80).wrap(command.detail)]
    if command.example:
        lines.append(f"Example: {command.sample}")
    return "\n".join(lines)
