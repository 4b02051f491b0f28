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
    """The hint for a position, given the knowledge and chances that ``work_out`` found for it.

    Of equally simple steps, the nearest to the cell ``near`` is taken. The cells that ``chances``
    has as certain are added to ``knowledge``, after which ``chances`` is out of date.
    """
    knowledge.accept(chances.certain)
    if knowledge.safe:
        return _safe_hint(position, knowledge, near)
    if not knowledge.undecided:
        raise MinesweeperError("game_over", "every safe cell is open: only mines are left to flag")
    return _guess_hint(position, knowledge, chances, near)


def _safe_hint(position: Position, knowledge: Knowledge, near: Cell) -> Hint:
    """The hint for a position that has a safe cell: one such cell, and its proof."""
    flags = flags_of(knowledge)
    certain = knowledge.certain_cells()
    prover = Prover(position, certain, known_mines=proved_flags(flags, certain))
    safe_cells = [cell for cell in prover.unproved(near) if not certain[cell]]

    # If no deduction is short enough to tell, a bare count of cases is the last resort.
    simplest = prover.next_step(near) or prover.by_cases(safe_cells[0])
    # The simplest deduction may find only a mine. The proof must then go on to a safe cell.
    proof = prover.prove_one_of(safe_cells) if simplest.is_mine else [simplest]

    # A flag keeps a cell from being revealed, so a cell without one is named if there is any.
    proved_safe = proof[-1].cells
    unflagged = [cell for cell in proved_safe if cell not in flags]
    nearest = min(unflagged or proved_safe, key=lambda cell: distance(cell, near))

    step = _step_for(position, simplest, flags, certain)
    why = tell_proof(position, proof)
    if step.wrong_flags:
        why += " " + tell_wrong_flags(step.wrong_flags)
    return Hint(nearest, certain=True, risk=0.0, why=why, step=step)


def _guess_hint(position: Position, knowledge: Knowledge, chances: Chances, near: Cell) -> Hint:
    """The hint for a position that has no safe cell: the best guess, and its risk."""
    flags = flags_of(knowledge)
    certain = knowledge.certain_cells()
    prover = Prover(position, certain, known_mines=proved_flags(flags, certain))
    mine_deduction = prover.next_step(near)

    # The tactics that use an exact count need one without the mines just proved, so count again.
    if chances.certain and chances.exact:
        chances = compute_chances(knowledge)
    guess = choose_guess(knowledge, chances)
    cell = knowledge.spots.cell(guess.spot)
    risk = chances.risk(guess.spot)
    why = tell_guess(knowledge.spots, guess, risk, chances.exact)
    reveal = simple_hint(cell, risk, why, is_flagged=cell in flags)

    # A mine that can be proved is flagged before the guess is made.
    step = _step_for(position, mine_deduction, flags, certain) if mine_deduction else reveal.step
    return Hint(cell, certain=False, risk=risk, why=reveal.why, step=step, exact=chances.exact)


def simple_hint(cell: Cell, risk: float, why: str, is_flagged: bool) -> Hint:
    """A hint to reveal a cell that has no proof: a guess, or the first reveal of a game."""
    unflag = []
    if is_flagged:
        unflag = [cell]
        why += " Take your flag off it first."
    step = NextStep(why, _command(unflag, "r", [cell]))
    return Hint(cell, certain=risk == 0, risk=risk, why=why, step=step)


def flags_of(knowledge: Knowledge) -> set[Cell]:
    """The cells that the player has flagged, rightly or not."""
    spots = knowledge.spots
    return set(spots.cells(find_all(spots.text, ord(FLAG))))


def proved_flags(flags: set[Cell], certain: Mapping[Cell, bool]) -> list[Cell]:
    """The flags that are on certain mines. ``certain`` says of each cell whether it is a mine."""
    return [flag for flag in flags if certain.get(flag)]


def _step_for(
    position: Position, deduction: Deduction, flags: set[Cell], certain: Mapping[Cell, bool]
) -> NextStep:
    """Turn a deduction into words and a command, which first clears any flags in its way.

    ``certain`` says of each cell that can be proved whether it is a mine.
    """
    wrong = sorted(flag for flag in flags if flag in certain and not certain[flag])
    unproved = sorted(flag for flag in flags if flag not in certain)
    sentences = [*_warn_of_flags(deduction, wrong, unproved), tell_step(position, deduction)]

    if deduction.is_mine:
        # There are only as many flags as mines. If too few are left, doubtful ones are taken back.
        flags_left = position.mines - len(flags)
        shortage = max(len(deduction.cells) - flags_left, 0)
        unflag = (wrong + unproved)[:shortage]
        if unflag:
            sentences.append(f"To free a flag for that, clear {listing(unflag, 3)}.")
        command = _command(unflag, "f", deduction.cells)
    else:
        unflag = [cell for cell in deduction.cells if cell in flags]
        command = _command(unflag, "r", deduction.cells)
    return NextStep(" ".join(sentences), command, deduction, wrong)


def _warn_of_flags(deduction: Deduction, wrong: list[Cell], unproved: list[Cell]) -> list[str]:
    """Sentences on the wrong flags, and on the unproved flags among a deduction's cells."""
    warnings = []
    if wrong:
        warnings.append(tell_wrong_flags(wrong))
    cells_used = {cell for need in deduction.needs for cell in need.cells}
    ignored = [flag for flag in unproved if flag in cells_used]
    if ignored:
        warnings.append(f"Ignore what you flagged at {listing(ignored, 3)}: it is not proved.")
    return warnings


def _command(unflag: Sequence[Cell], verb: str, cells: Sequence[Cell]) -> str:
    """A line that takes some flags off, and then flags or reveals cells: ``f 1 2; r 1 2``."""
    move = move_text(verb, cells)
    if unflag:
        return move_text("f", unflag) + "; " + move
    return move


def move_text(verb: str, cells: Sequence[Cell]) -> str:
    """A command word and its cells, as they are typed: ``r 1 2 3 4``."""
    coordinates = [f"{row} {col}" for row, col in cells]
    return " ".join([verb, *coordinates])
