"""The best move, with its reason: the solver's second public face."""

from dataclasses import dataclass, field

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.solver.analysis import work_out
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.guesses.tactics import choose_guess
from minesweeper.solver.odds.chances import Chances, compute_chances
from minesweeper.solver.proofs.simplest import simplest_proof
from minesweeper.solver.proofs.wording import tell_guess, tell_proof
from minesweeper.words import listing


@dataclass(frozen=True)
class Hint:
    cell: Cell
    certain: bool
    risk: float
    why: str
    numbers: tuple[Cell, ...] = field(default=(), repr=False)  # the open cells that the proof uses
    mines: tuple[Cell, ...] = field(default=(), repr=False)  # the mines that it proves on the way
    uses_total: bool = field(
        default=False, repr=False
    )  # whether the proof needs the number of mines
    exact: bool = field(default=True, repr=False)  # False if the risk is an estimate


def best_move(position: Position) -> Hint:
    """A cell to reveal: the one with the simplest proof if any is safe, else the best guess."""
    return advise(position, *work_out(position))


def advise(position: Position, knowledge: Knowledge, chances: Chances) -> Hint:
    """This adds what is certain to ``knowledge``, after which ``chances`` is out of date."""
    knowledge.accept(chances.certain)
    if not knowledge.safe and chances.certain and chances.exact:
        chances = compute_chances(knowledge)  # the same odds, in parts without the certain mines
    if knowledge.safe:
        return _prove(position, knowledge)
    if not knowledge.undecided:
        raise MinesweeperError("game_over", "every safe cell is open: only mines are left to flag")
    guess = choose_guess(knowledge, chances)
    risk = chances.risk(guess.spot)
    why = tell_guess(knowledge.spots, guess, risk, chances.exact)
    if _is_flagged(knowledge, guess.spot):
        why += " Take your flag off it first."
    return Hint(knowledge.spots.cell(guess.spot), False, risk, why, exact=chances.exact)


def _prove(position: Position, knowledge: Knowledge) -> Hint:
    spots = knowledge.spots
    flagged = sorted(spot for spot in knowledge.safe if _is_flagged(knowledge, spot))
    proof = simplest_proof(spots, position.mines, knowledge.safe.keys() - flagged or flagged)
    why = tell_proof(position, spots, proof)
    if flagged:
        why += f" {wrong_flags(spots.cells(flagged))}"
    numbers = spots.cells(sorted({number for step in proof for number in step.numbers}))
    mines = spots.cells(sorted({mine for step in proof for mine in step.mines}))
    return Hint(
        spots.cell(proof[-1].safe[0]),
        True,
        0.0,
        why,
        tuple(numbers),
        tuple(mines),
        "total" in proof[-1].rule,
    )


def wrong_flags(cells: list[Cell]) -> str:
    if len(cells) == 1:
        return f"The flag at {cells[0]} is on a cell that is provably safe: take it off."
    return f"The flags at {listing(cells)} are on cells that are provably safe: take them off."


def _is_flagged(knowledge: Knowledge, spot: Spot) -> bool:
    return knowledge.spots.text[spot] == ord("F")
