"""A group's rounds by class, by box and by time."""

from collections.abc import Iterator, Mapping

from montybox.archive.sources import IMPORTED, ONE_PLAYER_A_BOX
from montybox.languages.messages import gettext
from montybox.languages.numbers import number
from montybox.played.play import CHOICES
from montybox.puzzles.box_game import on_box
from montybox.reports import phrases
from montybox.reports.statistics.group import Group
from montybox.reports.statistics.periods import Stretch
from montybox.reports.statistics.rates import Tally
from montybox.views.blocks import Aside, Block, Range, RangeChart, Table, Tip

SHOWN_ROWS = 60
MOST_DAYS, MOST_MONTHS = 31, 2  # Past either, a row for each month is easier to read than one for each day.


def by_class(group: Group) -> Iterator[Block]:
    if len(group.labels) == 1:
        return
    tallies = {phrases.class_name(label): tally for label, tally in group.labels.items()}
    yield from _table(group, gettext("Class"), tallies)
    choice = group.main_choice
    ranges = []
    for name, tally in list(tallies.items())[-SHOWN_ROWS:]:
        share = tally.right(choice)
        if share.interval:
            low, high = share.interval
            ranges.append(Range(name, share.rate or 0, low, high, phrases.won(share)))
    if not ranges:
        return
    note = gettext("Each bar is a 95% interval: the more rounds, the shorter it is.")
    exact = None
    if group.exact:
        note += " " + gettext("The dotted line is the long run.")
        exact = float(group.exact[choice])
    yield RangeChart(str(on_box(group.mode).WORDS.share_right[choice]), ranges, exact, note)


def by_box(group: Group) -> Iterator[Block]:
    if len(group.boxes) > 1 and group.source not in ONE_PLAYER_A_BOX:
        tallies = {phrases.box_name(box, group.box_names): tally for box, tally in group.boxes.items()}
        yield from _table(group, gettext("Box"), tallies)


def by_time(group: Group) -> Iterator[Block]:
    periods = group.periods
    dated_months = [month for month in periods.months if month]
    if len(periods.days) > MOST_DAYS or len(dated_months) > MOST_MONTHS:
        yield from _by_month(group)
    elif len(periods.days) > 1:
        yield from _table(group, gettext("Day"), {_date(day): tally for day, tally in periods.days.items()})
    if periods.stretches:
        yield gettext(
            "The box did not know the date of these rounds. They are placed by the pulls before and after "
            "them."
        )
        tallies = {_when(stretch): stretch.tally for stretch in periods.stretches}
        yield from _table(group, gettext("Played"), tallies)


def _by_month(group: Group) -> Iterator[Block]:
    months = group.periods.months
    more_columns = {}
    if group.source != IMPORTED:
        more_columns[gettext("Visitors,\nabout")] = [month.visitors for month in months.values()]
    if any(month.placed for month in months.values()):
        more_columns[gettext("Placed\nby pulls")] = [month.placed for month in months.values()]
    tallies = {_date(name): month.tally for name, month in months.items()}
    yield from _table(group, gettext("Month"), tallies, more_columns)
    yield Tip("--json has every day.")


def _date(date: str) -> str:
    return date or gettext("(no date)")


def _when(stretch: Stretch) -> str:
    if not stretch.earliest:
        return gettext("by {day}", day=stretch.latest)
    if not stretch.latest:
        return gettext("from {day} on", day=stretch.earliest)
    return gettext("between {first} and {last}", first=stretch.earliest, last=stretch.latest)


def _table(
    group: Group,
    first_header: str,
    tallies: Mapping[str, Tally],
    more_columns: Mapping[str, list[int]] | None = None,
) -> Iterator[Block]:
    headers = [first_header, gettext("Rounds")]
    headers += [gettext("{choice} won", choice=phrases.choice_name(choice, group.mode)) for choice in CHOICES]
    rows = [
        [name, number(tally.rounds), phrases.won(tally.stick), phrases.won(tally.switch)]
        for name, tally in tallies.items()
    ]
    for header, counts in (more_columns or {}).items():
        headers.append(header)
        for row, count in zip(rows, counts, strict=True):
            row.append(number(count))
    yield Table(headers, rows[-SHOWN_ROWS:])
    if len(rows) > SHOWN_ROWS:
        yield Aside(gettext("These are the last {shown} of {count}.", shown=SHOWN_ROWS, count=len(rows)))
        yield Tip("--json has them all.")
