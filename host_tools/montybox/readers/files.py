"""Read every file that a user names, or that lies in a folder, or say why it was left out."""

import re
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from montybox.errors import InputError, MontyboxError, Notice
from montybox.languages.messages import Text, in_english, joined, lazy_gettext
from montybox.played.origins import EXPORT, LOG, SIMULATION, FileContents
from montybox.played.rounds import check_size
from montybox.readers.archive import read_archive
from montybox.readers.copied_log import read_log, read_packed_log
from montybox.readers.copies.latest import with_latest_kept_editions
from montybox.readers.copies.of_a_report import tables_in_archives
from montybox.readers.copies.table_id import with_table_id
from montybox.readers.errors import SHOWN_QUESTIONS, NoPlays, Unclear
from montybox.readers.export.read import read_export
from montybox.readers.folders import files_at
from montybox.readers.grid import Sheet
from montybox.readers.kinds import Format, format_of, kind_of
from montybox.readers.simulation import read_simulation
from montybox.readers.tables.hints import EVERY_TABLE
from montybox.readers.tables.info import TableInfo
from montybox.readers.tables.reader import TableReader
from montybox.readers.text_file import text_sheets
from montybox.readers.workbook import workbook_sheets

# A tab that nobody has renamed says nothing about a class.
_UNNAMED_TAB = re.compile(
    r"(sheet|tabelle|feuille?|hoja|planilha|folha|blad|foglio|form responses) ?\d*", re.IGNORECASE
)


def read_files(
    paths: Sequence[Path], tables: TableReader, as_folder: bool = False
) -> tuple[list[FileContents], list[Notice]]:
    """What each file or sheet holds, and warnings.

    A file that is named must hold plays. One that lies in a folder is left out with a warning if it does not,
    as are all of them if they are taken `as_folder`.
    """
    # By its full path, so that a file that is reached twice is read once.
    files = {file.resolve(): (file, path) for path in paths for file in files_at(path)}
    names = Counter(file.name for file, _ in files.values())
    parts: list[FileContents] = []
    warnings: list[Notice] = []
    refusals: list[_Refusal] = []
    failures: list[_Refusal] = []
    for file, given in files.values():
        name = file.name if names[file.name] == 1 else str(file)
        is_in_a_folder = file != given
        # In a folder, each file is one pupil's, and the folder is the class.
        info = TableInfo(
            name=name,
            key=name,
            label=file.absolute().parent.name if is_in_a_folder else name,
            one_player=is_in_a_folder or (len(files) > 1 and bool(tables.hints.label)),
            file=file.absolute(),
        )
        if tables.leaves_out(info):
            continue
        found = _read_file(file, info, tables)
        parts += found.parts
        warnings += found.warnings
        refusals += found.refusals
        if not (found.parts or is_in_a_folder or as_folder):
            failures += found.refusals
        check_size(sum(part.origin.rounds for part in parts), lazy_gettext("The files together"))
    names_tables = tables.hints.leave_out or tables.hints.count or set(tables.hints.by_table) - {EVERY_TABLE}
    if len(parts) > 1 or names_tables:
        parts = with_latest_kept_editions(parts)
        tables.note_tables_in_archives(tables_in_archives(parts))
    if tables.seen or names_tables:
        tables.check_hints()
    if tables.left_out and not (parts or refusals):
        raise InputError(lazy_gettext("Every table was left out."))
    warnings += [
        Notice(lazy_gettext("{name} was left out, as you asked.", name=name))
        for name in tables.left_out.values()
    ]
    advice = tables.advice(paths)
    if failures or not parts:
        raise _failure(failures or refusals, advice, paths[0])
    skips_rows = any(map(tables.rows_to_skip_in, tables.in_archives))
    if tables.hints.are_about_reading and not (tables.seen or skips_rows):
        unused = lazy_gettext(
            "The columns and words named were not used: they are for tables that Montybox did not write."
        )
        warnings.append(Notice(unused))
    about_contents = [warning for part in parts for warning in part.warnings]
    return parts, about_contents + warnings + _left_out(refusals, advice)


class _Refusal(NamedTuple):
    """A file or a sheet that could not be read."""

    name: Text
    error: MontyboxError
    rows: int = 1  # that are not empty, at the top of a workbook's sheet


@dataclass
class _Found:
    """What came of one file. A workbook may give a part or a refusal for each of its sheets."""

    parts: list[FileContents] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    refusals: list[_Refusal] = field(default_factory=list)


def _read_file(path: Path, info: TableInfo, tables: TableReader) -> _Found:
    found = _Found()
    try:
        match format_of(path):
            case Format.SQLITE:
                found.parts = [read_archive(info.name, path)]
            case Format.LOG_LINES:
                found.parts = [read_log(info.name, path)]
            case Format.PACKED_LOG:
                found.parts = [read_packed_log(info.name, path)]
            case Format.WORKBOOK:
                _read_sheets(path, workbook_sheets(path, found.warnings), info, tables, found)
            case Format.CSV:
                _read_sheets(path, text_sheets(path), info, tables, found)
    except MontyboxError as error:
        found.refusals.append(_Refusal(info.name, error))
    except OSError as error:
        found.refusals.append(_Refusal(info.name, MontyboxError(f"{path}: {error.strerror or error}.")))
    return found


def _read_sheets(
    path: Path, sheets: Generator[Sheet, None, None], file: TableInfo, tables: TableReader, found: _Found
) -> None:
    parts: list[FileContents] = []
    with closing(sheets):
        for sheet in sheets:
            info = _info_of(sheet, file, is_first=not parts)
            if tables.leaves_out(info):
                continue
            if sheet.hidden:  # often the lists behind drop-down cells
                hidden = lazy_gettext("{where} was left out: it is hidden.", where=info.name)
                found.warnings.append(Notice(hidden))
                continue
            try:
                parts.append(_read_sheet(path, sheet, info, tables))
            except MontyboxError as error:
                rows = sum(any(row) for row in sheet.head) if sheet.title else 1
                found.refusals.append(_Refusal(info.name, error, rows))
    found.parts = parts  # Only now, since a workbook that proves to be damaged gives none.


def _read_sheet(path: Path, sheet: Sheet, info: TableInfo, tables: TableReader) -> FileContents:
    kind = kind_of(sheet)
    if kind == EXPORT:
        return read_export(info.name, sheet)
    if kind == SIMULATION:
        return read_simulation(info.name, sheet)
    if kind == LOG:
        return read_log(info.name, path, sheet)
    contents, seen = tables.read(info, sheet)
    return with_table_id(contents, seen)


def _info_of(sheet: Sheet, file: TableInfo, is_first: bool) -> TableInfo:
    """What to call a sheet, and the class of its rounds if they have none."""
    if not sheet.title:
        return file
    # Archives store its English, and copies/edition.py takes that apart again. So it must not be reworded.
    name = lazy_gettext('{name}, sheet "{title}"', name=file.name, title=sheet.title)
    if file.one_player:
        label = file.label
    elif sheet.title.strip() and not _UNNAMED_TAB.fullmatch(sheet.title):
        label = sheet.title.strip()
    else:
        label = file.label if is_first else in_english(name)  # A label is never translated.
    return file._replace(name=name, key=f"{file.key}/{sheet.title}", label=label, tab=sheet.title)


def _failure(refusals: list[_Refusal], advice: str, path: Path) -> MontyboxError:
    """The error to stop with: any questions for the user, or else the reason likeliest to matter."""
    if questions := [each.error.notice.what for each in refusals if isinstance(each.error, Unclear)]:
        return Unclear(joined(*questions[:SHOWN_QUESTIONS], between="\n"), advice)
    if not refusals:
        return MontyboxError(lazy_gettext("{path} holds no log from a box, and no tables.", path=path))
    broken = [each for each in refusals if not isinstance(each.error, NoPlays)]
    return max(broken or refusals, key=lambda each: each.rows).error


def _left_out(refusals: list[_Refusal], advice: str) -> list[Notice]:
    """A warning for each. Questions come last, so that a terminal ends with the command that answers them."""
    warnings = []
    questions = []
    for name, error, rows in refusals:
        left_out = Notice(lazy_gettext("Left out: {what}", what=error.notice.what), error.notice.in_terminal)
        if isinstance(error, Unclear):
            questions.append(left_out)
        elif not isinstance(error, NoPlays):
            warnings.append(left_out)
        elif rows:  # A workbook often has empty tabs.
            warnings.append(
                Notice(lazy_gettext("{where} was left out: no plays were recognised in it.", where=name))
            )
    if questions:
        questions[-1] = questions[-1]._replace(in_terminal=advice)
    return warnings + questions
