"""The tables that a report's files hold: in sheets of their own, or kept in archives and exports."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from montybox.languages.messages import in_english
from montybox.played.origins import TABLE, FileContents
from montybox.readers.copies.edition import Edition, editions_in, in_order_of_keeping
from montybox.readers.copies.latest import EditionIndex
from montybox.readers.copies.likeness import SURE_SIGNS
from montybox.readers.copies.named_table import NamedTable, as_kept, as_offered
from montybox.readers.tables.seen import SeenTable


def tables_in_sheets(
    parts: Sequence[FileContents], seen: Sequence[SeenTable], kept: Sequence[NamedTable]
) -> Iterator[NamedTable]:
    archives_of = {table.edition: table.archives for table in kept}
    index = EditionIndex()
    for edition in archives_of:
        index.add(edition)
    read = {table.info.name: table for table in seen if not table.problem}
    tables_in_file = Counter(table.info.file for table in read.values())
    for part in parts:
        if part.origin.kind != TABLE:
            continue
        table = read[part.origin.name]
        info = table.info
        for edition in editions_in(part.rounds, part.records.tables, len(parts)):
            earlier = index.take(edition, *SURE_SIGNS)
            # Totals that have grown may have come to hold other tables.
            is_as_it_was = earlier and (not edition.rounds.has_totals or earlier.begins_with(edition))
            yield replace(
                as_offered(edition, part.origin),
                typed=table.played_rows(),
                key=info.key,
                file=info.file,
                tab=info.tab if tables_in_file[info.file] > 1 else "",
                archives=archives_of[earlier] if earlier and is_as_it_was else frozenset(),
            )


def tables_in_archives(parts: Sequence[FileContents]) -> list[NamedTable]:
    """Each once, however many of them hold it."""
    archives = [part for part in parts if part.origin.kind != TABLE]
    tables: dict[str, NamedTable] = {}
    holders = defaultdict[str, set[str]](set)
    for archive in archives:
        name = in_english(archive.origin.name)
        for key, edition in _by_key(archive, among=len(parts)):
            table_id = edition.table.id
            holders[table_id].add(name)
            if table_id not in tables:
                tables[table_id] = replace(as_kept(edition), name=key, key=key)
    return [replace(table, archives=frozenset(holders[table_id])) for table_id, table in tables.items()]


def _by_key(archive: FileContents, among: int) -> Iterator[tuple[str, Edition]]:
    """Such as "old.sqlite/7B.csv". One that is kept under the same name again is "old.sqlite/7B.csv#2"."""
    times_seen = Counter[str]()
    editions = editions_in(archive.rounds, archive.records.tables, among)
    for edition in in_order_of_keeping(editions, archive.records.tables):
        key = f"{in_english(archive.origin.name)}/{edition.typed_name}"
        times_seen[key] += 1
        yield (key if times_seen[key] == 1 else f"{key}#{times_seen[key]}"), edition
