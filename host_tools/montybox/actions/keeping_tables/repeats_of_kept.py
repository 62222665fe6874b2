"""Stop an import if a table's rounds may be kept already in tables that are no edition of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from montybox.errors import MontyboxError
from montybox.languages.messages import Message, joined, lazy_gettext, listed
from montybox.readers.copies.edition import Edition
from montybox.readers.copies.named_table import NamedTable, as_kept
from montybox.readers.copies.search import MOST_ORIGINALS_NAMED
from montybox.readers.copies.summing_up import MOST_TO_COMBINE, Sum, SumSearch

IF_OTHER_PLAYS = "If they are other plays, add --other-plays."
IF_ALWAYS_OTHER_PLAYS = "To be asked no more about totals of that name, add --always-other-plays instead."
NAME_THE_CLASS = "Tables that --label gives different classes are asked about less often."


class RepeatsKeptRounds(MontyboxError):
    """Nothing can be replaced, so the user either leaves the table out or says that it holds other plays."""


class MayBeASummary(RepeatsKeptRounds):
    """The same totals may raise it with every later table, so the user can answer it for good."""


def new_sums(
    offered: Sequence[NamedTable],
    earlier: Mapping[Edition, Edition],
    kept: Sequence[Edition],
    answered_series: Collection[str],
) -> Iterator[Sum]:
    """`kept` are the tables that will stay, the latest last. An offered one may replace an `earlier` one.

    A sum that was there already with the earlier edition is not new, and has been asked about.
    """
    old = [as_kept(edition) for edition in kept]
    as_they_were = [
        replace(table, edition=earlier[table.edition]) for table in offered if table.edition in earlier
    ]

    def pairs_in(found: Sum) -> set[tuple[Edition, Edition]]:
        summary, *parts = (earlier.get(each.edition, each.edition) for each in (found.table, *found.parts))
        return {(summary, part) for part in parts}

    decided = {pair for found in _sums(as_they_were, old, answered_series) for pair in pairs_in(found)}
    return (found for found in _sums(offered, old, answered_series) if not pairs_in(found) <= decided)


def question_about_sum(found: Sum) -> MayBeASummary:
    advice = [IF_OTHER_PLAYS, IF_ALWAYS_OTHER_PLAYS]
    if not all(table.likely_classes for table in (found.table, *found.parts) if not table.is_kept):
        advice.append(NAME_THE_CLASS)
    choices = lazy_gettext("Do not add the new one, or first remove the kept one.")
    return MayBeASummary(joined(may_be_a_summary(found), choices), " ".join(advice))


def may_be_a_summary(found: Sum) -> Message:
    return lazy_gettext(
        '"{name}" may be a summary of {others}, so those rounds would count twice.',
        name=found.table.edition.table.name,
        others=listed((f'"{part.edition.table.name}"' for part in found.parts), most=MOST_ORIGINALS_NAMED),
    )


def question_about_overlap(offered: Edition, other: Edition) -> RepeatsKeptRounds:
    repeats_a_run = lazy_gettext(
        '"{name}" repeats a long run of rounds from "{other}", so they would count twice. Leave them out of '
        "one of the two.",
        name=offered.table.name,
        other=other.table.name,
    )
    return RepeatsKeptRounds(repeats_a_run, IF_OTHER_PLAYS)


def _sums(
    new: Sequence[NamedTable], old: list[NamedTable], answered_series: Collection[str]
) -> Iterator[Sum]:
    """Of a new table and kept ones, or of a kept table and new ones."""
    if not (new and old):
        return
    for some in _what_may_be_summed_up(new, old):
        for found in SumSearch([*new, *some], is_a_workbook=False, answered_series=answered_series).sums():
            if on_the_other_side := [part for part in found.parts if part.is_kept != found.table.is_kept]:
                yield found._replace(parts=on_the_other_side)


def _what_may_be_summed_up(new: Sequence[NamedTable], old: list[NamedTable]) -> Iterator[list[NamedTable]]:
    """The tables of the new ones' classes, or all, or those of one of the last few imports and since."""
    classes = {name for table in new for name in table.sure_classes}
    yield [table for table in old if table.sure_classes & classes]
    yield old
    imports = [table.edition.lesson for table in old]
    starts = [place for place in range(1, len(old)) if imports[place] != imports[place - 1]]
    for start in reversed(starts[-MOST_TO_COMBINE:]):
        yield old[start:]
