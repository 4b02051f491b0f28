"""Splitting a line into cells, however they were set apart."""

import csv

MAX_ROW = 64 * 2**10  # far more than the widest row needs; a longer line is never split


def separator_of(line: str) -> str:
    """What sets this line's cells apart: a comma, a semicolon, a tab, a space, or "" for nothing."""
    return next(
        (mark for mark in ",;\t" if mark in line), " " if len(line.split(maxsplit=1)) > 1 else ""
    )


def split_fields(line: str, separator: str) -> list[str]:
    if not separator:
        return (
            (list(line.strip().strip("\"'")) or [""]) if line.strip() else []
        )  # a lone "" is one field
    line = line.replace("\0", "\ufffd")  # before Python 3.11, csv refuses a NUL
    fields = line.split() if separator == " " else next(csv.reader([line], delimiter=separator))
    return [field.strip().strip("\"'").strip() for field in fields]


def split_cells(line: str) -> list[str]:
    """The cells of a row. An empty field gives an empty string."""
    fields = split_fields(line, separator_of(line))
    if fields and len(fields[0]) > 1 and not any(fields[1:]):
        return list(fields[0])  # a whole row in a spreadsheet's first column, or before a stray tab
    return fields


def counts_up(labels: list[str], length: int | None = None) -> bool:
    """Whether fields are 0, 1, 2 and so on, or 1, 2, 3; and so many of them, if a length is given."""
    length = len(labels) if length is None else length
    return any(
        labels == [str(number) for number in range(first, first + length)] for first in (0, 1)
    )


def without_both_labels(table: list[list[str]]) -> list[list[str]] | None:
    """The cells of a table whose rows and columns are both numbered, with nothing in the corner."""
    top, *rows = [row for row in table if any(row)] or [
        []
    ]  # a spreadsheet may add empty rows and columns
    while top[-1:] == [""] and not any(row[-1] for row in rows if row):
        top, rows = top[:-1], [row[:-1] for row in rows]
    across = top[1:] if top[:1] == [""] else top
    labelled = rows and all(len(row) == len(across) + 1 for row in rows) and counts_up(across)
    return (
        [row[1:] for row in rows]
        if labelled and across and counts_up([row[0] for row in rows])
        else None
    )
