"""Stop an import if a table's rounds may be kept already in tables that are no edition of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from montybox.errors import MontyboxError
from montybox.languages.messages import Message, joined, lazy_gettext, listed
from montybox.readers.copies.edition import Edition
from montybox.readers.copies.likeness import overlap
from montybox.readers.copies.named_table import NamedTable, as_kept
from montybox.readers.copies.search import MOST_ORIGINALS_NAMED
from montybox.readers.copies.summing_up import MOST_TO_COMBINE, SumSearch


class RepeatsKeptRounds(MontyboxError):
    """Nothing can be replaced, so the user either leaves the table out or keeps both."""


def refuse_repeats(
    offered: Sequence[NamedTable], earlier: Mapping[Edition, Edition], kept: Sequence[Edition]
) -> None:
    """`kept` are the tables that will stay, the latest last. An offered one may replace an `earlier` one."""
    if not (offered and kept):
        return
    for table in offered:
        for other in kept:
            if overlap(table.edition, other):
                raise _refusal(_repeats_a_run(table.edition, other), table.edition in earlier)

    old = [as_kept(edition) for edition in kept]
    new = [replace(table, is_settled=table.edition in earlier) for table in offered]
    as_they_were = [replace(table, edition=earlier[table.edition]) for table in new if table.is_settled]
    known_parts = {part.edition for _, *parts in _sums(as_they_were, old) for part in parts}
    for summary, *parts in _sums(new, old):
        # What held for an earlier edition was decided then.
        if any(part.edition not in known_parts and part.edition not in earlier for part in parts):
            raise _refusal(_may_be_a_summary(summary, parts), summary.edition in earlier)


def _refusal(what: Message, is_a_later_edition: bool) -> MontyboxError:
    if is_a_later_edition:  # To keep both would keep its earlier edition too.
        return MontyboxError(what)
    return RepeatsKeptRounds(what, "If they are other plays, add --keep-both.")


def _repeats_a_run(offered: Edition, other: Edition) -> Message:
    return lazy_gettext(
        '"{name}" repeats a long run of rounds from "{other}", so they would count twice. Leave them out of '
        "one of the two.",
        name=offered.table.name,
        other=other.table.name,
    )


def _sums(new: list[NamedTable], old: list[NamedTable]) -> Iterator[list[NamedTable]]:
    """A summary and then its parts, where one is new and the other kept. Either may have come first."""
    yield from _search(new, [replace(table, is_settled=True) for table in old])
    for summary, *parts in _search(new, old):
        if summary.is_kept:
            parts = [part for part in parts if not _was_answered_for(summary, part.given_classes, old)]
        if parts:
            yield [summary, *parts]


def _was_answered_for(summary: NamedTable, classes: set[str], old: list[NamedTable]) -> bool:
    """If it is kept beside a table of these classes that it may sum up, the user said that it does not."""
    for other in old:
        if other.given_classes == classes and _import_of(other.edition) != _import_of(summary.edition):
            as_it_came = replace(other, file=PurePath(other.edition.table.name))
            if any(SumSearch([summary, as_it_came], is_a_workbook=False).sums()):
                return True
    return False


def _search(new: list[NamedTable], old: list[NamedTable]) -> Iterator[list[NamedTable]]:
    for some in _what_may_be_summed_up(new, old) if new else ():
        for table, parts, _ in SumSearch([*new, *some], is_a_workbook=False).sums():
            if on_the_other_side := [part for part in parts if part.is_kept != table.is_kept]:
                yield [table, *on_the_other_side]


def _what_may_be_summed_up(new: list[NamedTable], old: list[NamedTable]) -> Iterator[list[NamedTable]]:
    """The tables of the new ones' classes, or all, or those of one of the last few imports and since."""
    classes = {name for table in new for name in table.sure_classes}
    yield [table for table in old if table.sure_classes & classes]
    yield old
    imports = [_import_of(table.edition) for table in old]
    starts = [place for place in range(1, len(old)) if imports[place] != imports[place - 1]]
    for start in reversed(starts[-MOST_TO_COMBINE:]):
        yield old[start:]


def _import_of(edition: Edition) -> str:
    return edition.rounds.log_ids.at(0).lesson


def _may_be_a_summary(summary: NamedTable, parts: Sequence[NamedTable]) -> Message:
    may_be = lazy_gettext(
        '"{name}" may be a summary of {others}, so those rounds would count twice.',
        name=summary.edition.table.name,
        others=listed((f'"{part.edition.table.name}"' for part in parts), most=MOST_ORIGINALS_NAMED),
    )
    return joined(may_be, lazy_gettext("Do not add the new one, or first remove the kept one."))
