"""How to play, for the eye and for the ear."""

RULES = """\
Open every cell that has no mine under it, or flag every
mine. 'r 3 4' opens row 3, column 4; on a mine, you lose.
An open cell shows how many of its eight neighbours are
mines. A dot means none, and # is a cell still closed.
    0 1 2 3
0 | . 1 # # |
1 | . 1 1 # |
The 1 at (0, 1) has just one closed neighbour, so (0, 2)
is a mine. That is the one mine of the 1 at (1, 2) too,
so (0, 3) and (1, 3) are safe.
'f 0 2' puts a flag, F, on that mine, and 'r 0 3 1 3' opens
both safe cells. 's' makes all such moves for you. It trusts
your flags, so a wrong one can lose. A full set of flags
that fits every number, but is wrong, counts as a lost game.

An ordinary board may force a guess. 'new single' deals one
that needs only the above; 'help new' has harder kinds.
There a guess is held. Type it again, and it is played, but
the game counts as lost."""

SPOKEN_RULES = """\
The goal is to open every cell that has no mine under it. 'r 3 4' opens row 3, column 4, counted \
from 0. Open a mine and you lose.
An open cell tells how many of its eight neighbours are mines. So if a 1 has just one closed \
neighbour, that is a mine. And if a 1 already touches a known mine, its other neighbours are safe.
'frontier' reads out the numbers that still have closed neighbours, and what each needs.
'f 0 2' puts a flag on a mine, to remind you. 's' makes all the moves that one number decides, \
and stops where you must think. It trusts your flags, so a wrong one can lose. \
Flagging every mine wins too, but a wrong set of flags that fits every number counts as a \
lost game.
An ordinary board may force a guess. 'new single' deals one that needs only the above; 'help new' \
has harder kinds. There a guess is held. If you type it again, it is played, and counts as a lost \
game."""
