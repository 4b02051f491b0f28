"""Hints: the best cell to reveal, with its proof; and the one step to take next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from minesweeper.engine.cells import Cell, distance
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import FLAG
from minesweeper.solver.analysis import work_out
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import find_all
from minesweeper.solver.guesses.tactics import choose_guess
from minesweeper.solver.odds.chances import Chances, compute_chances
from minesweeper.solver.proofs.prover import Deduction, Prover
from minesweeper.solver.proofs.wording import tell_guess, tell_proof, tell_step, tell_wrong_flags
from minesweeper.words import listing


@dataclass(frozen=True)
class NextStep:
    """One thing to do, and the reason for it."""

    reason: str
    # The line to type.
    command: str
    # None where nothing is deduced: for a guess, or a first reveal.
    deduction: Deduction | None = None
    # The flags, anywhere on the board, that are on provably safe cells.
    wrong_flags: Sequence[Cell] = ()


@dataclass(frozen=True)
class Hint:
    """A cell to reveal. ``why`` proves it safe if it is ``certain``, or else gives its ``risk``."""

    cell: Cell
    certain: bool
    risk: float
    why: str
    # What a player should do first. That may be to flag a mine, on the way to ``cell``.
    step: NextStep = field(repr=False)
    # False if the risk is an estimate.
    exact: bool = field(default=True, repr=False)


def best_move(position: Position) -> Hint:
    """A cell to reveal: one with a simple proof if any is safe, and else the best guess."""
    knowledge, chances = work_out(position)
    return advise(position, knowledge, chances)


def advise(position: Position, knowledge: Knowledge, chances: Chances, near: Cell = (0, 0)) -> Hint:
    """The hint for a position that has been worked out, preferring what is near a cell.

    This adds what is certain to ``knowledge``, after which ``chances`` is out of date.
    """
    knowledge.accept(chances.certain)
    flags = flags_of(knowledge)
    certain = knowledge.certain_cells()
    prover = Prover(position, certain, known_mines=[flag for flag in flags if certain.get(flag)])
    deduction = prover.next_step(near)
    if knowledge.safe:
        safe = [cell for cell in prover.unproved(near) if not certain[cell]]
        deduction = deduction or prover.by_cases(safe[0])
        proof = prover.prove_one_of(safe) if deduction.is_mine else [deduction]
        # Where there is a choice, name a cell that no flag keeps from being revealed.
        cell = min(proof[-1].cells, key=lambda cell: (cell in flags, distance(cell, near)))
        step = _step_for(position, deduction, flags, certain)
        why = tell_proof(position, proof)
        if step.wrong_flags:
            why += " " + tell_wrong_flags(step.wrong_flags)
        return Hint(cell, True, 0.0, why, step)

    if not knowledge.undecided:
        raise MinesweeperError("game_over", "every safe cell is open: only mines are left to flag")
    if chances.certain and chances.exact:
        # The odds stay the same, but the parts no longer hold the certain mines.
        chances = compute_chances(knowledge)
    guess = choose_guess(knowledge, chances)
    cell = knowledge.spots.cell(guess.spot)
    risk = chances.risk(guess.spot)
    why = tell_guess(knowledge.spots, guess, risk, chances.exact)
    hint = simple_hint(cell, risk, why, is_flagged=cell in flags)
    step = _step_for(position, deduction, flags, certain) if deduction else hint.step
    return Hint(cell, False, risk, hint.why, step, chances.exact)


def simple_hint(cell: Cell, risk: float, why: str, is_flagged: bool) -> Hint:
    """A hint to reveal a cell for a reason that is no deduction."""
    if is_flagged:
        why += " Take your flag off it first."
    step = NextStep(why, _command(unflag=[cell] if is_flagged else [], verb="r", cells=[cell]))
    return Hint(cell, risk == 0, risk, why, step)


def flags_of(knowledge: Knowledge) -> set[Cell]:
    spots = knowledge.spots
    return set(spots.cells(find_all(spots.text, ord(FLAG))))


def _step_for(
    position: Position, deduction: Deduction, flags: set[Cell], certain: Mapping[Cell, bool]
) -> NextStep:
    """Turn a deduction into words and a command, minding the flags that are not proved mines."""
    wrong = sorted(flag for flag in flags if flag in certain and not certain[flag])
    unproved = sorted(flags - certain.keys())
    sentences = []
    if wrong:
        sentences.append(tell_wrong_flags(wrong))
    in_sight = {cell for need in deduction.needs for cell in need.cells}
    ignored = [flag for flag in unproved if flag in in_sight]
    if ignored:
        sentences.append(f"Ignore what you flagged at {listing(ignored, 3)}: it is not proved.")
    sentences.append(tell_step(position, deduction))

    if deduction.is_mine:
        flags_short = len(flags) + len(deduction.cells) - position.mines
        unflag = [*wrong, *unproved][: max(flags_short, 0)]
        if unflag:
            sentences.append(f"To free a flag for that, clear {listing(unflag, 3)}.")
    else:
        unflag = [cell for cell in deduction.cells if cell in flags]
    command = _command(unflag, "f" if deduction.is_mine else "r", deduction.cells)
    return NextStep(" ".join(sentences), command, deduction, wrong)


def _command(unflag: Sequence[Cell], verb: str, cells: Sequence[Cell]) -> str:
    """A line that takes some flags off, and then flags or reveals cells: ``f 1 2; r 1 2``."""
    moves = [("f", unflag), (verb, cells)] if unflag else [(verb, cells)]
    return "; ".join(
        " ".join([verb, *(f"{row} {col}" for row, col in cells)]) for verb, cells in moves
    )
