"""Was that streak luck? The longest of each kind, beside its chance."""

from collections.abc import Iterator

from montybox.languages.messages import gettext, listed
from montybox.languages.numbers import number, percent
from montybox.played.play import CHOICES
from montybox.puzzles.box_game import on_box
from montybox.reports import phrases
from montybox.reports.statistics.group import Group
from montybox.reports.statistics.streaks import SAME_CAR
from montybox.views.blocks import Aside, Block, Table, Verdict

RARE_STREAK = 0.005


def streaks(group: Group) -> Iterator[Block]:
    names = _names(group.mode)
    found = {names[kind]: streak for kind, streak in group.streaks.items() if streak.length}
    if not found:
        return
    rare = [
        name for name, streak in found.items() if streak.chance is not None and streak.chance < RARE_STREAK
    ]
    if rare:
        yield Verdict(gettext("Luck seldom gives so long a streak: {streaks}.", streaks=listed(rare)))
    elif group.exact:
        yield Verdict(gettext("No streak here is longer than luck explains."))
    headers = (gettext("In a row"), gettext("Longest"), gettext("Out of"), gettext("Chance of one this long"))
    rows = [
        (name, number(streak.length), number(streak.among), _chance(streak.chance, group.mode))
        for name, streak in found.items()
    ]
    yield Table(headers, rows)
    yield Aside(gettext("With several kinds of streak to look at, it is usual for one to be somewhat rare."))


def _names(mode: str) -> dict[str, str]:
    names = {"wins": gettext("Wins"), "losses": gettext("Losses"), SAME_CAR: str(on_box(mode).WORDS.same_car)}
    for choice in CHOICES:
        names[f"{choice}_wins"] = gettext("Wins with {choice}", choice=phrases.choice_name(choice, mode))
        names[f"{choice}_losses"] = gettext("Losses with {choice}", choice=phrases.choice_name(choice, mode))
    return names


def _chance(chance: float | None, mode: str) -> str:
    if chance is None:
        return phrases.why_no_chance(mode)
    if chance < 1e-6:
        return gettext("under 1 in a million")
    if chance < 0.05:
        return gettext("1 in {times}", times=phrases.to_two_figures(1 / chance))
    return gettext("over 99%") if chance > 0.99 else percent(chance, 0)
