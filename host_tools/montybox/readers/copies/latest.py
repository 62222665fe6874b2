"""Find a table's other editions, and keep only the latest."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from montybox.errors import Notice
from montybox.languages.messages import lazy_gettext
from montybox.played.origins import TABLE, FileContents
from montybox.readers.copies.edition import Edition, editions_in
from montybox.readers.copies.likeness import SURE_SIGNS


class EditionIndex:
    """Finds a table's other editions without comparing it with every table."""

    def __init__(self) -> None:
        self._by_clue: defaultdict[object, list[Edition]] = defaultdict(list)

    def add(self, edition: Edition) -> None:
        for clue in edition.clues:
            self._by_clue[clue].append(edition)

    def left(self) -> list[Edition]:
        """Those that have not been taken."""
        return list(dict.fromkeys(chain.from_iterable(self._by_clue.values())))

    def take(self, new: Edition, *tests: Callable[[Edition, Edition], bool]) -> Edition | None:
        """Find an edition that passes one of the tests, trying them in order, and the last added first.

        It leaves the index, so that two different files cannot both be taken for it.
        """
        candidates = dict.fromkeys(old for clue in new.clues for old in reversed(self._by_clue[clue]))
        for test in tests:
            for old in candidates:
                if test(old, new):
                    self._remove(old)
                    return old
        return None

    def _remove(self, edition: Edition) -> None:
        for clue in edition.clues:
            self._by_clue[clue].remove(edition)


def each_table_once(parts: Sequence[FileContents]) -> tuple[list[FileContents], list[Notice]]:
    """Of a kept table that is also in a file or another archive, only the latest edition stays."""
    outdated = _outdated_in(parts)
    remaining = [_without(part, outdated) for part in parts]
    warnings = []
    for part in remaining:
        if part.origin.kind == TABLE and not len(part.rounds):
            left_out = lazy_gettext(
                "{name} was left out: another file holds the same table, or a later version.",
                name=part.origin.name,
            )
            warnings.append(Notice(left_out))
    return remaining, warnings


def with_latest_kept_editions(parts: Sequence[FileContents]) -> list[FileContents]:
    """Among archives alone. It must be done before a user's cuts make a table unlike its earlier edition."""
    outdated = _outdated_in([part for part in parts if part.origin.kind != TABLE])
    return [part if part.origin.kind == TABLE else _without(part, outdated) for part in parts]


def _outdated_in(parts: Sequence[FileContents]) -> set[str]:
    """The ids of the tables that are known to have been replaced, and of those that comparing shows to be."""
    outdated = {table.replaces for part in parts for table in part.records.tables}
    if len(parts) < 2:
        return outdated
    kept = EditionIndex()
    # Archives and exports go first, and fill the index. Tables' own files are only looked up in it, since
    # among_files.py has already compared those with each other.
    for part in sorted(parts, key=lambda part: part.origin.kind == TABLE):
        latest = []
        for edition in editions_in(part.rounds, part.records.tables, among=len(parts)):
            if edition.table.id in outdated:
                continue
            other = kept.take(edition, *SURE_SIGNS)
            if other is None or other.table.id == edition.table.id:
                latest.append(edition)
            elif other.begins_with(edition):
                latest.append(other)
                outdated.add(edition.table.id)
            else:
                latest.append(edition)
                outdated.add(other.table.id)
        if part.origin.kind != TABLE:
            for edition in latest:
                kept.add(edition)
    return outdated


def _without(part: FileContents, table_ids: set[str]) -> FileContents:
    log_ids = part.rounds.log_ids
    if not any(ids.is_table and ids.box in table_ids for ids in log_ids.values):
        return part
    return replace(part, rounds=part.rounds.take(log_ids.where(lambda ids: ids.box not in table_ids)))
