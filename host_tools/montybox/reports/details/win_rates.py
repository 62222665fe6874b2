"""How often each choice won: a table, and a chart of the share won so far."""

from collections.abc import Iterator

from montybox.languages.messages import gettext
from montybox.languages.numbers import chance, number, percent
from montybox.puzzles.box_game import on_box
from montybox.puzzles.confidence import fair_band, log_spaced
from montybox.reports import phrases
from montybox.reports.statistics.group import Group
from montybox.views.blocks import LINEAR_ROUNDS, Aside, BandPoint, Block, Line, LineChart, Table

BAND_POINTS = 60


def win_rates(group: Group) -> Iterator[Block]:
    if group.tally.rounds == group.tally.void:
        return
    yield _table(group)
    yield Aside(on_box(group.mode).WORDS.pooling)
    if group.running:
        yield _chart(group)


def _table(group: Group) -> Table:
    headers = (
        gettext("Choice"),
        gettext("Played"),
        gettext("Won"),
        gettext("Win rate"),
        gettext("95% interval"),
        gettext("Long run"),
    )
    rows = [
        (
            phrases.choice_name(choice, group.mode),
            number(share.total),
            number(share.hits),
            phrases.rate(share),
            phrases.interval(share),
            _long_run(group, choice),
        )
        for choice, share in group.tally.by_choice.items()
    ]
    return Table(headers, rows)


def _long_run(group: Group, choice: str) -> str:
    if not group.exact:
        return phrases.why_no_chance(group.mode)
    rate = group.exact[choice]
    return percent(rate) if rate in (0, 1) else chance(rate)


def _chart(group: Group) -> LineChart:
    logarithmic = max(group.stick.total, group.switch.total) > LINEAR_ROUNDS
    if logarithmic:
        x_label = gettext("Rounds with that choice (logarithmic scale)")
    else:
        x_label = gettext("Rounds with that choice")
    about_the_bands = gettext(
        "Dotted lines show the long run. 95% of fair games never leave the shaded bands."
    )
    return LineChart(
        gettext("Chart of the share won so far with each choice. The table above gives the final values."),
        x_label=x_label,
        y_label=gettext("Share won so far"),
        lines=[_line(group, choice, look) for look, choice in enumerate(group.running)],
        logarithmic=logarithmic,
        note=about_the_bands if group.exact else "",
    )


def _line(group: Group, choice: str, look: int) -> Line:
    share = group.tally.by_choice[choice]
    name = gettext(
        "{choice}: won {won}", choice=phrases.choice_name(choice, group.mode), won=phrases.won(share)
    )
    played, wins = group.running[choice]
    points = list(zip(played.tolist(), (wins / played).tolist(), strict=True))
    if not group.exact:
        return Line(name, look, points)
    exact = float(group.exact[choice])
    return Line(name, look, points, exact, _band(exact, share.total))


def _band(exact: float, rounds: int) -> list[BandPoint]:
    counts = log_spaced(rounds, BAND_POINTS)
    low, high = fair_band(exact, counts)
    return list(zip(counts.tolist(), low.tolist(), high.tolist(), strict=True))
