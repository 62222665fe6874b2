"""Packs one finished segment, in steps so short that the game goes on. It is loaded only when needed."""

import gc

from ..formats import packing, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..board import Flash
    from .shelf import Segment

# Read or written at a time. More would save a few writes, and take heap.
_PIECE_BYTES = 640


def pack(flash: "Flash", segment: "Segment") -> "Iterator[None]":
    """The segment is deleted only once its packed copy is in place, so it may be cut short anywhere.

    A copy that is there already is compared, and never written over: after a backup was copied back, it may
    hold other rounds.
    """
    log, first, path, size = segment
    packed = record.PACKED + "/" + record.segment_name(log, first, record.PACKED_SUFFIX)
    is_new = not flash.size(packed)
    yield
    if flash.size(record.HALF_PACKED):
        flash.remove(record.HALF_PACKED)
    copy = record.HALF_PACKED if is_new else packed
    start = 0
    for piece in _packed_pieces(_lines(flash, path, size)):
        yield
        if not piece:
            continue
        if is_new:
            flash.append(copy, piece)
            yield
        if flash.read(copy, start, len(piece)) != piece:
            return
        start += len(piece)
    yield
    if is_new:
        flash.move(copy, packed)
        yield
    flash.remove(path)


def _packed_pieces(lines: "Iterator[bytes]") -> "Iterator[bytes]":
    """The packed file, with an empty piece for each step that has none ready."""
    packer = packing.Packer()
    piece = packing.HEADER
    for line in lines:
        if line:
            piece += packer.pack(line)
        if len(piece) < _PIECE_BYTES:
            yield b""
        else:
            yield piece
            piece = b""
    yield piece + packer.end()


def _lines(flash: "Flash", path: str, size: int) -> "Iterator[bytes]":
    """A file's lines, any long one in parts, with an empty one for each step that has none ready."""
    start = 0
    while start < size:
        # Left to itself, it would come on top of a line's work, and that step would keep a press waiting.
        gc.collect()
        yield b""
        text = flash.read(path, start, _PIECE_BYTES)
        if not text:
            raise OSError("not read")
        yield b""
        at = 0
        # A line that this read may have cut short is left to the next.
        while at < min(len(text), _PIECE_BYTES - packing.LONGEST_TEXT):
            line = text[at : at + packing.LONGEST_TEXT]
            line = line[: line.find(b"\n") + 1] or line
            yield line
            at += len(line)
        start += at
