"""A CSV or TSV file as a sheet, however it was saved."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median_high
from typing import TextIO

import chardet

from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox.played.rounds import check_size
from montybox.readers.export.columns import VERSION_COLUMN
from montybox.readers.grid import CHUNK_ROWS, HEAD_ROWS, Row, Sheet

MAX_FILE_MB = 1000
LONGEST_LINE = 2**16
# A short file cannot show which of the old code pages it is in, so only the commonest is offered.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
SEPARATORS = "\t;|, "  # Where two would do, the first is taken: a cell often holds a comma or a space.
_SNIFFED = 1000  # characters of each line
_EXCELS_HINT = re.compile(r'"?sep=(?P<separator>[^\w"\n])"?\s*')  # a first line such as sep=;
_QUOTED = re.compile(r'"[^"]*"|["\']')
_ANY_SEPARATOR = re.compile(r"[,;\t]|(?<!\|)\|(?!\|)")  # A run of bars is a tally, and separates nothing.


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]


def open_text(path: Path) -> TextIO:
    if path.stat().st_size > MAX_FILE_MB * 10**6:
        raise MontyboxError(
            lazy_gettext(
                "{path} is over the limit of {max_file_mb} MB. Split it into smaller files.",
                path=path,
                max_file_mb=MAX_FILE_MB,
            )
        )
    # A damaged log may not look like text, and its sound lines still count.
    return path.open(encoding=encoding_of(path.read_bytes()) or "utf-8", errors="replace")


def text_sheets(path: Path) -> Generator[Sheet, None, None]:
    """Its one sheet, which can be read until the generator is closed."""
    with open_text(path) as file:
        _check_limits(path, file)
        yield Sheet(title="", rows=lambda: chain.from_iterable(_chunks(path, file)))


def _check_limits(path: Path, file: TextIO) -> None:
    """A quick pass, so that a file that is too large is refused before the slow one."""
    lines = 0
    while block := file.read(LONGEST_LINE):
        if len(block) == LONGEST_LINE and "\n" not in block:
            raise MontyboxError(
                # Translators: {block} is a number.
                lazy_gettext(
                    "{path} has a line of over {block} characters, so it is not a table.",
                    path=path,
                    block=LONGEST_LINE,
                )
            )
        lines += block.count("\n")
        check_size(lines - 1, path)  # One line is the headers.


def _chunks(path: Path, file: TextIO) -> Iterator[list[Row]]:
    file.seek(0)
    head = list(islice(file, HEAD_ROWS))
    export_headers = [line for line in head if VERSION_COLUMN in line]
    hint = _EXCELS_HINT.fullmatch(head[0]) if head else None
    if hint:
        separator = hint["separator"]
        del head[0]
    else:
        separator = _separator(export_headers or head)
    reader = csv.reader(chain(head, file), delimiter=separator, skipinitialspace=True)
    rows_before = lines_before = 0
    try:
        while chunk := list(islice(reader, CHUNK_ROWS)):
            has_extra_lines = reader.line_num - lines_before > len(chunk)
            # A quotation that is opened in the file's last line swallows only the end of that line.
            ends_in_a_quotation = "\n" in "".join(chunk[-1])
            # An export's reader has a surer test of its own.
            if (has_extra_lines or ends_in_a_quotation) and not export_headers:
                _check_quotes(path, chunk, separator, rows_before)
            rows_before += len(chunk)
            lines_before = reader.line_num
            yield chunk
    except csv.Error as error:
        raise MontyboxError(
            lazy_gettext('{path} has a quotation mark (") that is never closed. Remove it.', path=path)
        ) from error


def _separator(lines: list[str]) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff("\n".join(_lines_of_the_table(lines)), SEPARATORS).delimiter
    except csv.Error:  # There is only one column.
        return ","


def _lines_of_the_table(lines: list[str]) -> list[str]:
    """The sniffer needs lines that are alike. Titles and notes are not, so the largest such set is taken."""
    by_shape: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    cells_in_all = Counter[tuple[int, int]]()
    for line in filter(str.strip, lines):
        # It would take "didn't" for the start of a quotation, and a wide gap for several separators.
        bare = _QUOTED.sub("x", line[:_SNIFFED].strip(" \n"))
        bare = re.sub(" +", " ", bare)
        cells = len(_ANY_SEPARATOR.split(bare))
        spaces = bare.count(" ") if cells == 1 else 0  # They may separate the cells, if nothing else does.
        by_shape[cells, spaces].append(bare)
        cells_in_all[cells, spaces] += cells
    if not by_shape:
        return []
    return by_shape[max(by_shape, key=lambda shape: cells_in_all[shape])]


def _check_quotes(path: Path, chunk: list[Row], separator: str, rows_before: int) -> None:
    """A stray quotation mark, such as a ditto, would silently swallow the rows after it."""
    width = median_high(map(len, chunk))
    for number, row in enumerate(chunk, start=rows_before + 1):
        if any("\n" in cell and cell.count(separator) >= max(1, width - 1) for cell in row):
            raise MontyboxError(
                lazy_gettext(
                    '{path}: a quotation mark (") in row {number} joins rows together. Remove it.',
                    path=path,
                    number=str(number),
                )
            )
