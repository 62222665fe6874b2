"""Read one segment of a box's log, whether it was pulled, copied by hand or written by the virtual box."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from montybox.archive.box.unpacking import unpack
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import Text, lazy_gettext
from montybox_fw.formats import packing, record

UNKNOWN_BOX = "unknown"
_LONGEST_NUMBER = 10  # digits


@dataclass
class Segment:
    """One file of a log."""

    name: str
    box: str
    log: str
    rounds: list[record.Round] = field(default_factory=list)
    damaged: list[tuple[int, bytes]] = field(default_factory=list)  # line number and text
    is_lost: bool = False  # It was packed, and the file is damaged.


def read_segment(name: str, content: bytes, box: str = UNKNOWN_BOX) -> Segment:
    """A damaged line costs that line only. If it is the header, `box` and the file's name give the ids."""
    named = record.parse_segment_name(name)
    segment = Segment(name, box, log=named[0] if named else name)
    for number, raw in enumerate(content.splitlines(), start=1):
        line = raw.decode("utf-8-sig", errors="replace")
        try:
            if line.startswith(record.MAGIC):
                segment.box, segment.log = _read_header(name, line)
            elif line and line != record.COLUMNS:
                segment.rounds.append(record.decode(line))
        except ValueError:
            segment.damaged.append((number, raw))
            segment.rounds += _round_at_end_of(line)
    return segment


def read_packed_segment(name: str, content: bytes, box: str = UNKNOWN_BOX) -> Segment:
    """Damage to a packed file costs all of its rounds, and the file is kept as one damaged line."""
    text = unpacked(name, content)
    if text is None:
        return replace(read_segment(name, b"", box), damaged=[(0, content)], is_lost=True)
    return read_segment(name, text, box)


def is_packed(name: str, start: bytes) -> bool:
    """Either its name or its first bytes show it, since the other may be changed or damaged."""
    is_named_so = bool(record.parse_segment_name(name)) and name.endswith(record.PACKED_SUFFIX)
    return is_named_so or start.startswith(packing.MAGIC.encode())


def unpacked(name: str, content: bytes) -> bytes | None:
    """The text of a packed segment, or None if the file is damaged."""
    with suppress(ValueError):
        _, version = record.unseal(content.partition(b"\n")[0].decode()).split(",")
        _refuse_newer(name, int(version), packing.VERSION)
        return unpack(content)
    return None


def packed_file_lost(name: Text) -> Notice:
    return Notice(
        lazy_gettext(
            "{name} is damaged. It is a packed part of the log, so none of its rounds can be read.", name=name
        )
    )


def _round_at_end_of(line: str) -> list[record.Round]:
    """A damaged line end joins the next line to this one, and that round can be saved.

    Its number has run into what came before, so each length is tried until the checksum fits.
    """
    before, *cells = line.rsplit(",", record.COLUMNS.count(","))
    for digits in range(1, min(len(before), _LONGEST_NUMBER) + 1):
        with suppress(ValueError):
            return [record.decode(",".join([before[-digits:], *cells]))]
    return []


def _read_header(name: str, line: str) -> tuple[str, str]:
    """The ids of the box and the log."""
    _, version, *ids = record.unseal(line).split(",")
    _refuse_newer(name, int(version), record.VERSION)
    box, log = ids
    return box, log


def _refuse_newer(name: str, version: int, newest_known: int) -> None:
    if version > newest_known:
        raise MontyboxError(
            lazy_gettext("{name} is a log from a newer Montybox. Upgrade Montybox to read it.", name=name)
        )
