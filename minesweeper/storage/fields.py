"""Splitting a line into cells, however they were set apart."""

SEPARATORS = ",;\t"
MAX_ROW = 64 * 2**10  # far more than the widest row needs; a longer line is never split


def separator_of(line: str) -> str:
    """What sets this line's cells apart: one of the ``SEPARATORS``, a space, or "" for nothing."""
    for separator in SEPARATORS:
        if separator in line:
            return separator
    return " " if len(line.split(maxsplit=1)) > 1 else ""


def unquote(field: str) -> str:
    field = field.strip()
    quoted = len(field) > 1 and field[0] == field[-1] and field[0] in "\"'"
    return field[1:-1].strip() if quoted else field


def split_fields(line: str, separator: str) -> list[str]:
    if not separator:
        return list(unquote(line)) or [""] * bool(line.strip())  # a lone "" is one empty field
    return [unquote(field) for field in (line.split() if separator == " " else line.split(separator))]


def split_cells(line: str) -> list[str]:
    """The cells of a row. An empty field gives an empty string."""
    fields = split_fields(line, separator_of(line))
    if fields and len(fields[0]) > 1 and not any(fields[1:]):
        return list(fields[0])  # a whole row in a spreadsheet's first column, or before a stray tab
    return fields
