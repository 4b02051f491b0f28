"""Text from outside: decoding it, reading numbers in it, and showing it safely."""

import codecs

from minesweeper.engine.settings import SEED_DIGITS, SEEDS

# UTF-32 comes first, since its little-endian mark begins like that of UTF-16.
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_PART_OF_NAMES = (
    "\u00a0\u3000\u200c\u200d"  # spaces and joiners that Python does not call printable
)


def find_bom(data: bytes) -> tuple[str, int]:
    """The encoding that a byte order mark names, and the mark's length. Without one it is UTF-8."""
    return next(
        ((name, len(bom)) for bom, name in _BOMS.items() if data.startswith(bom)), ("utf-8", 0)
    )


def decode(data: bytes) -> str:
    """Text with LF line endings. A stray byte becomes U+FFFD: harmless in a title, refused in a row."""
    encoding, start = find_bom(data)
    text = (
        data[start:].decode(encoding, "replace").removesuffix("\x1a")
    )  # DOS ends a file with Ctrl-Z
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def escape(text: str) -> str:
    """Make outside text safe to print: all but printable ASCII becomes a backslash escape."""
    return "".join(char if " " <= char <= "~" else ascii(char)[1:-1] for char in text)


def show_name(name: str) -> str:
    """A file's or a person's name as it is written, in any script. Control characters are escaped."""
    return "".join(
        char if char.isprintable() or char in _PART_OF_NAMES else escape(char) for char in name
    )


def quote(text: str, limit: int = 30) -> str:
    """Echo what the user typed: escaped, cut short and in quotes."""
    return f"'{escape(text[:limit])}{'...' if len(text) > limit else ''}'"


def whole_number(text: str) -> int | None:
    """Read the digits 0 to 9, and nothing else that ``int`` would take.

    ``int`` raises on a very long number, so one past the greatest seed stands for all that are too large.
    """
    if not (text.isascii() and text.isdigit()):
        return None
    digits = text.lstrip("0") or "0"
    return int(digits) if len(digits) <= SEED_DIGITS else SEEDS
