"""Log segments that were copied off a box by hand, and perhaps saved again by a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from montybox.archive.box.folder_flash import FolderFlash
from montybox.archive.box.log import SUBFOLDERS, BoxLog
from montybox.archive.box.segment import packed_file_lost, read_segment, unpacked
from montybox.archive.filing import lesson_of
from montybox.archive.pulls import BoxName
from montybox.archive.records import Records
from montybox.archive.rounds import StoredRound
from montybox.errors import MontyboxError
from montybox.languages.messages import Text, lazy_gettext
from montybox.played.origins import LOG, FileContents, Origin, Skipped
from montybox.played.rounds import check_size
from montybox.played.stored import from_stored
from montybox.readers.grid import Sheet
from montybox.readers.skipped_rows import NAMED_ROWS
from montybox.readers.text_file import open_text
from montybox_fw.formats import record

MAX_LOG_MB = 60  # A whole Pico holds under 2.
_SEPARATOR = re.compile(r"[,;\t|]")
_SPACES_OUTSIDE_A_NAME = re.compile(r" +(?=,)|(?<=,) +|(?<=\d) (?=\d{3})")  # The last is as in 1 000.


def has_log_lines(lines: Iterable[str]) -> bool:
    return any(line.startswith(record.MAGIC + ",") or _is_round(line) for line in map(_as_written, lines))


def read_log(name: Text, path: Path, sheet: Sheet | None = None) -> FileContents:
    """Read a log from a text file, or from one `sheet` of a workbook."""
    _check_file_size(name, path)
    return _read_lines(name, path, map(_as_written, _sheet_lines(sheet) if sheet else _file_lines(path)))


def read_packed_log(name: Text, path: Path) -> FileContents:
    _check_file_size(name, path)
    text = unpacked(path.name, path.read_bytes())
    if text is None:
        raise MontyboxError(*packed_file_lost(name))
    return _read_lines(name, path, (line.decode(errors="replace") for line in text.splitlines()))


def _check_file_size(name: Text, path: Path) -> None:
    if path.stat().st_size > MAX_LOG_MB * 10**6:
        raise MontyboxError(
            lazy_gettext(
                "{name} is over the limit of {max_log_mb} MB for a log. Use the box's own files.",
                name=name,
                max_log_mb=MAX_LOG_MB,
            )
        )


def _read_lines(name: Text, path: Path, all_lines: Iterable[str]) -> FileContents:
    whole_log = _log_around(path)
    rows: list[StoredRound] = []
    damaged: list[int] = []  # the numbers of those lines
    for lines_before, lines in _segments(all_lines):
        segment = read_segment(path.name, "\n".join(lines).encode())
        damaged += [lines_before + number for number, _ in segment.damaged]
        rows += whole_log.rows(segment)
    rounds = from_stored(rows)
    if len(damaged) > max(1, len(rounds)):
        raise MontyboxError(
            lazy_gettext(
                "{name}: {damaged} lines of this log fail their checksums, so it was changed after the "
                "box wrote it. Copy it off the box again.",
                name=name,
                damaged=len(damaged),
            ),
            "Or use `montybox pull`.",
        )
    skipped = [Skipped(lazy_gettext("damaged"), len(damaged), damaged[:NAMED_ROWS])] if damaged else []
    origin = Origin(name, LOG, len(rounds), skipped=skipped)
    return FileContents(rounds, origin, records=_records_of(rows, whole_log.notes.name))


def _records_of(rows: list[StoredRound], box_name: str | None) -> Records:
    first_of_lesson: dict[str, StoredRound] = {}
    for row in rows:
        if row.lesson:
            first_of_lesson.setdefault(row.lesson, row)
    records = Records(lessons=[lesson_of(first) for first in first_of_lesson.values()])
    if box_name:
        records.boxes = [BoxName(box, box_name) for box in {row.box for row in rows}]
    return records


def _log_around(segment: Path) -> BoxLog:
    """The folder that a segment lies in. If it was copied whole, it has the lessons, labels and dates."""
    folder = segment.absolute().parent
    if folder.name in SUBFOLDERS:
        folder = folder.parent
    return BoxLog(FolderFlash(folder.parent), folder=folder.name or ".")


def _file_lines(path: Path) -> Iterator[str]:
    """Text is read without the csv module, to which one damaged byte could be an opening quote."""
    with open_text(path) as file:
        for number, line in enumerate(file):
            check_size(number, path)
            yield line


def _sheet_lines(sheet: Sheet) -> Iterator[str]:
    """One line for each row, even if a cell has several."""
    for row in sheet.rows():
        yield " ".join(",".join(row).splitlines())


def _as_written(line: str) -> str:
    """Undo what a spreadsheet does to a line. The checksum then proves that nothing else changed."""
    line = _SEPARATOR.sub(",", line.replace('"', "")).strip("\ufeff\n, ")
    line = _SPACES_OUTSIDE_A_NAME.sub("", line)
    if line.startswith("sep="):
        return ""
    if line.endswith((",TRUE", ",True")):  # A checksum can happen to spell this word.
        return line[: -len("true")] + "true"
    return line


def _is_round(line: str) -> bool:
    try:
        record.decode(line)
    except ValueError:
        return False
    return True


def _segments(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Segments that were joined into one file, each with the number of lines before it."""
    start = 0
    segment: list[str] = []
    for number, line in enumerate(lines):
        if line.startswith(record.MAGIC):
            yield start, segment
            start = number
            segment = []
        segment.append(line)
    yield start, segment
