"""A sweep's arguments and values in words, for the text and the plot alike."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from montybox.languages import spoken
from montybox.languages.messages import gettext, lazy_gettext, listed, ngettext
from montybox.languages.numbers import fraction, number
from montybox.puzzles.inputs import whole_from
from montybox.puzzles.monty import CAN_VARY, HOST_RULES
from montybox.puzzles.monty.phrases import host_name
from montybox.puzzles.monty.question import DEFAULT_TRIALS
from montybox.puzzles.monty.sweeps.axis import CHANCES
from montybox.puzzles.monty.sweeps.result import SweepResult
from montybox.puzzles.score_text import how_scaled
from montybox_fw.games.hosts import CLASSIC

MOST_PLACES = 6
LONGEST_VALUE = 40
# On a chart, these need more words than their labels.
MEANINGS = {
    "bias": lazy_gettext("Bias: how often he opens the higher of two goat doors"),
    "offer_if_right": lazy_gettext("Chance of an offer after a right pick"),
    "offer_if_wrong": lazy_gettext("Chance of an offer after a wrong pick"),
}


def label_of(name: str) -> str:
    return str(CAN_VARY[name].label)


def meaning_of(name: str) -> str:
    return str(MEANINGS.get(name) or label_of(name))


def title_of(sweep: SweepResult) -> str:
    return gettext("Monty Hall, as we vary {names}", names=listed(map(quoted_label, sweep.varied)))


def plain_value(value: Any) -> int | float | bool | str:
    """For JSON and for a table: a number if it is one, and otherwise much as it could be typed."""
    if isinstance(value, int | str):
        return value
    if isinstance(value, Fraction | float):
        return float(value)
    if isinstance(value, Mapping):
        return ",".join(f"{plain_value(host)}:{weight}" for host, weight in value.items())
    if isinstance(value, Iterable):
        return ",".join(f"{each:.10g}" if isinstance(each, float) else str(each) for each in value)
    return str(getattr(value, "name", None) or getattr(value, "__name__", value))  # A host has one of these.


def value_text(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if isinstance(value, Fraction):
        is_a_short_decimal = 10**MOST_PLACES % value.denominator == 0
        return spoken().number(f"{float(value):g}") if is_a_short_decimal else fraction(value)
    if isinstance(value, int) and name != "seed":
        return number(value)
    text = str(plain_value(value))
    if name == "host" and text in HOST_RULES:
        return host_name(text)
    if name == "switch_to":
        return next((str(choice.title) for choice in CAN_VARY[name].choices if choice.value == text), text)
    if len(text) <= LONGEST_VALUE:
        return text
    half = LONGEST_VALUE // 2
    return f"{text[:half]}…{text[-half:]}"  # Plans often differ only at the end.


def setting(name: str, value: Any) -> str:
    return gettext("{label}: {value}", label=label_of(name), value=value_text(name, value))


def point_name(at: Mapping[str, Any]) -> str:
    return ", ".join(setting(name, value) for name, value in at.items())


def what_stays(sweep: SweepResult) -> list[str]:
    """Sentences about all that the points have in common."""
    games = [point.game for point in sweep.points]
    same: dict[str, Any] = {"host": CLASSIC, **sweep.fixed}
    for name in ("doors", "cars", *CHANCES):  # These are named even where they were left at their defaults.
        values = {getattr(game, name) for game in games} - {None}
        if len(values) == 1:
            same[name] = values.pop()
    named = [name for name in CAN_VARY if name in same and name not in ("trials", *sweep.varied)]
    sentences = [f"{setting(name, same[name])}." for name in named]
    sentences += map(how_scaled, dict.fromkeys(total for game in games for total in game.scaled_from))
    has_doors_to_spare = any(game.doors > 3 and not game.plans for game in games)
    if has_doors_to_spare and "open" not in (*sweep.fixed, *sweep.varied):
        if all(game.cars == 1 for game in games):
            sentences.append(gettext("The host opens all the other doors but one."))
        else:
            sentences.append(
                gettext("The host opens the other doors until only as many are shut as there are cars.")
            )
    return sentences


def how_much(sweep: SweepResult) -> list[str]:
    """Sentences about the rounds that were played."""
    sentences = []
    if "trials" not in sweep.varied:
        trials = whole_from("trials", sweep.fixed.get("trials", DEFAULT_TRIALS))
        sentences.append(ngettext("{count} round at each point.", "{count} rounds at each point.", trials))
    if any(point.repeats for point in sweep.points):
        sentences.append(gettext("The shares won are those of each point's first run."))
    if any(point.void_chance for point in sweep.points):
        sentences.append(gettext("Void rounds are left out."))
    if sweep.stopped_early:
        sentences.append(
            gettext(
                "Stopped early, after {rounds} rounds at {point}.",
                rounds=sweep.points[-1].all_rounds,
                point=_quoted(point_name(sweep.at[-1])),
            )
        )
    if "seed" not in sweep.varied:
        sentences.append(gettext("Seed {seed}.", seed=str(sweep.seed)))
    return sentences


def how_many_left_out(sweep: SweepResult, most_named: int) -> str:
    names = listed((_quoted(point_name(point.at)) for point in sweep.left_out), most_named)
    return gettext("Left out: {what}", what=names) + "."


def quoted_label(name: str) -> str:
    return _quoted(label_of(name))


def _quoted(label: str) -> str:
    return gettext("“{label}”", label=label)
