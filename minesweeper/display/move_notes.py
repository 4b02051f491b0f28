"""Remarks on a step: why a move did nothing, or did something that may surprise."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.moves import Action, IdleMove, Step, wrong_flags_trusted
from minesweeper.engine.symbols import FLAG, NUMBERS
from minesweeper.text import quote
from minesweeper.words import count, listing, name_number

if TYPE_CHECKING:
    from minesweeper.referee.umpire import Guess

ONLY_FLAGS_LEFT = "Every safe cell is open: flag the mines to win."

_MOST_IDLE_NOTES = 3
_MOST_NAMED = 3
_MOST_MOVES_SPELT_OUT = 4
_LONGEST_LINE_QUOTED = 60


def notes_on(game: Game, step: Step) -> list[str]:
    """The remarks on the step that has just been played."""
    if not step.moves:
        # A won game ignores moves, and so gives an empty step.
        return ["The game is already won."] if game.over else []
    if game.status is GameStatus.LOST:
        return blame_flags(wrong_flags_trusted(game.board, step.moves[-1]))
    if game.over:
        return []
    notes = _why_idle(game, step)
    # Under --win flag, the game goes on after the step that opens the last safe cell.
    if step.floods and game.safe_left == 0:
        notes.append(ONLY_FLAGS_LEFT)
    return notes + _flags_taken_off(game, step) + too_many_flags(game, step)


def notes_on_stopped(game: Game, step: Step) -> list[str]:
    """The remarks on a step that ended where a shortcut met a number with too many flags."""
    held = " ".join(["Held:", *too_many_flags(game), "Take one off before 's' or 'c'."])
    return [*_why_idle(game, step), *_flags_taken_off(game, step), held]


def tell_held(guess: "Guess", is_ranked: bool) -> list[str]:
    """Why a line was not played, and how to play it anyway."""
    if guess.action is Action.FLAG:
        why = f"that would place the last flag, and nothing proves yet that {guess.cell} is a mine"
    elif guess.action is Action.CHORD:
        why = f"your flags would open {guess.cell}, and nothing proves yet that it is safe"
    else:
        why = f"nothing proves yet that {guess.cell} is safe"
    is_costly = is_ranked and not guess.is_free
    cost = ", and count this game as lost" if is_costly else ""
    return [f"Held: {why}. 'hint' shows a step.", f"Type the same line again to play it{cost}."]


def too_many_flags(game: Game, step: Step | None = None) -> list[str]:
    """A note on the numbers that have too many flags. With a step, only those beside its cells."""
    board = game.board
    # With no wrong flag, no number has too many. Searching anyway would give the same answer, but
    # would make piped moves twice as slow.
    if not board.has_wrong_flag:
        return []
    overflagged = board.overflagged(near=step.touched if step else None)
    if not overflagged:
        return []
    names = [name_number(board.mines_around(*cell), cell) for cell in overflagged]
    verb = "has" if len(names) == 1 else "have"
    return [f"{listing(names, _MOST_NAMED).capitalize()} {verb} too many flags."]


def _flags_taken_off(game: Game, step: Step) -> list[str]:
    """A note if a step took flags off while it put others on, which is easily done by mistake."""
    # To do both, a step must change two cells.
    if len(step.old_signs) < 2:
        return []
    taken_off = [cell for cell, old_sign in step.old_signs.items() if old_sign == FLAG]
    if not taken_off:
        return []
    put_some_on = any(game.board.symbol(*cell) == FLAG for cell in step.old_signs)
    if not put_some_on:
        return []
    flags = "flag" if len(taken_off) == 1 else "flags"
    return [f"That took the {flags} off {listing(taken_off, _MOST_NAMED)}."]


def describe_step(step: Step) -> str:
    """The line that was typed for a step. If that is not known, its moves, or their sum."""
    if step.typed:
        return quote(step.typed, _LONGEST_LINE_QUOTED)
    if len(step.moves) <= _MOST_MOVES_SPELT_OUT:
        return str(step)
    distinct_actions = list(dict.fromkeys(move.action.value for move in step.moves))
    return f"{listing(distinct_actions)} of {count(len(step.moves), 'cell')}"


def _why_idle(game: Game, step: Step) -> list[str]:
    """A note for each move that changed nothing. Past the first few, they are only counted."""
    # A lone move that did something leaves nothing to explain.
    if not step.idle_moves and len(step.moves) < 2:
        return []
    idle_moves = _idle_by_mistake(step)
    toggled_back = _toggled_back(step)

    notes = [_explain(game, idle) for idle in idle_moves[:_MOST_IDLE_NOTES]]
    room = _MOST_IDLE_NOTES - len(notes)
    notes += [f"{cell} was toggled twice, so it is as it was." for cell in toggled_back[:room]]
    untold = len(idle_moves) + len(toggled_back) - len(notes)
    if untold:
        notes.append(f"{untold:,} more did nothing.")
    return notes


def _idle_by_mistake(step: Step) -> list[IdleMove]:
    """A step's idle moves, except for reveals of cells that the same step had just opened."""
    opened = step.opened
    mistakes = []
    for idle in step.idle_moves:
        just_opened = idle.move.action is Action.REVEAL and idle.move.cell in opened
        if not just_opened:
            mistakes.append(idle)
    return mistakes


def _toggled_back(step: Step) -> list[Cell]:
    """The cells whose sign a step changed, and then changed back."""
    effective_moves = Counter(step.moves) - Counter(idle.move for idle in step.idle_moves)
    toggled = [move.cell for move in effective_moves if move.action in (Action.FLAG, Action.MARK)]
    distinct_cells = dict.fromkeys(toggled)
    # A step keeps a cell's old sign only if the cell ends up with another.
    return [cell for cell in distinct_cells if cell not in step.old_signs]


def _explain(game: Game, idle: IdleMove) -> str:
    """Why a move changed nothing, and what to type instead if that is clear."""
    action, cell = idle.move
    row, col = cell
    if action is Action.CHORD:
        return _why_no_chord(idle)
    if action in (Action.FLAG, Action.MARK):
        return f"{cell} is already open, so it takes no {action.value}."
    if idle.symbol == FLAG:
        return f"{cell} is flagged, so it stays closed; 'f {row} {col}' takes the flag off."
    if game.board.closed_around(row, col):
        return f"{cell} is already open; 'c {row} {col}' opens around it once it has its flags."
    return f"{cell} is already open."


def _why_no_chord(idle: IdleMove) -> str:
    """Why a chord opened nothing."""
    cell = idle.move.cell
    number = NUMBERS.get(idle.symbol)
    if number is None:
        return f"{cell} is not open; a chord is played on an open number."
    if idle.flags_around != number:
        flags = count(idle.flags_around, "flag")
        return f"The {number} at {cell} has {flags} around it; a chord needs exactly {number}."
    return f"Nothing is left to open around {cell}."


def blame_flags(wrong: Sequence[Cell]) -> list[str]:
    """A sentence on the wrong flags that a losing chord trusted, if there are any."""
    flags = "flag" if len(wrong) == 1 else "flags"
    return [f"That move trusted your wrong {flags} at {listing(wrong)}."] if wrong else []
