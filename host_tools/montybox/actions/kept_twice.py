"""Stop an import if a table's rounds may be kept already in tables that are no edition of it."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from montybox.errors import MontyboxError
from montybox.languages.messages import Message, joined, lazy_gettext, listed
from montybox.readers.copies.edition import Edition
from montybox.readers.copies.likeness import overlap
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.summing_up import MOST_TO_COMBINE, SumSearch


class MayBeKeptTwice(MontyboxError):
    """Nothing can be replaced, so the user either leaves the table out or keeps both."""

    def __init__(self, what: Message) -> None:
        super().__init__(what, "If they are other plays, add --keep-both.")


def refuse_overlap(offered: Edition, kept: Sequence[Edition]) -> None:
    for other in kept:
        if overlap(offered, other):
            raise MayBeKeptTwice(
                lazy_gettext(
                    '"{name}" repeats a long run of rounds from "{other}", so they would count twice. Leave '
                    "them out of one of the two.",
                    name=offered.table.name,
                    other=other.table.name,
                )
            )


def refuse_sums(offered: Sequence[Edition], kept: Sequence[Edition]) -> None:
    """A summary may come after its classes, or before them. The latest of the `kept` tables is last."""
    if not offered:
        return
    new = [_named(edition, PurePath(edition.table.name)) for edition in offered]
    for old in _latest_runs([_named(edition, file=None) for edition in kept]):
        for table, parts, _ in SumSearch([*new, *old], is_a_workbook=False).sums():
            # The offered tables have been compared with each other already.
            on_the_other_side = [part for part in parts if part.is_kept != table.is_kept]
            if on_the_other_side:
                may_be = lazy_gettext(
                    '"{name}" may be a summary of {others}, so those rounds would count twice.',
                    name=table.name,
                    others=listed(f'"{part.edition.table.name}"' for part in on_the_other_side),
                )
                raise MayBeKeptTwice(joined(may_be, lazy_gettext("Keep only one or the other.")))


def _named(edition: Edition, file: PurePath | None) -> NamedTable:
    return NamedTable(edition, typed=[], name=edition.table.name, file=file, tab=edition.tab)


def _latest_runs(kept: list[NamedTable]) -> Iterator[list[NamedTable]]:
    """A summary is most likely of the last import, or of the last few. It may be of everything."""
    imports = [table.edition.rounds.log_ids.at(0).lesson for table in kept]
    starts = [place for place in range(1, len(kept)) if imports[place] != imports[place - 1]]
    few_enough_to_combine = max(0, len(kept) - MOST_TO_COMBINE)
    for start in sorted({0, few_enough_to_combine, *starts[-MOST_TO_COMBINE:]}, reverse=True):
        yield kept[start:]
