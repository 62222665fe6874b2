"""Log segments that were copied off a box by hand, and perhaps saved again by a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from posixpath import basename

import numpy as np

from montybox.archive.box.log import BoxLog
from montybox.archive.box.notes import Notes
from montybox.archive.box.segment import read_segment
from montybox.archive.sources import source_of
from montybox.errors import MontyboxError
from montybox.folder import FolderFlash
from montybox.plays.origins import LOG, NAMED_ROWS, Origin, Part, Skipped
from montybox.plays.readers.grid import Sheet, open_text
from montybox.plays.rounds import BOX_NUMBERS, Coder, Play, Rounds, check_size
from montybox.words import told
from montybox_fw.formats import record

MAX_LOG_MB = 60  # A whole Pico holds under 2.
_SEPARATOR = re.compile(r"[,;\t|]")


def is_log(path: Path) -> bool:
    """Any one of its name, its header or a line's checksum shows it, since the others may be damaged."""
    with open_text(path) as file:
        return bool(record.parse_segment_name(path.name)) or _has_log_lines(file.read(4096).split("\n"))


def holds_log(sheet: Sheet) -> bool:
    return _has_log_lines(map(",".join, sheet.head))


def read_log(name: str, path: Path, sheet: Sheet | None = None) -> Part:
    """Read a log from a text file, or from one `sheet` of a workbook."""
    if path.stat().st_size > MAX_LOG_MB * 10**6:
        raise MontyboxError(
            told(
                "{name} is over the limit of {max_log_mb} MB for a log. Use the box's own files.",
                name=name,
                max_log_mb=MAX_LOG_MB,
            )
        )
    coder: Coder[Play] = Coder()
    parts, damaged, notes = [], list[int](), _notes_beside(path)
    for lines_before, lines in _segments(map(_as_written, _sheet_lines(sheet) if sheet else _lines(path))):
        segment = read_segment(path.name, "\n".join(lines).encode())
        damaged += [lines_before + number for number, _ in segment.damaged]
        place = (segment.box, segment.log, source_of(segment.box))
        codes = []
        for r in segment.rounds:
            label, r.utc = notes.label_of(segment.log, r.seq) or "", notes.utc_of(segment.log, r)
            codes.append(
                coder.code(Play(*place, label, r.rule, r.car, r.pick, r.opened, r.mixed, r.first, r.choice))
            )
        numbers = [[getattr(played, name) for played in segment.rounds] for name in BOX_NUMBERS]
        parts.append(np.array([codes, *numbers], np.int64))
    rounds = Rounds.from_box(coder.values, np.concatenate(parts, axis=1))
    if len(damaged) > max(1, len(rounds)):
        raise MontyboxError(
            told(
                "{name}: {damaged} lines of this log fail their checksums, so it was changed after the "
                "box wrote it. Copy it off the box again.",
                name=name,
                damaged=len(damaged),
            ),
            "Or use `montybox pull`.",
        )
    skipped = [Skipped("damaged", len(damaged), damaged[:NAMED_ROWS])] if damaged else []
    names = {play.box: notes.name for play in rounds.plays if notes.name}
    return Part(rounds, Origin(name, LOG, len(rounds), skipped=skipped), box_names=names)


def _notes_beside(segment: Path) -> Notes:
    """A whole log folder brings its labels and dates with it."""
    folder = segment.absolute().parent
    folder = folder.parent if folder.name == basename(record.SHELF) else folder
    return BoxLog(FolderFlash(folder.parent), folder=folder.name or ".").notes


def _lines(path: Path) -> Iterator[str]:
    """Text is read without the csv module, to which one damaged byte could be an opening quote."""
    with open_text(path) as file:
        for number, line in enumerate(file):
            check_size(number, path)
            yield line


def _sheet_lines(sheet: Sheet) -> Iterator[str]:
    return (" ".join(",".join(row).splitlines()) for chunk in sheet.chunks(0, 0) for row in chunk)


def _has_log_lines(lines: Iterable[str]) -> bool:
    return any(line.startswith(record.MAGIC + ",") or _is_round(line) for line in map(_as_written, lines))


def _as_written(line: str) -> str:
    """Undo what a spreadsheet does to a line. The checksum then proves that nothing else changed."""
    line = _SEPARATOR.sub(",", line.replace('"', "").replace(" ", "").strip("\ufeff\n")).strip(",")
    if line.startswith("sep="):
        return ""
    return line[:-4] + "true" if line.endswith((",TRUE", ",True")) else line


def _is_round(line: str) -> bool:
    try:
        record.decode(line)
    except ValueError:
        return False
    return True


def _segments(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Segments that were joined into one file, each with the number of lines before it."""
    start, segment = 0, list[str]()
    for number, line in enumerate(lines):
        if line.startswith(record.MAGIC):
            yield start, segment
            start, segment = number, []
        segment.append(line)
    yield start, segment
