"""Leave out the tables that are proven to repeat others, and ask about those that may."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from montybox.computer.paths import command_line, with_flags
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import Text, in_english, joined, lazy_gettext
from montybox.played.coded import Ints
from montybox.played.origins import TABLE, FileContents
from montybox.played.ranges import is_in_any
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.of_a_report import tables_in_sheets
from montybox.readers.copies.search import Search
from montybox.readers.copies.suspicion import Strength, Suspicion
from montybox.readers.files import SHOWN_QUESTIONS
from montybox.readers.tables.reader import TableReader


class MayCountTwice(MontyboxError):
    """Only the user knows whether a table repeats others. Either guess could give a wrong count."""


def without_copies(
    parts: Sequence[FileContents], tables: TableReader, command: Sequence[str]
) -> tuple[list[FileContents], list[Notice]]:
    """It also notes every suspicion in `tables`, for a page to show."""
    parts = _without(parts, [table for table in tables.in_archives if table.key in tables.left_out])
    parts, compared = _without_skipped_rows(parts, tables)
    if len(parts) < 2:
        return parts, []
    answered = _answered_series(parts, compared)
    compared += tables_in_sheets(parts, tables.seen, compared)
    tables.suspicions = Search(compared, tables.hints.count, len(tables.left_out), answered).run()
    doubts = [each for each in tables.suspicions if each.strength < Strength.PROVEN]
    if doubts:
        raise _question_about(doubts, command)
    copies = {each.key for each in tables.suspicions}
    staying = _without(parts, [table for table in compared if table.key in copies])
    return staying, [_warning_of(each) for each in tables.suspicions]


def _answered_series(parts: Sequence[FileContents], kept: Sequence[NamedTable]) -> set[str]:
    """Whoever called some totals no summary spoke of their own tables, so it holds only if all are theirs."""
    return {
        each.series
        for part in parts
        for each in part.records.not_summaries
        if all(in_english(part.origin.name) in table.archives for table in kept)
    }


def _without(parts: Sequence[FileContents], tables: Sequence[NamedTable]) -> list[FileContents]:
    """A sheet goes whole. An archive loses only those tables' rounds."""
    sheets = {table.name for table in tables if not table.is_kept}
    staying = [part for part in parts if part.origin.name not in sheets]
    for table in tables:
        if table.is_kept:
            staying = _without_rows(staying, table, table.edition.rounds.numbers["seq"])
    return staying


def _without_skipped_rows(
    parts: list[FileContents], tables: TableReader
) -> tuple[list[FileContents], list[NamedTable]]:
    """A sheet's are skipped as it is read. Also gives the archives' tables as they then stand."""
    staying = []
    for table in tables.in_archives:
        if table.key in tables.left_out:
            continue
        hints = tables.hints.by_table.get(table.key)
        if hints and hints.skip:
            rounds = table.edition.rounds
            rows = rounds.numbers["seq"]
            is_skipped = is_in_any(rows, hints.skip)
            parts = _without_rows(parts, table, rows[is_skipped])
            table = replace(
                table, edition=replace(table.edition, rounds=rounds.take(~is_skipped)), is_cut=True
            )
        if table.size:
            staying.append(table)
    return parts, staying


def _without_rows(parts: Sequence[FileContents], kept: NamedTable, rows: Ints) -> list[FileContents]:
    def rest_of(archive: FileContents) -> FileContents:
        rounds = archive.rounds
        goes = rounds.log_ids.where(lambda ids: ids.box == kept.edition.table.id)
        goes &= np.isin(rounds.numbers["seq"], rows)
        origin = replace(archive.origin, rounds=archive.origin.rounds - int(goes.sum()))
        return replace(archive, rounds=rounds.take(~goes), origin=origin)

    return [part if part.origin.kind == TABLE else rest_of(part) for part in parts]


def _warning_of(suspicion: Suspicion) -> Notice:
    left_out = lazy_gettext(
        "{name} was left out, since it seems to repeat {original}.",
        name=suspicion.name,
        original=suspicion.original,
    )
    return Notice(left_out, f"If these are other plays, add {command_line(['--count', suspicion.key])}")


def _question_about(doubts: list[Suspicion], command: Sequence[str]) -> MayCountTwice:
    sentences: list[Text] = []
    flags = []
    for doubt in doubts:
        sentences.append(doubt.as_a_doubt())
        if doubt.rows:
            flags += ["--skip", f"{doubt.key}:{doubt.rows}"]
        elif doubt.strength is Strength.LIKELY:
            flags += ["--leave-out", doubt.key]
        else:
            flags += ["--count", doubt.key]
    question = lazy_gettext("No round should count twice. Are these the same plays, or other plays?")
    advice = (
        "\nUse --leave-out TABLE for the same plays, and --count TABLE for other plays."
        "\nThis command holds the best guess. Correct whatever is wrong in it, and run it:"
        f"\n{command_line(with_flags(command, flags))}"
    )
    return MayCountTwice(joined(*sentences[:SHOWN_QUESTIONS], question, between="\n"), advice)
