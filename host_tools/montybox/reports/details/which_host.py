"""Which host fits these plays? For a mystery, it also shows how each round changed the chances."""

from collections.abc import Iterator

import numpy as np

from montybox.archive.sources import IMPORTED
from montybox.languages.messages import from_firmware, gettext, listed
from montybox.languages.numbers import percent, rounded_percent, so_many_rounds
from montybox.reports import phrases
from montybox.reports.statistics.audit.check import LEGAL
from montybox.reports.statistics.group import Group
from montybox.reports.statistics.posterior import Posterior
from montybox.views.blocks import LINEAR_ROUNDS, Aside, Block, Line, LineChart, Table, Tip, Verdict
from montybox_fw.games import hosts, is_known
from montybox_fw.games.mystery import MYSTERY

CONVINCED = 0.95
IN_THE_RUNNING = 0.01
SHOWN_STEPS = (0, 1, 2, 3, 5, 10, 20, 50)


def which_host(group: Group) -> Iterator[Block]:
    posterior = group.posterior
    if not is_known(group.mode):  # Bayes' rule would crown one of those who are known, however unlike him.
        yield gettext("This host is none of those that this computer knows, so they are not compared.")
    if not posterior:
        return
    if group.source == IMPORTED and not group.audit[LEGAL].rounds:
        return  # With no doors recorded, only the win rate tells hosts apart, and that is reported already.
    ranked = sorted(posterior.hosts, key=lambda host: posterior.final[host], reverse=True)
    yield Verdict(_answer(posterior, ranked))
    if group.host == MYSTERY and group.source != IMPORTED:
        yield Tip("Add --reveal to see the truth.")
    rows = [
        (phrases.host_title(host), str(from_firmware(hosts.named(host).rule)), _standing(posterior, host))
        for host in ranked
    ]
    yield Table((gettext("Host"), gettext("His rule"), gettext("Chance")), rows, text_columns=3)
    if group.mystery:
        yield _table_by_round(posterior)
        yield _chart_by_round(posterior)
    yield Aside(" ".join(_method(posterior, group.source)))


def _answer(posterior: Posterior, ranked: list[str]) -> str:
    if posterior.fits_none:
        return gettext("No one host could have played all of these rounds.")
    chances, likeliest = posterior.final, ranked[0]
    if chances[likeliest] >= CONVINCED:
        return gettext(
            "The plays point to this one: {host} ({chance}).",
            host=phrases.host_title(likeliest),
            chance=_chance(chances[likeliest]),
        )
    rivals = [
        f"{phrases.host_title(host)} ({_chance(chances[host])})"
        for host in ranked
        if chances[host] >= IN_THE_RUNNING
    ]
    return gettext("The plays do not yet single out one host. In the running: {hosts}.", hosts=listed(rivals))


def _standing(posterior: Posterior, host: str) -> str:
    if host in posterior.impossible:
        if hosts.named(host).goes_first:
            return gettext("ruled out: the players picked first")
        return gettext("ruled out: the host went first")
    if host in posterior.ruled_out:
        return gettext("ruled out by {place}", place=phrases.places([posterior.ruled_out[host]]))
    return _chance(posterior.final[host])


def _chance(chance: float) -> str:
    if chance > 0.999:
        return gettext("over 99.9%")
    if chance < 0.001:
        return gettext("under 0.1%")
    return percent(chance)


def _short_chance(chance: float) -> str:
    if chance == 0:
        return gettext("out")
    if chance < 0.01:
        return "<" + rounded_percent(0.01)
    if chance > 0.99:
        return ">" + rounded_percent(0.99)
    return rounded_percent(chance)


def _table_by_round(posterior: Posterior) -> Table:
    steps = posterior.steps.tolist()
    narrow_titles = [phrases.host_title(host).replace(" ", "\n") for host in posterior.hosts]
    rows = [
        (so_many_rounds(step), *map(_short_chance, chances))
        for step, chances in zip(steps, posterior.chances.tolist(), strict=True)
        if step in SHOWN_STEPS or step == steps[-1]
    ]
    return Table((gettext("After"), *narrow_titles), rows)


def _chart_by_round(posterior: Posterior) -> LineChart:
    steps = posterior.steps.tolist()
    lines = []
    for column, host in enumerate(posterior.hosts):
        chances = posterior.chances[:, column]
        points = list(zip(steps, chances.tolist(), strict=True))
        # A line ends at its first 0, where its host is ruled out.
        lines.append(
            Line(phrases.host_title(host), look=column, points=points[: np.count_nonzero(chances) + 1])
        )
    logarithmic = steps[-1] > LINEAR_ROUNDS
    return LineChart(
        gettext("Chart of each host's chance, round by round, as in the table above."),
        x_label=gettext("Rounds played (logarithmic scale)") if logarithmic else gettext("Rounds played"),
        y_label=gettext("Chance that this is the host"),
        lines=lines,
        logarithmic=logarithmic,
    )


def _method(posterior: Posterior, source: str) -> Iterator[str]:
    yield gettext("By Bayes' rule from the plays alone, with every host equally likely at first.")
    if posterior.slips:
        yield gettext("Left out: {rounds} that may be a slip.", rounds=so_many_rounds(posterior.slips))
    if source == IMPORTED:
        yield gettext("If rounds with no choice went unrecorded, this is unfair to the hosts who cause them.")
