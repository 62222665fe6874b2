"""Leave out the tables that are proven to repeat others, and ask about those that may."""

from collections.abc import Sequence
from dataclasses import replace

from montybox.computer.paths import command_line, with_flags
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import Text, joined, lazy_gettext
from montybox.played.origins import TABLE, FileContents
from montybox.readers.copies.latest import without_tables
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
    unwanted = [table for table in tables.in_archives if table.key in tables.left_out]
    parts = _without(parts, unwanted)
    if len(parts) < 2:
        return parts, []
    compared = [table for table in tables.in_archives if table not in unwanted]
    compared += tables_in_sheets(parts, tables.seen)
    not_summaries = {each.series for part in parts for each in part.records.not_summaries}
    tables.suspicions = Search(compared, tables.hints.count, len(tables.left_out), not_summaries).run()
    doubts = [each for each in tables.suspicions if each.strength < Strength.PROVEN]
    if doubts:
        raise _question_about(doubts, command)
    copies = {each.key for each in tables.suspicions}
    staying = _without(parts, [table for table in compared if table.key in copies])
    return staying, [_warning_of(each) for each in tables.suspicions]


def _without(parts: Sequence[FileContents], tables: Sequence[NamedTable]) -> list[FileContents]:
    """A sheet goes whole. An archive loses only those tables' rounds."""
    sheets = {table.name for table in tables if not table.archives}
    kept_ids = {table.edition.table.id for table in tables if table.archives}
    staying = []
    for part in parts:
        if part.origin.kind != TABLE:
            rest = without_tables(part, kept_ids)
            gone = len(part.rounds) - len(rest.rounds)
            staying.append(replace(rest, origin=replace(part.origin, rounds=part.origin.rounds - gone)))
        elif part.origin.name not in sheets:
            staying.append(part)
    return staying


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
