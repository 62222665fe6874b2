"""An XLSX, XLS or ODS file as sheets."""

import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import lazy_gettext, lazy_ngettext
from montybox.played.rounds import check_size
from montybox.readers.grid import MAX_COLUMNS, Row, Sheet

MAX_WORKBOOK_MB = 100  # unpacked
MAX_WORKBOOK_CELLS = 30_000_000  # from a sheet's first cell to its last, since the empty ones take memory too
SAVE_AS = lazy_gettext("Save it as CSV or XLSX.")
_ROW_NUMBER = re.compile(rb'row r="(\d{1,9})"')
_HIDDEN_ROW = re.compile(
    rb'<row [^>]*hidden="(?:1|true)"|<table:table-row [^>]*visibility="(?:filter|collapse)"'
)


def workbook_sheets(path: Path, warnings: list[Notice]) -> Generator[Sheet, None, None]:
    """Each of its worksheets. It may add to `warnings`."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Given a name, calamine would go by its extension.
    with path.open("rb") as file, _explaining_damage(path):
        if zipfile.is_zipfile(file):
            warnings += _check_xml(path, zipfile.ZipFile(file))
        elif path.stat().st_size > MAX_WORKBOOK_MB * 10**6:
            raise MontyboxError(
                lazy_gettext(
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
            with _explaining_damage(path):
                cells = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            rows += len(cells)
            check_size(rows - 1, path)  # One row is the headers.
            is_hidden = about.visible != SheetVisibleEnum.Visible
            yield Sheet(title=about.name, rows=partial(_as_text, cells), hidden=is_hidden)


def _check_xml(path: Path, book: zipfile.ZipFile) -> list[Notice]:
    """Read the XML for what calamine does not tell: how large the sheets are, and whether rows are hidden."""
    if sum(part.file_size for part in book.infolist()) > MAX_WORKBOOK_MB * 10**6:
        raise MontyboxError(
            lazy_gettext(
                "{path} unpacks to over the limit of {max_workbook_mb} MB. Save it as CSV.",
                path=path,
                max_workbook_mb=MAX_WORKBOOK_MB,
            )
        )
    hidden = 0
    for name in book.namelist():
        if name == "content.xml" or ("worksheets/" in name and name.endswith(".xml")):
            xml = book.read(name)
            _check_extent(path, xml)
            hidden += len(_HIDDEN_ROW.findall(xml))
    also_read = lazy_ngettext(
        "{name} has {count} row that is hidden or filtered out. It was read with the rest.",
        "{name} has {count} rows that are hidden or filtered out. They were read with the rest.",
        hidden,
        name=path.name,
    )
    return [Notice(also_read)] if hidden else []


def _check_extent(path: Path, xml: bytes) -> None:
    """calamine makes room for a whole sheet, so one stray cell in a far corner could take all the memory."""
    # Cells are marked like <c r="AB12">, and rows like <row r="12">. A column up to Z is no danger.
    columns = {letters.decode() for letters in set(re.findall(rb' r="([A-Z]{2,3})\d', xml))}
    last_column = max(columns, key=_column_number, default="Z")
    start_of_last_row = max(0, xml.rfind(b'row r="'))
    found = _ROW_NUMBER.match(xml, start_of_last_row)
    last_row = int(found[1]) if found else 0
    if last_row * _column_number(last_column) > MAX_WORKBOOK_CELLS:
        far = lazy_gettext("column {columns} and row {last_row}", columns=last_column, last_row=last_row)
        raise MontyboxError(
            lazy_gettext(
                "{path} has cells as far out as {far}. Delete those, or save it as CSV.", path=path, far=far
            )
        )


def _column_number(letters: str) -> int:
    """1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _as_text(rows: list[list[Any]]) -> Iterator[Row]:
    for cells in rows:
        # A workbook keeps every number as a float, so door 1 would otherwise come out as "1.0".
        yield [f"{cell:.15g}" if type(cell) is float else str(cell) for cell in cells[:MAX_COLUMNS]]


@contextmanager
def _explaining_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (MontyboxError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A damaged workbook can raise nearly anything, even a panic from Rust.
        raise MontyboxError(
            lazy_gettext(
                "{path} is damaged, has a password, or is not a workbook. {save_as}",
                path=path,
                save_as=SAVE_AS,
            )
        ) from error
