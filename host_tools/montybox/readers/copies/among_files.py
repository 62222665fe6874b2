"""Leave out the tables that are proven to repeat others, and ask about those that may."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from montybox.computer.paths import command_line, with_flags
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import Text, in_english, joined, lazy_gettext
from montybox.played.coded import Bools
from montybox.played.origins import TABLE, FileContents
from montybox.played.ranges import is_in_any
from montybox.played.rounds import Rounds
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.of_a_report import tables_in_sheets
from montybox.readers.copies.search import Search
from montybox.readers.copies.suspicion import Strength, Suspicion
from montybox.readers.errors import SHOWN_QUESTIONS
from montybox.readers.tables.reader import TableReader


class MayCountTwice(MontyboxError):
    """Only the user knows whether a table repeats others. Either guess could give a wrong count."""


def without_copies(
    parts: Sequence[FileContents], tables: TableReader, command: Sequence[str]
) -> tuple[list[FileContents], list[Notice]]:
    """It also notes every suspicion in `tables`, for a page to show."""
    parts = [part if part.origin.kind == TABLE else _cut_as_asked(part, tables) for part in parts]
    if len(parts) < 2:
        return parts, []
    compared = list(_kept_tables_as_cut(tables))
    answered = _answered_series(parts, compared)
    compared += tables_in_sheets(parts, tables.seen, compared)
    tables.suspicions = Search(compared, tables.hints.count, len(tables.left_out), answered).run()
    doubts = [each for each in tables.suspicions if each.strength < Strength.PROVEN]
    if doubts:
        raise _question_about(doubts, command)
    # These are all sheets, since the search never takes a table in an archive for a proven copy.
    copies = {each.name for each in tables.suspicions}
    staying = [part for part in parts if part.origin.name not in copies]
    return staying, [_warning_of(each) for each in tables.suspicions]


def _answered_series(parts: Sequence[FileContents], kept: Sequence[NamedTable]) -> set[str]:
    """Whoever called some totals no summary spoke of their own tables, so it holds only if all are theirs."""
    return {
        each.series
        for part in parts
        for each in part.records.not_summaries
        if all(in_english(part.origin.name) in table.archives for table in kept)
    }


def _cut_as_asked(archive: FileContents, tables: TableReader) -> FileContents:
    """Without the tables that the user left out, and the rows skipped. A sheet loses those as it is read."""
    rounds = archive.rounds
    left_out = {table.edition.table.id for table in tables.in_archives if table.key in tables.left_out}
    goes = rounds.log_ids.where(lambda ids: ids.box in left_out)
    for table in tables.in_archives:
        if skip := tables.rows_to_skip_in(table):
            goes |= _are_from(rounds, table) & is_in_any(rounds.numbers["seq"], skip)
    if not goes.any():
        return archive
    origin = replace(archive.origin, rounds=archive.origin.rounds - int(goes.sum()))
    return replace(archive, rounds=rounds.take(~goes), origin=origin)


def _are_from(rounds: Rounds, table: NamedTable) -> Bools:
    return rounds.log_ids.where(lambda ids: ids.box == table.edition.table.id)


def _kept_tables_as_cut(tables: TableReader) -> Iterator[NamedTable]:
    """What `_cut_as_asked` leaves of the archives' tables."""
    for table in tables.in_archives:
        if skip := tables.rows_to_skip_in(table):
            rounds = table.edition.rounds
            rest = rounds.take(~is_in_any(rounds.numbers["seq"], skip))
            table = replace(table, edition=replace(table.edition, rounds=rest), is_cut=True)
        if table.size and table.key not in tables.left_out:
            yield table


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
