"""Hints: the best cell to reveal, with its proof; and the one step to take next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from minesweeper.engine.cells import Cell, distance
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.solver.clues.spots import Spots
from minesweeper.solver.findings import Findings
from minesweeper.solver.guesses.tactics import Guess
from minesweeper.solver.proofs.step import Deduction
from minesweeper.solver.wording import (
    MOST_FLAGS_NAMED,
    tell_proof,
    tell_step,
    tell_wrong_flags,
)
from minesweeper.words import listing, percent

_GUESS_REASONS = {
    "safest": "No cell is safer.",
    "coin": "No number can ever tell it from its twin at {twin}, so waiting cannot help.",
    "search": "So few layouts are left that all were tried, and no other cell wins more often.",
    "sealed": "Nothing else can shed light on its part of the board, so waiting cannot help.",
    "lookahead": "Its number can tell something new, and a look ahead found no better guess.",
}


@dataclass(frozen=True)
class Hint:
    """A cell to reveal. ``why`` proves it safe if it is ``certain``, or else gives its ``risk``."""

    cell: Cell
    certain: bool
    risk: float
    why: str
    # False if the risk is an estimate.
    exact: bool = True


class Advice(NamedTuple):
    """A hint, and the one step to take now. That may be to flag a mine, on the way to its cell."""

    hint: Hint
    # The line to type.
    command: str
    # None where nothing is deduced: for a guess, or a first reveal.
    deduction: Deduction | None = None
    # The steps that prove the hint's cell safe, if it has such a proof.
    proof: Sequence[Deduction] = ()
    # Sentences on the flags that are in the deduction's way.
    warnings: Sequence[str] = ()
    # The flags, anywhere on the board, that are on provably safe cells.
    wrong_flags: Sequence[Cell] = ()

    def reason(self, are_marked: bool = False) -> list[str]:
        """The step's reason, a fact to a line. Cells that ``are_marked`` need not be named."""
        if self.deduction is None:
            return [self.hint.why]
        return [*self.warnings, *tell_step(self.deduction, are_marked)]


def best_move(position: Position) -> Hint:
    """A cell to reveal: one with a simple proof if any is safe, and else the best guess."""
    return advise(Findings(position)).hint


def advise(findings: Findings, near: Cell = (0, 0)) -> Advice:
    """The advice for a position. Of equally simple steps, it takes the nearest to a cell."""
    if findings.only_mines_are_closed:
        raise MinesweeperError("game_over", "every safe cell is open: only mines are left to flag")
    step = findings.next_step(near)
    if not findings.safe:
        guess = _advise_guess(findings)
        # A mine that can be proved is flagged before the guess is made.
        return _advise_step(findings, step, guess.hint, proof=[]) if step else guess

    if step and step.safe:
        proof = [step]
    else:
        # The proof must go on to a safe cell, and one near the step's mines is the likeliest.
        proof = findings.prove_any_safe(near=step.mines[0] if step else near)
    return _advise_step(findings, step or proof[0], _safe_hint(findings, proof, near), proof)


def _safe_hint(findings: Findings, proof: Sequence[Deduction], near: Cell) -> Hint:
    """The hint to reveal one of the cells that a proof shows to be safe."""
    # A flag keeps a cell from being revealed, so a cell without one is named if there is any.
    proved_safe = proof[-1].safe
    unflagged = [cell for cell in proved_safe if cell not in findings.flags]
    nearest = min(unflagged or proved_safe, key=lambda cell: distance(cell, near))

    why = tell_proof(proof)
    if wrong_flags := findings.wrong_flags():
        why += " " + tell_wrong_flags(wrong_flags)
    return Hint(nearest, certain=True, risk=0.0, why=why)


def _advise_guess(findings: Findings) -> Advice:
    """The advice to make the best guess."""
    guess, risk = findings.best_guess()
    cell = findings.spots.cell(guess.spot)
    why = _tell_guess(findings.spots, guess, risk, findings.exact)
    hint = Hint(cell, certain=False, risk=risk, why=why, exact=findings.exact)
    return advise_reveal(hint, is_flagged=cell in findings.flags)


def _tell_guess(spots: Spots, guess: Guess, risk: float, exact: bool) -> str:
    """Why a guess is the best one. A risk that is not ``exact`` is an estimate."""
    best = f"The best guess is {spots.cell(guess.spot)}"
    if not exact:
        opening = "No cell was proved safe: there are too many layouts to count."
        return f"{opening} {best}, with an estimated risk of {percent(risk, exact)}."
    reason = _GUESS_REASONS[guess.reason].format(twin=spots.cell(guess.twin))
    return f"No cell is certain to be safe. {best}, with a risk of {percent(risk)}. {reason}"


def advise_reveal(hint: Hint, is_flagged: bool) -> Advice:
    """The advice to reveal a cell that has no proof: a guess, or the first reveal of a game."""
    if not is_flagged:
        return Advice(hint, _command(unflag=[], flag=[], reveal=[hint.cell]))
    hint = replace(hint, why=f"{hint.why} Take your flag off it first.")
    return Advice(hint, _command(unflag=[hint.cell], flag=[], reveal=[hint.cell]))


def _advise_step(
    findings: Findings, step: Deduction, hint: Hint, proof: Sequence[Deduction]
) -> Advice:
    """The advice to take a step. Its command first clears flags that are wrong or in the way."""
    wrong, unproved = findings.wrong_flags(), findings.unproved_flags()
    warnings = []
    if wrong:
        warnings.append(tell_wrong_flags(wrong))
    ignored = [flag for flag in unproved if any(flag in need.cells for need in step.reason.needs)]
    if ignored:
        where = listing(ignored, MOST_FLAGS_NAMED)
        warnings.append(f"Ignore what you flagged at {where}: it is not proved.")

    # The wrong flags that are named come off, as do any on the step's own cells.
    unflag = [flag for flag in wrong if flag in wrong[:MOST_FLAGS_NAMED] or flag in step.safe]
    # There are only as many flags as mines. If too few are left, doubtful ones are taken back.
    flags_left = findings.position.mines - len(findings.flags) + len(unflag)
    shortage = len(step.mines) - flags_left
    if step.mines and shortage > 0:
        doubtful = [flag for flag in wrong + unproved if flag not in unflag][:shortage]
        warnings.append(f"Too few flags are left, so clear {listing(doubtful, MOST_FLAGS_NAMED)}.")
        unflag += doubtful
    command = _command(unflag, step.mines, step.safe)
    return Advice(hint, command, step, proof, warnings, wrong)


def _command(unflag: Sequence[Cell], flag: Sequence[Cell], reveal: Sequence[Cell]) -> str:
    """A line that takes flags off, puts flags on, and reveals: ``f 1 2; f 1 1; r 1 2 1 3``."""
    moves = [("f", unflag), ("f", flag), ("r", reveal)]
    return "; ".join(move_text(verb, cells) for verb, cells in moves if cells)


def move_text(verb: str, cells: Sequence[Cell]) -> str:
    """A command word and its cells, as they are typed: ``r 1 2 3 4``."""
    coordinates = [f"{row} {col}" for row, col in cells]
    return " ".join([verb, *coordinates])
