"""What a file is, going by what it holds and not by its extension.

`format_of` tells how to open it. If that gives sheets, `kind_of` tells what each of them holds.
"""

import re
from enum import Enum, auto
from pathlib import Path

from montybox.archive.box.segment import is_packed
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox.played.origins import EXPORT, LOG, SIMULATION, TABLE
from montybox.readers.copied_log import has_log_lines
from montybox.readers.export.read import export_header_row
from montybox.readers.grid import Sheet
from montybox.readers.simulation import simulation_header_row
from montybox.readers.text_file import encoding_of
from montybox.readers.workbook import SAVE_AS
from montybox_fw.formats import record

_START = 4096  # bytes
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip file, and Excel's older format


class Format(Enum):
    SQLITE = auto()
    LOG_LINES = auto()
    PACKED_LOG = auto()
    WORKBOOK = auto()
    CSV = auto()  # with any separator


def format_of(path: Path) -> Format:
    """Refuses a file that cannot hold plays."""
    with path.open("rb") as file:
        start = file.read(_START)
    if start.startswith(b"SQLite format 3"):
        return Format.SQLITE
    if is_packed(path.name, start):
        return Format.PACKED_LOG
    if start.startswith(_WORKBOOKS):
        return Format.WORKBOOK
    encoding = encoding_of(start)
    text = start.decode(encoding or "utf-8", "replace")
    # Any one of a log's name, its header or a line's checksum shows it, since the others may be damaged.
    if record.parse_segment_name(path.name) or has_log_lines(text.splitlines()):
        return Format.LOG_LINES
    if re.match(r"\s*<(!doctype html|html)", text, re.IGNORECASE):
        raise MontyboxError(
            lazy_gettext(
                "{path} is a web page, such as a saved report, and its rounds cannot be read back. Open it "
                "in a browser, or use the table or the backup that it was made from.",
                path=path,
            )
        )
    if not encoding:
        raise MontyboxError(
            lazy_gettext(
                "{path} is not a table, a log or an archive. If it holds plays: {save_as}",
                path=path,
                save_as=SAVE_AS,
            )
        )
    return Format.CSV


def kind_of(sheet: Sheet) -> str:
    if export_header_row(sheet) is not None:
        return EXPORT
    if simulation_header_row(sheet) is not None:
        return SIMULATION
    if has_log_lines(",".join(row) for row in sheet.head):  # It was saved again by a spreadsheet.
        return LOG
    return TABLE
