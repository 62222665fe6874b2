"""Give back the exact text of a segment that a box has packed."""

from binascii import crc32

from montybox_fw.formats.packing import CHECK_BYTES, HEADER, LINE, PAUSE, TEXT, Latest, check_of

ROUND_BYTES = 4


def unpack(packed: bytes) -> bytes:
    """The segment's text. Raise ValueError if any of the file is damaged."""
    end = len(packed) - CHECK_BYTES
    if not packed.startswith(HEADER) or check_of(crc32(packed[:end])) != packed[end:]:
        raise ValueError("wrong checksum")
    lines = []
    latest = None
    at = len(HEADER)
    try:
        while at < end:
            kind = packed[at]
            if kind in (TEXT, LINE):
                length = 2 + packed[at + 1]
                lines.append(packed[at + 2 : at + length])
                if kind == LINE:
                    latest = Latest(lines[-1])
            elif not latest:
                raise ValueError("no round to follow")
            elif kind == PAUSE:
                length = 3
                latest.wait(packed[at + 1] << 8 | packed[at + 2])
            else:
                length = ROUND_BYTES
                lines.append(latest.next_line(packed[at : at + length]))
            at += length
    except IndexError:
        raise ValueError("not a play") from None
    return b"".join(lines)
