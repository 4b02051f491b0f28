"""The results of ``autoplay``, as text and as JSON, and the warnings on what lowered a score."""

import signal
from collections.abc import Sequence

from minesweeper.autoplay.conversation import (
    FORFEITS,
    BotRecord,
    Crash,
    ExtraOutput,
    Stall,
    Timeout,
)
from minesweeper.autoplay.runner import Outcome
from minesweeper.autoplay.tournament import TRIAL_GAMES, Estimate, Standing
from minesweeper.text import quote, show_name
from minesweeper.words import count

Data = dict[str, object]


def tell_rate(standing: Standing) -> str:
    """One player's result, as a sentence."""
    estimate = standing.win_rate
    return (
        f"Won {standing.won:,} of {standing.games:,}: {estimate.rate:.1%} "
        f"(95% interval {estimate.low:.1%} to {estimate.high:.1%})"
    )


def draw_standings(standings: Sequence[Standing]) -> list[str]:
    """The bots' results, as a table. Commands can be long, so a list above it numbers them."""
    lines = []
    for number, standing in enumerate(standings, 1):
        lines.append(f"bot {number}: {show_name(standing.name)}")
    lines += ["", "bot     won  rate, %               timeout crash stalled   refused"]
    for number, standing in enumerate(standings, 1):
        lines.append(_draw_row(number, standing))
    return [*lines, "", *_notes_on(standings)]


def _notes_on(standings: Sequence[Standing]) -> list[str]:
    """The lines below the table: each bot against the first, any warnings, and a key."""
    lines = []
    board_count = max(standing.games for standing in standings)
    for number, standing in enumerate(standings, 1):
        if number > 1:
            lines.append(_tell_difference(number, standing, board_count))
    for number, standing in enumerate(standings, 1):
        lines += _warnings_on(number, standing)

    dropped = [standing for standing in standings if standing.is_dropped]
    if not dropped:
        lines.append(f"Each played the same {count(board_count, 'board')}.")
    elif len(dropped) < len(standings):
        lines.append(f"The rest played the same {count(board_count, 'board')}.")
    lines.append("In brackets: the 95% interval. 'refused' counts lines, and the rest count games.")
    return lines


def _warnings_on(number: int, standing: Standing) -> list[str]:
    """A line for each reason to doubt the row of the bot with this number."""
    lines = []
    if standing.extra_output:
        lines.append(f"Bot {number} wrote extra lines, so its score may not be its own.")
    if standing.is_dropped:
        lines.append(f"Bot {number} was dropped after {count(standing.games, 'board')}.")
    return lines


def _draw_row(number: int, standing: Standing) -> str:
    """A bot's row of the table: its number, wins, win rate, forfeits and refused lines."""
    results = standing.results
    return (
        f"{number:>3} {standing.won:>7,} {_draw_rate(standing.win_rate):<22} "
        f"{results['timeout']:>7,} {results['crash']:>5,} {results['stalled']:>7,} "
        f"{standing.refused:>9,}"
    )


def _draw_rate(estimate: Estimate) -> str:
    """A rate and its interval, in percent: ``50.0 (23.7 to 76.3)``."""
    return f"{100 * estimate.rate:5.1f} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def _tell_difference(number: int, standing: Standing, board_count: int) -> str:
    """Say how far a bot is ahead of bot 1, and on how many boards if not all ``board_count``."""
    lead = standing.difference
    text = (
        f"Bot {number} against bot 1: {100 * lead.rate:+.1f} points "
        f"({100 * lead.low:+.1f} to {100 * lead.high:+.1f})"
    )
    if standing.shared_boards < board_count:
        text += f", on {count(standing.shared_boards, 'board')}"
    return f"{text}."


def standings_data(standings: Sequence[Standing], seed: int | None) -> list[Data]:
    """The data that ``--json`` writes: an object for each player."""
    lines: list[Data] = []
    for standing in standings:
        is_first = standing is standings[0]
        lines.append(
            {
                "games": standing.games,
                "won": standing.won,
                **standing.win_rate._asdict(),
                "seed": seed,
                "bot": standing.name,
                "forfeits": {result: standing.results[result] for result in FORFEITS},
                "difference": None if is_first else standing.difference._asdict(),
                "refused": standing.refused,
                "extra_lines": standing.extra_output is not None,
                "dropped": standing.is_dropped,
            }
        )
    return lines


def log_data(name: str, outcome: Outcome) -> Data:
    """The data that ``--log`` writes on one game of the player with this name."""
    return {
        "bot": name,
        "seed": outcome.seed,
        "result": outcome.result,
        "safe_left": outcome.safe_left,
        "needless_guesses": outcome.needless_guesses,
        "game": outcome.number,
        "at": outcome.first_cell,
        "refused": outcome.record.refused,
        "stderr": outcome.record.stderr,
    }


_QUOTE_WIDTH = 60
# Python tells an error below its stack, but Node and Java tell it above, so both ends must show.
_STDERR_LINES = 40
_STDERR_WIDTH = 200


def tell_warnings(number: int, standing: Standing, time_limit: float) -> list[str]:
    """All the warnings about the bot with this number, which had ``time_limit`` seconds a move.

    Each warning is a line, with its details indented below it.
    """
    bot = f"Bot {number}"
    lines = []
    outcome = standing.first_refused
    if outcome and (refusal := outcome.record.first_refusal):
        refused_lines = count(standing.refused, "line")
        lines += [
            f"{bot} had {refused_lines} refused. The first, in game {outcome.number}:",
            f"  {quote(refusal.line, _QUOTE_WIDTH)}",
            f"  {refusal.message}",
            f"  {_how_to_repeat(outcome)}",
        ]
    if standing.extra_output:
        lines.append(f"{bot} wrote more lines than it was asked for, which can spoil its score.")
        lines += _indent(_explain_extra_output(standing.extra_output))
    for outcome in standing.first_forfeits.values():
        lines += _tell_forfeit(bot, outcome, time_limit)
    if standing.is_dropped:
        lines.append(f"{bot} forfeited each of its first {TRIAL_GAMES} games, and was dropped.")
    return lines


def _tell_forfeit(bot: str, outcome: Outcome, time_limit: float) -> list[str]:
    """The warning on a bot's first timeout, crash or stall. ``bot`` is a name such as "Bot 1"."""
    game_number, record = outcome.number, outcome.record
    lines = []
    match record.forfeit:
        case Timeout() as timeout:
            lines.append(f"{bot} first timed out in game {game_number}.")
            lines += _indent(_explain_timeout(timeout, record, time_limit))
        case Crash() as crash:
            lines.append(f"{bot} first crashed in game {game_number}.")
            lines += _indent(_explain_crash(crash, record))
        case Stall() as stall:
            lines.append(f"{bot} first stalled in game {game_number}.")
            lines += _indent(_explain_stall(stall, record))
    return lines + _indent([*_show_stderr(record.stderr), _how_to_repeat(outcome)])


def _how_to_repeat(outcome: Outcome) -> str:
    """A line with the options that bring a game back."""
    row, col = outcome.first_cell
    if outcome.seed is None:
        options = f"--index {outcome.number} --at {row} {col}"
        return f"To try that board, use 'msweep play' with this --board and: {options}"
    return f"To repeat that game, add: --seed {outcome.seed} --at {row} {col} --games 1"


def _explain_extra_output(extra: ExtraOutput) -> list[str]:
    """Lines that quote what a bot wrote unasked, and give the rule that it broke."""
    lines = [f"This line was left over: {quote(extra.left_over, _QUOTE_WIDTH)}"]
    if extra.suspect is not None and extra.suspect != extra.left_over:
        lines.append(f"The cause may be this earlier one: {quote(extra.suspect, _QUOTE_WIDTH)}")
    return [
        *lines,
        "It must write one line for each reply, and none for a game's last reply.",
        "Anything else belongs on stderr.",
    ]


def _explain_timeout(timeout: Timeout, record: BotRecord, time_limit: float) -> list[str]:
    """Lines that give the time limit, and the likely reason why a bot passed it."""
    lines = [f"The time limit for a move is {time_limit:g} s; --timeout changes it."]
    if timeout.input_is_full:
        lines.append("It is not reading its input, so no more replies could be sent to it.")
    elif timeout.unfinished_line:
        unfinished = quote(timeout.unfinished_line, _QUOTE_WIDTH)
        lines.append(f"It wrote {unfinished}, but no line ending.")
    elif timeout.never_answered:
        lines.append("This was its first move, so the time that it took to start was counted.")
        if not record.stderr:
            lines.append("Nothing at all came from it. It must flush each line that it writes,")
            lines.append("and read its input a line at a time: mawk needs '-W interactive'.")
    return lines


def _explain_crash(crash: Crash, record: BotRecord) -> list[str]:
    """Lines on how a bot's process ended."""
    if crash.exit_code is None:
        lines = ["It closed its output."]
    elif crash.exit_code < 0:
        lines = [f"It was killed by signal {_signal_name(-crash.exit_code)}."]
    else:
        lines = [f"It exited with code {crash.exit_code}."]
    if not record.stderr:
        lines.append("It wrote nothing to stderr.")
    return lines


def _signal_name(number: int) -> str:
    """A signal as ``9 (SIGKILL)``, or only its number if Python has no name for it."""
    try:
        return f"{number} ({signal.Signals(number).name})"
    except ValueError:
        return str(number)


def _explain_stall(stall: Stall, record: BotRecord) -> list[str]:
    """Lines on what a bot wrote instead of finishing its game."""
    lines = [f"It wrote {count(stall.lines, 'line')}, and the game was still not over."]
    if record.refused:
        lines.append(f"The game refused {record.refused:,} of them.")
    if stall.idle_line is not None:
        lines.append(f"Its line {quote(stall.idle_line, _QUOTE_WIDTH)} changed nothing.")
    return lines


def _show_stderr(stderr: str) -> list[str]:
    """The last lines of a bot's stderr under a heading, or no lines if it is empty."""
    if not stderr:
        return []
    last_lines = stderr.rstrip().splitlines()[-_STDERR_LINES:]
    shown = [show_name(line.expandtabs()[:_STDERR_WIDTH]) for line in last_lines]
    return ["The end of its stderr:", *_indent(shown)]


def _indent(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
