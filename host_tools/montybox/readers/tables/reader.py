"""Takes each table of a report through the three steps, and remembers what came of it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from montybox.archive.kept_tables import KeptTable
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import Text, joined, lazy_gettext
from montybox.played.origins import FileContents
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.suspicion import Suspicion
from montybox.readers.errors import NoPlays, Unclear
from montybox.readers.grid import Row, Sheet
from montybox.readers.tables.columns.one_row import sample_results
from montybox.readers.tables.columns.proposal import best_of, proposals_for
from montybox.readers.tables.explain.assumptions import assumptions
from montybox.readers.tables.explain.command import advice_about
from montybox.readers.tables.explain.questions import in_doubt, question_about
from montybox.readers.tables.explain.quoting import its_headers, quoted
from montybox.readers.tables.hints import EVERY_TABLE, Hints, TableHints, columns_called
from montybox.readers.tables.info import TableInfo
from montybox.readers.tables.roles import Role
from montybox.readers.tables.rows.numbering import with_numbering
from montybox.readers.tables.rows.second_table import has_a_table_above, has_a_table_below, second_table_at
from montybox.readers.tables.rows.to_rounds import read_table
from montybox.readers.tables.seen import SeenTable

KINDS_OF_RESULT = 4  # stick or switch, won or lost


class TableReader:
    """`command` is what the user typed, if anything.

    What the user says about one table also serves others with the same headers. So does whatever was said
    about the `kept` tables of an archive.
    """

    def __init__(
        self, hints: Hints | None = None, command: Sequence[str] = (), kept: Sequence[KeptTable] = ()
    ) -> None:
        self.hints = hints or Hints()
        self._command = command
        self.seen: list[SeenTable] = []
        self.in_archives: list[NamedTable] = []  # that are among the files
        self.left_out: dict[str, Text] = {}  # the name for each key that the user left out
        self.suspicions: list[Suspicion] = []
        self._hints_by_form: dict[str, TableHints] = {}
        self._kept_hints_by_form = {table.form: table.hints for table in kept if table.hints}

    def read(self, info: TableInfo, sheet: Sheet) -> tuple[FileContents, SeenTable]:
        table = self._find_columns(info, sheet)
        self.seen.append(table)
        try:
            if not table.proposal.is_settled:
                raise self._question(table, sheet)
            return self._read_rows(table, sheet), table
        except MontyboxError as error:
            table.problem = error
            raise

    def leaves_out(self, info: TableInfo) -> bool:
        """Ask this of each file and each tab before it is read."""
        if info.key not in self.hints.leave_out:
            return False
        self.left_out[info.key] = info.name
        return True

    def note_tables_in_archives(self, tables: list[NamedTable]) -> None:
        """The user may name these too."""
        self.in_archives = tables
        self.left_out |= {table.key: table.name for table in tables if table.key in self.hints.leave_out}

    def rows_to_skip_in(self, kept: NamedTable) -> list[range]:
        """Only a skip that names it. One for every table is meant for the sheets."""
        return self.hints.by_table.get(kept.key, TableHints()).skip

    def check_hints(self) -> None:
        """Call it once all are read. Each table and each column that the user named must have been found."""
        keys = [table.info.key for table in self.seen] + [table.key for table in self.in_archives]
        keys += [key for key in self.left_out if key not in keys]
        for key in (*self.hints.by_table, *self.hints.leave_out, *self.hints.count):
            if key != EVERY_TABLE and key not in keys:
                raise InputError(
                    lazy_gettext(
                        'No table is called "{key}". The tables are {known}.', key=key, known=quoted(keys)
                    )
                )
        for key, hints in self.hints.by_table.items():
            if tables := [table for table in self.seen if key in (EVERY_TABLE, table.info.key)]:
                _check_columns_exist(hints, tables)

    def command_for(self, paths: Sequence[Path]) -> Sequence[str]:
        """What was typed, or else what would do the same in a terminal."""
        return self._command or ["montybox", "report", *map(str, paths)]

    def advice(self, paths: Sequence[Path]) -> str:
        """For a terminal: one command that confirms the best guess for each unclear table."""
        return advice_about(self.seen, self.command_for(paths))

    def _find_columns(self, info: TableInfo, sheet: Sheet) -> SeenTable:
        # The first look finds the headers, and so any table whose hints this one can borrow.
        table = _look_at(info, sheet.head, self.hints.for_table(info.key))
        own = self.hints.by_table.get(info.key)
        if own and (own.columns or own.words):
            self._hints_by_form.setdefault(table.form, own)
        hints = self.hints.for_table(info.key, self._hints_to_borrow(table))
        if hints != table.hints:
            table = _look_at(info, sheet.head, hints)
        # A sorted sheet may have only one choice, or only wins, at its top.
        if len(sample_results(table.proposal.layout)) < KINDS_OF_RESULT:
            lower_rows = sheet.spread()
            if lower_rows:
                table = _look_at(info, sheet.head + lower_rows, hints)
        return table

    def _hints_to_borrow(self, table: SeenTable) -> TableHints | None:
        """An archive's are the last resort."""
        borrowed = self._hints_by_form.get(table.form)
        is_explained = table.proposal.is_settled or table.hints.columns or (borrowed and borrowed.columns)
        if not is_explained and table.form in self._kept_hints_by_form:
            return TableHints.from_json(self._kept_hints_by_form[table.form])
        return borrowed

    def _read_rows(self, table: SeenTable, sheet: Sheet) -> FileContents:
        info, layout = table.info, table.proposal.layout
        # Someone who has named columns or rows knows which of a sheet's tables they want.
        user_has_chosen = layout.has_users_columns or bool(table.hints.skip)
        warnings = []
        if has_a_table_above(layout, sheet.head):
            refusal = second_table_at(layout.sample.header_row + 1, info.name)
            if not user_has_chosen:
                raise refusal
            warnings.append(refusal.notice)
        layout = with_numbering(info.name, layout)
        if self.hints.label:
            info = info._replace(label=self.hints.label)
            layout = replace(layout, tags=tuple(tag for tag in layout.tags if tag.role != Role.LABEL))
        contents, table.contradictions = read_table(info, sheet, layout, table.hints, self.hints.dates)
        last_row = int(contents.rounds.numbers["seq"].max())
        if not user_has_chosen and has_a_table_below(layout, sheet.head[last_row:]):
            raise second_table_at(last_row + 1, info.name)
        contents.warnings += warnings
        contents.origin.notes.extend(assumptions(layout, _unused_headers(table)))
        return contents

    def _question(self, table: SeenTable, sheet: Sheet) -> MontyboxError:
        """The rows are first read by the best guess, so that the user is not asked twice, or in vain."""
        question = question_about(table.info.name, table.proposal)
        if not isinstance(question, Unclear):
            return question
        try:
            self._read_rows(table, sheet)
        except Unclear as doubt:
            return Unclear(joined(question.notice.what, doubt.notice.what), skip=doubt.skip)
        except MontyboxError as refusal:
            # With other columns it might be read after all.
            return question if in_doubt(table.proposal) else refusal
        return question


def _look_at(info: TableInfo, rows: list[Row], hints: TableHints) -> SeenTable:
    proposals = proposals_for(rows, hints, info.key)
    if proposals:
        return SeenTable(info, best_of(proposals), hints)
    if any(any(row) for row in rows):
        raise NoPlays(lazy_gettext("{name} starts with too many empty rows.", name=info.name))
    raise NoPlays(lazy_gettext("{name} is empty.", name=info.name))


def _unused_headers(table: SeenTable) -> list[str]:
    headers = table.proposal.layout.sample.headers
    given = table.hints.roles_under(headers)
    ignored = [headers[index] for index, role in given.items() if role == Role.IGNORE]
    return ignored + [column.header for column in table.proposal.spare]


def _check_columns_exist(hints: TableHints, tables: list[SeenTable]) -> None:
    samples = [table.proposal.layout.sample for table in tables]
    absent = [
        name for name in hints.columns if not any(columns_called(name, each.headers) for each in samples)
    ]
    if absent:
        longest = max(tables, key=lambda table: len(table.proposal.layout.sample.rows))
        raise InputError(
            lazy_gettext(
                "{name} has no column {names}. {headers}",
                name=longest.info.name,
                names=quoted(absent),
                headers=its_headers(longest.proposal.layout.sample),
            )
        )
