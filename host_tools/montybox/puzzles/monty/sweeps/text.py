"""A sweep in words and a table."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from montybox.errors import Notice
from montybox.languages.messages import gettext
from montybox.languages.numbers import number, percent
from montybox.puzzles.monty.spread import Repeats
from montybox.puzzles.monty.sweeps.phrases import (
    how_many_left_out,
    how_much,
    label_of,
    point_name,
    quoted_label,
    title_of,
    value_text,
    what_stays,
)
from montybox.puzzles.monty.sweeps.result import SweepResult
from montybox.puzzles.monty.sweeps.series import Series, series_of, worth_showing
from montybox.puzzles.score import SimulatedScore
from montybox.puzzles.score_text import agreement, places_for, score_cells
from montybox.views.blocks import Block, Table, Tip, Verdict, ends_of

MOST_POINTS_SHOWN = 121  # such as 11 by 11
MOST_NAMED = 5
HEADER_LETTERS = 13


def blocks(sweep: SweepResult, explain: bool) -> Iterator[Block]:
    series = worth_showing(series_of(sweep.points))
    yield _introduction(sweep)
    yield from _tables(sweep, series)
    if len(sweep.points) > MOST_POINTS_SHOWN:
        yield Tip("--csv FILE saves every point.")
    yield _verdict(sweep, series)
    if sweep.left_out:
        yield how_many_left_out(sweep, MOST_NAMED)
    if explain:
        yield Tip("--explain shows the working for one game. Leave out --sweep to see it.")


def page_blocks(sweep: SweepResult) -> Iterator[Block]:
    series = worth_showing(series_of(sweep.points))
    answer, *findings = _findings(sweep, series)
    # The last score is the one that the sweep is most likely about, such as a plan's.
    yield Verdict(_how_it_changes(sweep, series[-1]), heading=answer)
    yield _introduction(sweep)
    yield "\n".join([*findings, _agreement(sweep)])
    yield from (notice.what for notice in why_left_out(sweep))
    yield from _tables(sweep, series)


def why_left_out(sweep: SweepResult) -> list[Notice]:
    notices = [
        Notice(
            gettext("{point} is left out. {reason}", point=point_name(at), reason=error.worded(quoted_label))
        )
        for at, error in sweep.left_out[:MOST_NAMED]
    ]
    if len(sweep.left_out) > MOST_NAMED:
        more = gettext("In all, {count} points are left out.", count=len(sweep.left_out))
        notices.append(Notice(more, "--json gives each, with its reason."))
    return notices


def _introduction(sweep: SweepResult) -> str:
    return "\n".join([f"{title_of(sweep)}.", " ".join(what_stays(sweep)), " ".join(how_much(sweep))])


def _verdict(sweep: SweepResult, series: Sequence[Series]) -> Verdict:
    return Verdict("\n".join([*_findings(sweep, series), _agreement(sweep)]))


def _tables(sweep: SweepResult, series: Sequence[Series]) -> Iterator[Table]:
    """A row for each point. More than two scores would be too wide for one table."""
    varied = {
        _header(label_of(name)): [value_text(name, at[name]) for at in sweep.at] for name in sweep.varied
    }
    for first in range(0, len(series), 2):
        columns = {}
        if first == 0 and any(point.void_chance for point in sweep.points):
            columns[gettext("Rounds\nscored")] = [number(point.stick.played) for point in sweep.points]
        for each in series[first : first + 2]:
            won, exact = zip(*map(_cells, each.scores), strict=True)
            columns[gettext("{name}:\nwon", name=_header(each.name))] = list(won)
            columns[gettext("{name}:\nexact", name=_header(each.name))] = list(exact)
        if first == 0 and any(point.repeats and not point.plans for point in sweep.points):
            columns[gettext("Runs with\nswitching\nahead")] = [
                _ahead(point.repeats) for point in sweep.points
            ]
        rows = list(zip(*varied.values(), *columns.values(), strict=True))
        shown = rows if len(rows) <= MOST_POINTS_SHOWN else ends_of(rows)
        yield Table([*varied, *columns], shown, text_columns=len(varied))


def _header(name: str) -> str:
    return fill(name, HEADER_LETTERS, break_long_words=False)


def _ahead(runs: Repeats | None) -> str:
    return gettext("{hits} of {total}", hits=runs.switch_ahead, total=runs.runs) if runs else "-"


def _cells(score: SimulatedScore | None) -> list[str]:
    if score is None:
        return ["-", "-"]
    return [score_cells(score).share, percent(score.exact, places_for(score))]


def _findings(sweep: SweepResult, series: Sequence[Series]) -> Iterator[str]:
    """By the exact chances."""
    leads = [point.switch.exact - point.stick.exact for point in sweep.points]
    if min(leads) > 0:
        yield gettext("Switching is better than sticking at every point.")
    elif max(leads) < 0:
        yield gettext("Sticking is better than switching at every point.")
    elif not any(leads):
        yield gettext("Switching makes no difference.")
    else:
        yield gettext(
            "Switching is better in {switch} of these {total} games, and sticking in {stick}.",
            switch=sum(lead > 0 for lead in leads),
            stick=sum(lead < 0 for lead in leads),
            total=len(leads),
        )
    for each in series[1:]:
        yield _how_it_changes(sweep, each)
    has_a_favourite = any(point.game.bias is not None or point.game.host == "lazy" for point in sweep.points)
    if has_a_favourite and all(point.game.pick is None and point.game.open == 1 for point in sweep.points):
        yield gettext(
            "A host's favourite door matters only once you see which one he opened. To see that, set "
            "{pick} to 1.",
            pick=quoted_label("pick"),
        )


def _how_it_changes(sweep: SweepResult, series: Series) -> str:
    exact = {place: score.exact for place, score in enumerate(series.scores) if score}
    worst, best = min(exact, key=exact.__getitem__), max(exact, key=exact.__getitem__)
    if exact[worst] == exact[best]:
        return gettext("“{name}” wins {share} at every point.", name=series.name, share=percent(exact[best]))
    return gettext(
        "“{name}” wins from {low} ({worst}) to {high} ({best}).",
        name=series.name,
        low=percent(exact[worst]),
        worst=point_name(sweep.at[worst]),
        high=percent(exact[best]),
        best=point_name(sweep.at[best]),
    )


def _agreement(sweep: SweepResult) -> str:
    """Of switching alone. The other scores are of the same rounds, so they would miss when it does."""
    scores = [point.switch for point in sweep.points if point.switch.played]
    if not scores:
        return agreement(scores)
    return gettext(
        "For switching, the simulation agrees with the exact answer at {hits} of {total} points. By luck, "
        "about 1 point in 20 strays further.",
        hits=sum(score.covers_exact for score in scores),
        total=len(scores),
    )
