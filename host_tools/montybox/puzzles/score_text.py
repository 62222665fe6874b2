"""A simulation's score in words and in a table, for any puzzle."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from montybox.languages.messages import gettext
from montybox.languages.numbers import chance, percent, rounded_percent
from montybox.puzzles.score import SimulatedScore

MOST_PLACES = 9


class ScoreCells(NamedTuple):
    """A score's cells in a table, in the order of `score_headers`."""

    share: str
    interval: str
    exact: str


def score_headers() -> tuple[str, str, str]:
    return gettext("Share"), gettext("95% interval"), gettext("Exact")


def score_cells(score: SimulatedScore) -> ScoreCells:
    if score.rate is None or score.interval is None:
        return ScoreCells("-", "-", chance(score.exact))
    low, high = score.interval
    places = places_for(score)
    interval = gettext("{low} to {high}", low=percent(low, places), high=percent(high, places))
    return ScoreCells(percent(score.rate, places), interval, chance(score.exact))


def places_for(score: SimulatedScore) -> int:
    """Enough decimal places in a percentage that the ends of its interval differ by 3 in the last of them."""
    low, high = score.interval or (0, 1)
    for places in range(1, MOST_PLACES):
        if (high - low) * 100 >= 3 * 10**-places:
            return places
    return MOST_PLACES


def agreement(scores: Iterable[SimulatedScore]) -> str:
    scores = list(scores)
    if not any(score.played for score in scores):
        return gettext("Nothing was counted, so there is nothing to compare. Try more trials.")
    if all(score.covers_exact for score in scores):
        return gettext("The simulation agrees with the exact answer, within the 95% interval.")
    return gettext("The exact answer lies outside a 95% interval. Luck does that to about 1 interval in 20.")


def how_scaled(total: Fraction) -> str:
    return gettext(
        "The chances given add up to {total}, so they were scaled to make 100%.", total=_in_percent(total)
    )


def _in_percent(total: Fraction) -> str:
    """With enough places not to read as 100%."""
    places = next((places for places in range(MOST_PLACES) if round(100 * total, places) != 100), MOST_PLACES)
    return rounded_percent(total, places)
