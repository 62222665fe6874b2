"""Leave out the tables that are proven to repeat others, and ask about those that may."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import comb
from pathlib import PurePath

from montybox.computer.paths import command_line, with_flags
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import Text, joined, lazy_gettext, listed
from montybox.plays.origins import FileContents
from montybox.readers.copies.likeness import SURE_SIGNS
from montybox.readers.copies.named_table import NamedTable, tables_in
from montybox.readers.copies.repeats import (
    MOST_COMPARED,
    copied_together,
    rows_shared_with,
    strength_as_a_copy,
)
from montybox.readers.copies.summing_up import sums_among
from montybox.readers.copies.suspicion import Strength, Suspicion
from montybox.readers.files import SHOWN_QUESTIONS
from montybox.readers.tables.reader import TableReader

MOST_ORIGINALS_NAMED = 3


class MayCountTwice(MontyboxError):
    """Only the user knows whether a table repeats others. Either guess could give a wrong count."""


def without_copies(
    parts: Sequence[FileContents], tables: TableReader, to_keep: bool
) -> tuple[list[FileContents], list[Notice]]:
    """It also notes every suspicion in `tables`, for a page to show."""
    if len(parts) < 2:
        return list(parts), []
    search = _Search(list(tables_in(parts, tables.seen)), tables.hints.count, len(tables.left_out))
    tables.suspicions = search.run()
    doubts = [each for each in tables.suspicions if each.strength < Strength.PROVEN]
    if any(to_keep or doubt.strength >= Strength.POSSIBLE for doubt in doubts):
        raise _question_about(doubts, tables.command)
    copies = {each.name for each in tables.suspicions if each.strength is Strength.PROVEN}
    staying = [part for part in parts if part.origin.name not in copies]
    return staying, [_warning_of(each) for each in tables.suspicions]


def _warning_of(suspicion: Suspicion) -> Notice:
    if suspicion.strength < Strength.PROVEN:
        return Notice(suspicion.as_a_doubt(), f"If so, add {command_line(['--leave-out', suspicion.key])}")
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


class _Search:
    """The tables whose keys are in `counted` are above suspicion."""

    def __init__(self, tables: list[NamedTable], counted: Collection[str], left_out: int) -> None:
        self._tables = sorted(tables, key=lambda table: table.rank_as_original)
        self._counted = counted
        # Those that the user has left out still count here, or an answer could bring new questions.
        self._pairs = comb(len(tables) + left_out, 2)
        self._namesakes = defaultdict[object, list[NamedTable]](list)
        for table in self._tables:
            self._namesakes[table.original_name].append(table)
        self._suspicions: dict[NamedTable, Suspicion] = {}

    def run(self) -> list[Suspicion]:
        """Sums are looked for before a table is taken for part of a longer one.

        So a tab that gathers the others is the one to go, and they stay, with their classes.
        """
        for copy, original, strength in copied_together(self._tables):
            self._suspect_a_copy(copy, original, strength)
        self._find_repeats(of_equal_size=True)
        workbooks = defaultdict[PurePath | None, list[NamedTable]](list)
        for table in self._tables:
            if table.tab:
                workbooks[table.file].append(table)
        for tabs in workbooks.values():
            self._find_sums(tabs, are_one_workbook=True)
        self._find_sums([table for table in self._tables if table.file], are_one_workbook=False)
        self._find_repeats(of_equal_size=False)
        return list(self._suspicions.values())

    def _find_repeats(self, of_equal_size: bool) -> None:
        """Compare each table with those that rank above it."""
        by_clue: defaultdict[object, list[NamedTable]] = defaultdict(list)
        for table in filter(self._would_stay, self._tables):
            # In a big folder, it is compared only with those that look most like it. Every table has the
            # last clue, which adds the longest ones.
            clues = [table.original_name, *table.edition.clues, "any table"]
            candidates = dict.fromkeys(other for clue in clues for other in by_clue[clue][:MOST_COMPARED])
            for original in candidates:
                is_of_equal_size = table.size == original.size
                if is_of_equal_size == of_equal_size and not _is_settled_later(table, original):
                    self._compare(table, original)
            if self._would_stay(table):
                for clue in clues:
                    by_clue[clue].append(table)

    def _compare(self, copy: NamedTable, original: NamedTable) -> None:
        strength = strength_as_a_copy(copy, original, self._pairs, self._namesakes[copy.original_name])
        if copy.file is None:  # A kept table is never left out, so the question is about the file.
            copy, original, strength = original, copy, min(strength, Strength.LIKELY)
        rows = rows_shared_with(copy, original)
        if rows and strength < Strength.PROVEN:
            self._suspect(copy, original.name, Strength.LIKELY, rows)
        else:
            self._suspect_a_copy(copy, original, strength)

    def _find_sums(self, tables: list[NamedTable], are_one_workbook: bool) -> None:
        for table, parts, strength in sums_among(list(filter(self._would_stay, tables)), are_one_workbook):
            short_names = [f'"{part.tab}"' if are_one_workbook else part.name for part in parts]
            names = listed(short_names, most=MOST_ORIGINALS_NAMED)
            if sum(part.size for part in parts) >= table.size / 2:
                self._suspect(table, names, strength)
            else:  # Most of its rounds are nowhere else.
                for part in parts:
                    self._suspect(part, table.name, strength)

    def _suspect_a_copy(self, copy: NamedTable, original: NamedTable, strength: Strength) -> None:
        if copy.is_of_another_class(original):
            strength = min(strength, Strength.NAMED_APART)
        self._suspect(copy, original.name, strength)

    def _suspect(self, table: NamedTable, original: Text, strength: Strength, rows: str = "") -> None:
        if table.key not in self._counted and strength > self._strength_against(table):
            self._suspicions[table] = Suspicion(table.key, table.name, original, strength, rows)

    def _strength_against(self, table: NamedTable) -> Strength:
        return self._suspicions[table].strength if table in self._suspicions else Strength.NONE

    def _would_stay(self, table: NamedTable) -> bool:
        """If the user took the best guess."""
        return self._strength_against(table) < Strength.LIKELY or bool(self._suspicions[table].rows)


def _is_settled_later(copy: NamedTable, original: NamedTable) -> bool:
    """`each_table_once` deals with two kept tables, and with a file that is plainly a kept table again."""
    if copy.file and original.file:
        return False
    if not copy.file and not original.file:
        return True
    kept, in_a_file = (original, copy) if copy.file else (copy, original)
    return any(test(kept.edition, in_a_file.edition) for test in SURE_SIGNS)
