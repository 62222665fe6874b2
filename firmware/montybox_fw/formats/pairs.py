"""Reads and writes the keys and values of the settings and the wiring, the same way on the box and on a PC.

`json.loads` will not do: MicroPython's accepts a stray comma that CPython's refuses, and both give up on
the whole file for one bad value.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

LONGEST_FILE = 2048
_SPACE = 32
_MARKS = "{}[],:"


def read_pairs(content: bytes) -> "tuple[dict[str, object], bool]":
    """The pairs that can be made out in a JSON object, and whether that was all of it.

    A value is text or a whole number. Any other, such as a list, is given as None.
    """
    # Without its zero bytes, Notepad's UTF-16 reads as ASCII.
    text = content[:LONGEST_FILE].replace(b"\0", b"")
    pairs: dict[str, object] = {}
    key: str | None = None
    depth, whole = 0, True
    for token in _tokens(text):
        if token in ("}", "]"):
            depth -= 1
            continue
        if depth == 1 and key is not None:
            pairs[key], key = _value(token), None
        elif depth == 1 and token[0] == '"':
            key = token[1:-1]
        elif depth <= 1 and (depth, token) != (0, "{"):
            whole = False
        depth += token in ("{", "[")
    return pairs, whole and depth == 0 and key is None


def write_pairs(version: int, pairs: "Sequence[tuple[str, object]]") -> bytes:
    """No text may hold a double quote or a backslash."""
    lines = [f'  "version": {version}']
    for key, value in pairs:
        lines.append(f'  "{key}": "{value}"' if isinstance(value, str) else f'  "{key}": {value}')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _tokens(text: bytes) -> "Iterator[str]":
    """Brackets, quoted text and bare words. Commas and colons count as spaces."""
    for index, piece in enumerate(text.split(b'"')):
        if index % 2:
            try:
                yield '"' + piece.decode() + '"'
            except UnicodeError:
                yield "unreadable"
            continue
        # Most pieces are only a colon or a comma, and going through them would delay the box's start.
        if not piece.strip(b",: \r\n"):
            continue
        # Outside quotes only ASCII has a meaning. This drops a byte order mark.
        part = bytes(max(byte, _SPACE) for byte in piece if byte < 128).decode()
        for mark in _MARKS:
            part = part.replace(mark, " " if mark in ",:" else " " + mark + " ")
        yield from part.split()


def _value(token: str) -> object:
    if token[0] == '"':
        return token[1:-1]
    return int(token) if len(token) < 10 and all(digit in "0123456789" for digit in token) else None
