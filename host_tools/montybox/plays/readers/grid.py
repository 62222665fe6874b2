"""Any CSV, TSV, XLSX, XLS or ODS file as rows of text, however it was saved."""

import codecs
import csv
import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from montybox.errors import MontyboxError
from montybox.plays.rounds import check_size
from montybox.words import told

MAX_FILE_MB = 1000
MAX_WORKBOOK_MB = 100  # unpacked
MAX_COLUMNS = 256
MAX_WORKBOOK_CELLS = 30_000_000  # from a sheet's first cell to its last, since the empty ones take memory too
SEPARATORS = ",;\t|"
HEAD_ROWS = 300
VERSION_COLUMN = "montybox_export"
_BLOCK = 2**16  # Also the length of line that is always allowed.
_CHUNK = 200  # Larger ones outgrow the processor's cache and wake the garbage collector.
_SNIFFED = 1000  # characters of a line, to find its separator
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AS = told("Save it as CSV or XLSX.")

Row = list[str]


@dataclass(frozen=True)
class Sheet:
    """A text file is one sheet with no title. `rest` follows `head`, and can be read once."""

    title: str
    head: list[Row]
    rest: Iterator[Row]
    hidden: bool

    @classmethod
    def of(cls, title: str, rows: Iterator[Row], hidden: bool = False) -> "Sheet":
        return cls(title, list(islice(rows, HEAD_ROWS)), rows, hidden)

    def chunks(self, start: int, width: int) -> Iterator[list[Row]]:
        """The rows from `start` on, each with at least `width` cells."""
        rows = chain(self.head[start:], self.rest)
        while chunk := list(islice(rows, _CHUNK)):
            if min(map(len, chunk)) < width:
                chunk = [row + [""] * (width - len(row)) for row in chunk]
            yield chunk


def signature(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)


def is_workbook(path: Path) -> bool:
    return signature(path).startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def open_sheets(path: Path) -> Iterator[Iterator[Sheet]]:
    if is_workbook(path):
        with closing(_workbook_sheets(path)) as sheets:
            yield sheets
    else:
        _check_text(path)
        with open_text(path) as file:
            yield iter([Sheet.of("", chain.from_iterable(_text_chunks(path, file)))])


def open_text(path: Path) -> TextIO:
    if path.stat().st_size > MAX_FILE_MB * 10**6:
        raise MontyboxError(
            told(
                "{path} is over the limit of {max_file_mb} MB. Split it into smaller files.",
                path=path,
                max_file_mb=MAX_FILE_MB,
            )
        )
    return path.open(encoding=_encoding(path), errors="replace")


def _encoding(path: Path) -> str:
    start = signature(path)
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    # Whatever is not UTF-8 is most likely what Excel saves on a western Windows.
    return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) or _is_utf8(path) else "cp1252"


def _is_utf8(path: Path) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                decoder.decode(block)
    except UnicodeDecodeError:
        return False
    return True


def _check_text(path: Path) -> None:
    """A quick pass, so that a file that is too large is refused before the slow one."""
    with open_text(path) as file:
        block, lines = file.read(_BLOCK), 0
        if "\0" in block and len(re.findall(r"[\x00-\x08\x0e-\x1a]", block)) > len(block) / 50:
            raise MontyboxError(
                told(
                    "{path} is not a table, a log or an archive. If it holds plays: {save_as}",
                    path=path,
                    save_as=_SAVE_AS,
                )
            )
        while block:
            if len(block) == _BLOCK and "\n" not in block:
                raise MontyboxError(
                    told(
                        "{path} has a line of over {block} characters, so it is not a table.",
                        path=path,
                        block=_BLOCK,
                    )
                )
            lines += block.count("\n")
            check_size(lines - 1, path)
            block = file.read(_BLOCK)


def _text_chunks(path: Path, file: TextIO) -> Iterator[list[Row]]:
    head = list(islice(file, HEAD_ROWS))
    named = re.fullmatch(r'"?sep=([^\w"\n])"?\s*', head[0]) if head else None
    starts = [line[:_SNIFFED] for line in head]
    separator = named[1] if named else max(SEPARATORS + " ", key=lambda each: _tidiness(starts, each))
    is_export = any(VERSION_COLUMN in line for line in starts)  # Its reader can tell a label from rows.
    lines, rows = chain(head[bool(named) :], file), 0
    try:
        while some := list(islice(lines, _CHUNK)):
            text = "".join(some)
            if '"' in text or separator == " ":
                reader = csv.reader(chain(some, lines), delimiter=separator, skipinitialspace=True)
                chunk = list(islice(reader, len(some)))
                if (reader.line_num > len(chunk) or "\n" in "".join(chunk[-1])) and not is_export:
                    _check_quotes(path, chunk, separator, rows)
            else:  # twice as fast as the csv module
                chunk = [line.split(separator, MAX_COLUMNS) for line in text.removesuffix("\n").split("\n")]
            rows += len(chunk)
            yield chunk
    except csv.Error as error:
        raise MontyboxError(
            told('{path} has a quotation mark (") that is never closed. Remove it.', path=path)
        ) from error


def _tidiness(lines: list[str], separator: str) -> tuple[bool, int]:
    """The right separator cuts most lines, and leaves the other separators in few cells."""
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if len(row) > 1]
    except csv.Error:
        return False, 0
    usual = separator != " " and len(rows) > sum(map(bool, map(str.strip, lines))) / 10
    return usual, sum(set(cell).isdisjoint(SEPARATORS) for row in rows for cell in row)


def _check_quotes(path: Path, chunk: list[Row], separator: str, rows_before: int) -> None:
    """A stray quotation mark, such as a ditto, would silently swallow the rows after it."""
    width = sorted(map(len, chunk))[len(chunk) // 2]
    for number, row in enumerate(chunk, start=rows_before + 1):
        if any("\n" in cell and cell.count(separator) >= max(1, width - 1) for cell in row):
            raise MontyboxError(
                told(
                    '{path}: a quotation mark (") in row {number} joins rows together. Remove it.',
                    path=path,
                    number=str(number),
                )
            )


def _workbook_sheets(path: Path) -> Generator[Sheet, None, None]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Given a name, calamine would go by its extension.
    with path.open("rb") as file, _as_workbook(path):
        if signature(path).startswith(_ZIP):
            _check_zip(path, zipfile.ZipFile(file))
        elif path.stat().st_size > MAX_WORKBOOK_MB * 10**6:
            raise MontyboxError(
                told(
                    "{path} is over the limit of {max_workbook_mb} MB. Save it as CSV.",
                    path=path,
                    max_workbook_mb=MAX_WORKBOOK_MB,
                )
            )
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
    rows = 0
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            with _as_workbook(path):
                cells = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            check_size((rows := rows + len(cells)) - 1, path)
            yield Sheet.of(about.name, _as_text(cells), about.visible != SheetVisibleEnum.Visible)


def _check_zip(path: Path, book: zipfile.ZipFile) -> None:
    """calamine makes room for a whole sheet, so one stray cell in a far corner could take all the memory."""
    if sum(part.file_size for part in book.infolist()) > MAX_WORKBOOK_MB * 10**6:
        raise MontyboxError(
            told(
                "{path} unpacks to over the limit of {max_workbook_mb} MB. Save it as CSV.",
                path=path,
                max_workbook_mb=MAX_WORKBOOK_MB,
            )
        )
    for name in book.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            text = book.read(name)
            columns = max(
                set(re.findall(rb' r="([A-Z]{2,3})\d', text)),
                key=lambda each: (len(each), each),
                default=b"Z",
            )
            width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(columns)))
            last_row = re.match(rb'row r="(\d{1,9})"', text[text.rfind(b'row r="') :][:30])
            if last_row and int(last_row[1]) * width > MAX_WORKBOOK_CELLS:
                far = told(
                    "column {columns} and row {last_row}", columns=columns.decode(), last_row=int(last_row[1])
                )
                raise MontyboxError(
                    told(
                        "{path} has cells as far out as {far}. Delete those, or save it as CSV.",
                        path=path,
                        far=far,
                    )
                )


def _as_text(rows: list[list[Any]]) -> Iterator[Row]:
    for cells in rows:
        # A workbook keeps every number as a float.
        yield [
            cell if type(cell) is str else f"{cell:.15g}" if type(cell) is float else str(cell)
            for cell in cells[:MAX_COLUMNS]
        ]


@contextmanager
def _as_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except (MontyboxError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A damaged workbook can raise nearly anything, even a panic from Rust.
        raise MontyboxError(
            told(
                "{path} is damaged, has a password, or is not a workbook. {save_as}",
                path=path,
                save_as=_SAVE_AS,
            )
        ) from error
