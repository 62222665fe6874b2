"""The tables that a report's files hold: in sheets of their own, or kept in archives and exports."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from montybox.languages.messages import in_english
from montybox.played.origins import TABLE, FileContents
from montybox.readers.copies.edition import Edition, editions_in
from montybox.readers.copies.latest import outdated_in
from montybox.readers.copies.named_table import NamedTable, as_kept, as_offered
from montybox.readers.tables.seen import SeenTable


def tables_in_sheets(parts: Sequence[FileContents], seen: Sequence[SeenTable]) -> Iterator[NamedTable]:
    read = {table.info.name: table for table in seen if not table.problem}
    tables_in_file = Counter(table.info.file for table in read.values())
    for part in parts:
        if part.origin.kind != TABLE:
            continue
        table = read[part.origin.name]
        info = table.info
        for edition in editions_in(part.rounds, part.records.tables, len(parts)):
            yield replace(
                as_offered(edition, part.origin),
                typed=table.played_rows(),
                key=info.key,
                file=info.file,
                tab=info.tab if tables_in_file[info.file] > 1 else "",
            )


def tables_in_archives(parts: Sequence[FileContents]) -> list[NamedTable]:
    """Each once, in its latest edition. Those of later archives are offered to the first, as by an import."""
    archives = [part for part in parts if part.origin.kind != TABLE]
    outdated = outdated_in(archives)
    tables: dict[str, NamedTable] = {}
    holders = defaultdict[str, set[str]](set)
    for archive in archives:
        name, is_the_first = in_english(archive.origin.name), not tables
        for key, edition in _by_key(archive, among=len(parts)):
            table_id = edition.table.id
            holders[table_id].add(name)
            if table_id not in tables and table_id not in outdated:
                file = None if is_the_first else PurePath(name, edition.table.name)
                tables[table_id] = replace(as_kept(edition), name=key, key=key, file=file)
    return [replace(table, archives=frozenset(holders[table_id])) for table_id, table in tables.items()]


def _by_key(archive: FileContents, among: int) -> Iterator[tuple[str, Edition]]:
    """Such as "old.sqlite/7B.csv". One that is kept under the same name again is "old.sqlite/7B.csv#2"."""
    times_seen = Counter[str]()
    for edition in editions_in(archive.rounds, archive.records.tables, among):
        key = f"{in_english(archive.origin.name)}/{edition.typed_name}"
        times_seen[key] += 1
        yield (key if times_seen[key] == 1 else f"{key}#{times_seen[key]}"), edition
