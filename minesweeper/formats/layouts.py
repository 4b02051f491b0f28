"""Layout files. Three forms announce themselves: .mbf, JSON and RAWVF. The rest are tables."""

import json
import re
from itertools import islice

from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import Deal
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import MAX_SIDE
from minesweeper.engine.symbols import MINE_SYMBOLS, SAFE
from minesweeper.files import file_error, read_bytes
from minesweeper.formats.layout_tables import layout_of, read_table
from minesweeper.formats.tables import FENCE, SIZE_LIMIT, Fault, Row, rows_of
from minesweeper.text import decode
from minesweeper.words import count

_BEFORE_JSON = re.compile(rf'\s*((?P<fence>{FENCE})\w*\s+)?(?=\[\s*["\[]|\{{\s*")')
_JSON_CELLS = {"E": SAFE, "B": SAFE, " ": SAFE, "True": "1", "False": "0"}
_RAWVF_BOARD = re.compile(r"^Board: *$", re.MULTILINE | re.IGNORECASE)
_RAWVF_SIZE = re.compile(r"^(Width|Height|Mines): *([0-9]{1,7}) *$", re.MULTILINE | re.IGNORECASE)
_MBF_HEADER = 4


def format_layout(layout: Layout, start: Cell) -> str:
    """A layout as text in the contest form, under a comment that names its start."""
    row, col = start
    return f"# start {row} {col}\n{layout.rows} {layout.cols}\n{layout}\n"


def read_layouts(name: str, mine_symbol: str | None = None) -> list[Deal]:
    """Every board of a file. A ``mine_symbol`` stands for a mine in place of the usual ones."""
    return parse_layouts(read_bytes(name), name, mine_symbol)


def pick(boards: list[Deal], index: int, name: str) -> Deal:
    """The board at an index, of those in the file of this name."""
    if index >= len(boards):
        cause = f"has {count(len(boards), 'board')}, so the index can be at most {len(boards) - 1}"
        raise file_error(name, cause)
    return boards[index]


def parse_layouts(data: bytes, name: str, mine_symbol: str | None = None) -> list[Deal]:
    """Every board in the bytes of a file."""
    mines = mine_symbol or MINE_SYMBOLS
    try:
        if name.lower().endswith(".mbf"):
            return [Deal(_mbf(data), fixed=True)]
        text = decode(data)
        if layout := _json_rows(text, mines) or _rawvf(text, mines):
            return [Deal(layout, fixed=True)]
        return read_table(text, mines)
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None


def _mbf(data: bytes) -> Layout:
    """A byte of width, one of height, two for the total, and then each mine's column and row."""
    total = int.from_bytes(data[2:_MBF_HEADER], "big")
    size = _MBF_HEADER + 2 * total
    if len(data) != size:
        cure = "if it is text, give it another ending"
        raise Fault(None, f"has {count(len(data), 'byte')}, but its header needs {size:,}; {cure}")
    cols, rows = data[_MBF_HEADER::2], data[_MBF_HEADER + 1 :: 2]
    try:
        layout = Layout.of(data[1], data[0], zip(rows, cols, strict=True))
    except MinesweeperError as error:
        raise Fault(None, f"is a damaged .mbf: {error}") from None
    if layout.mines != total or SAFE not in str(layout):
        raise Fault(None, "is a damaged .mbf: it names a mine twice, or has no safe cell")
    return layout


def _json_rows(text: str, mines: str) -> Layout | None:
    """A list of rows, which may stand in a Markdown fence. None if the text is no JSON."""
    before = _BEFORE_JSON.match(text)
    if before is None:
        return None
    if fence := before["fence"]:
        inside = text[before.end() :].rstrip().removesuffix(fence).rstrip()
        # Empty lines stand in for the opening fence, so that an error names the right line.
        text = "\n" * before[0].count("\n") + inside
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise Fault(error.lineno, f"this is not JSON ({error.msg.lower()}); mend it") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, list) or not all(isinstance(row, list | str) for row in data):
        raise Fault(None, 'its JSON is not a list of rows, such as ["..*", "..."]')
    if len(data) > MAX_SIDE or any(len(row) > MAX_SIDE for row in data):
        raise Fault(None, SIZE_LIMIT)

    names = _JSON_CELLS | {mine: mine for mine in mines}
    rows = []
    for number, row in enumerate(data, start=1):
        # The brackets keep a row from being taken for Exercism's.
        rows.append(Row(number, "[]", [names.get(str(cell), str(cell)) for cell in row]))
    try:
        return layout_of(rows, mines)
    except Fault as fault:
        raise Fault(
            None, f"with each row taken for a line, line {fault.line}: {fault.cause}"
        ) from None


def _rawvf(text: str, mines: str) -> Layout | None:
    """The rows below ``Board:``, which must fit the keys above. None if the text is no RAWVF."""
    board = _RAWVF_BOARD.search(text)
    keys = _RAWVF_SIZE.findall(text, 0, board.start()) if board else []
    stated = {key.title(): int(value) for key, value in keys}
    if board is None or "Height" not in stated:
        return None

    line = text.count("\n", 0, board.start()) + 1
    below = rows_of("\n" * (line - 1) + text[board.end() :])
    layout = layout_of(list(islice(below, min(stated["Height"], MAX_SIDE + 1))), mines)
    level = layout.level
    for key, value in {"Height": level.rows, "Width": level.cols, "Mines": level.mines}.items():
        if stated.get(key, value) != value:
            raise Fault(line, f"{key} is {stated[key]}, but the board has {value}; mend one")
    return layout
