"""The keys that a player types who makes no mistake, on no-guess boards. Enter counts."""

from statistics import mean

from minesweeper import analyse, best_move
from tests.support import Bot, around, cells_of


def cells(found):
    return " ".join(f"{row} {col}" for row, col in sorted(found))


def by_reveals(position):
    """Every cell that can be proved safe, on one line."""
    return cells(analyse(position).safe)


def by_chords(position):
    """The flags that let a chord open something; or else one reveal."""
    analysis, lines, wanted, reached = analyse(position), position.lines, set(), set()
    for number in cells_of(lines, "12345678"):
        near = set(around(lines, number))
        if len(near & analysis.mines) == position[number] and (near & analysis.safe) - reached:
            wanted |= near & analysis.mines
            reached |= near & analysis.safe
    if not reached:
        return f"{cells([best_move(position).cell])};c"
    wanted -= set(cells_of(lines, "F"))
    return f"f {cells(wanted)};c" if wanted else "c"


def by_sweeps(position):
    """The one cell that takes thought."""
    return f"{cells([best_move(position).cell])};s"


def keys_per_game(level, choose, opening, games=200):
    def keys(seed):
        bot, typed = Bot(level, seed=seed, kind="no-guess"), [cells([level.centre]) + opening]
        while bot(typed[-1])["status"] == "playing":
            typed.append(choose(bot.session.game.position))
        assert bot.session.game.status == "won"
        return sum(len(line) + 1 for line in typed)

    return mean(map(keys, range(games)))
