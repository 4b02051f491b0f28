"""The board of a RAWVF replay: ``Key: value`` lines, ``Board:``, and the rows. The events are passed over."""

import re
from itertools import islice

from minesweeper.storage.layouts.rows import BoardFile, Fault, FoundBoard, cells_of, join_cells

_HEAD = 2**16  # characters: far more than the keys of any replay


def read(file: BoardFile) -> list[FoundBoard] | None:
    head = re.split(r"(?im)^ *Board: *$", file.text[:_HEAD], maxsplit=1)
    keys = {
        key.lower(): int(value)
        for key, value in re.findall(r"(?m)^ *(\w+): *([0-9]{1,7}) *$", head[0])
    }
    if len(head) < 2 or not {"width", "height"} <= keys.keys():
        return None
    number = head[0].count("\n") + 1
    lines = list(islice((line for line in file.lines() if line.number > number), keys["height"]))
    rows = join_cells(cells_of(lines), [line.number for line in lines], file.mines)
    found = {
        "height": len(rows),
        "width": len(rows[0]) if rows else 0,
        "mines": "".join(rows).count("*"),
    }
    for key, value in found.items():
        if not rows or keys.get(key, value) != value:
            raise Fault(
                number,
                f"{key.capitalize()} is {keys[key]}, but the board has {value}; mend one of them",
            )
    return [FoundBoard(rows, number)]
