"""Read whatever files a user names, and keep the rounds that pass the filters."""

from collections.abc import Sequence
from pathlib import Path

from montybox.archive.records import Records
from montybox.errors import Notice
from montybox.languages.messages import lazy_gettext
from montybox.played.filters import Filters
from montybox.played.gaps import gap_notices
from montybox.played.mysteries import with_mystery_numbers
from montybox.played.order import in_order_of_play
from montybox.played.origins import Reading
from montybox.played.polls import polls_of
from montybox.played.rounds import Rounds
from montybox.readers.copies.among_files import without_copies
from montybox.readers.copies.latest import each_table_once
from montybox.readers.files import read_files
from montybox.readers.merge import merge
from montybox.readers.missing import gaps_in
from montybox.readers.simulation import refuse_simulations
from montybox.readers.tables.reader import TableReader


def load(
    paths: Sequence[Path],
    filters: Filters | None = None,
    *,
    tables: TableReader | None = None,
    as_folder: bool = False,
    reveal: bool = False,
    to_keep: bool = False,
) -> Reading:
    """Each path is an archive, a log, an export, a table or a folder, whatever its name says.

    `tables` has the user's hints for reading tables. `read_files` explains `as_folder`.
    Rounds that are read `to_keep` may fill the archive's gaps, so theirs are not warned of.
    """
    tables = tables or TableReader()
    filters = filters or Filters()
    parts, about_files = read_files(paths, tables, as_folder)
    if to_keep:
        refuse_simulations(parts)
    parts, about_copies = without_copies(parts, tables, tables.command_for(paths))
    parts, about_editions = each_table_once(parts)
    merged, about_merging = merge(parts)
    warnings = about_copies + about_editions + about_files + about_merging
    if not to_keep:
        warnings += gap_notices(gaps_in(merged, parts))

    records = Records.joined([part.records for part in parts])
    everything = with_mystery_numbers(in_order_of_play(merged), records.mysteries)
    voted = {vote.lesson for vote in records.votes if not vote.removed_by}
    voters = {lesson.name for lesson in records.lessons if lesson.id in voted}
    chosen, about_filters = filters.knowing(records.box_names).apply(everything, reveal, voters)
    warnings += about_filters
    if not len(chosen) and filters:
        warnings.append(Notice(lazy_gettext("No round matches the filters.")))
    elif not len(chosen):
        warnings.append(Notice(lazy_gettext("There are no rounds yet.")))
    return Reading(
        rounds=in_order_of_play(chosen),  # Filtering may have changed a log's first date.
        origins=[part.origin for part in parts],
        repeats=sum(part.origin.rounds for part in parts) - len(merged),
        filters=filters,
        warnings=warnings,
        reveal=reveal,
        records=records,
        polls=polls_of(records, everything, chosen, filters),
        removed=Rounds.joined([part.removed for part in parts]),
        unfiltered=everything,
        voters=voters,
    )
