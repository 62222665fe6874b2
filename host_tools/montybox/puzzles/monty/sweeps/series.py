"""The scores that are followed from point to point, such as that of switching."""

from collections.abc import Sequence
from typing import NamedTuple

from montybox.languages.messages import gettext
from montybox.puzzles.monty import MIXED
from montybox.puzzles.monty.phrases import plan_key, plan_name, score_name
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.spread import Spread
from montybox.puzzles.score import SimulatedScore
from montybox_fw.games.rules import STICK, SWITCH

AFTER_A_DOOR = "switch_after_door_"
MOST_OPENED_DOORS = 3


class Series(NamedTuple):
    key: str  # which begins the names of its columns
    name: str
    scores: list[SimulatedScore | None]  # one for each point, or None where it has no such score


def series_of(points: Sequence[MontyResult]) -> list[Series]:
    """Sticking and switching come first."""
    by_door = all(len(point.game.scored_doors) <= MOST_OPENED_DOORS for point in points)
    found: dict[str, Series] = {}
    for place, point in enumerate(points):
        for key, name, score in _scores_of(point, by_door):
            if key not in found:
                found[key] = Series(key, name, [None] * len(points))
            found[key].scores[place] = score
    # The first point may lack door 1, which should still come before door 2.
    doors_last = sorted(found, key=lambda key: key if key.startswith(AFTER_A_DOOR) else "")
    return [found[key] for key in doors_last]


def worth_showing(series: Sequence[Series]) -> list[Series]:
    """Which door he opened matters only with some hosts. With the others, such a series repeats switching."""
    stick, switch, *others = series
    return [stick, switch, *(each for each in others if each.key == MIXED or _differs(each, switch))]


def spread_of(point: MontyResult, key: str) -> Spread | None:
    """Of the series with this key, if the point has several runs."""
    if not point.repeats:
        return None
    of_plans = {_key_of(plan, point): spread for plan, spread in point.repeats.plans.items()}
    return (point.repeats.by_score | of_plans).get(key)


def _key_of(plan: str, point: MontyResult) -> str:
    return "plan" if len(point.plans) == 1 else plan_key(plan)


def _differs(one: Series, other: Series) -> bool:
    pairs = zip(one.scores, other.scores, strict=True)
    return any(mine.exact != theirs.exact for mine, theirs in pairs if mine and theirs)


def _scores_of(point: MontyResult, by_door: bool) -> list[tuple[str, str, SimulatedScore]]:
    scores: list[tuple[str, str, SimulatedScore]] = [
        (key, score_name(key), score) for key, score in point.by_score.items()
    ]
    if by_door:
        for door, after in point.by_opened.items():
            name = gettext("Switch, after he opened door {door}", door=door)
            scores.append((f"{AFTER_A_DOOR}{door}", name, after.switch))
    for plan, score in point.plans.items():
        key = _key_of(plan, point)
        if key not in (STICK, SWITCH):
            scores.append((key, gettext("The plan") if key == "plan" else plan_name(plan), score))
    return scores
