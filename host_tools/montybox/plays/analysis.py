"""Everything that the report says, as plain results."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

import numpy as np

from montybox.errors import Notice
from montybox.plays.audit import FALSE_ALARMS, Check, audit
from montybox.plays.days import local_days
from montybox.plays.draws import exact_rates
from montybox.plays.hosts import Posterior, posterior
from montybox.plays.people import People, people
from montybox.plays.rates import Evidence, Tally, running_wins, tallies, weigh
from montybox.plays.reading import Origin, Reading
from montybox.plays.rounds import CHOICES, Ints, Play, Rounds, game_of, host_of
from montybox.plays.streaks import Streak, streaks
from montybox_fw.core import rules


@dataclass(frozen=True)
class Group:
    """The rounds of one rule from one source. Nothing in it depends on who a hidden host is."""

    game: str
    host: str | None
    mystery: str | None
    source: str
    tally: Tally
    abandoned: int  # of the void rounds
    exact: dict[str, Fraction] | None
    evidence: Evidence | None
    running: dict[str, tuple[Ints, Ints]]
    streaks: dict[str, Streak]
    people: People
    audit: dict[str, Check]
    posterior: Posterior | None
    breakdowns: dict[str, dict[str, Tally]]  # by "label", "box" and "date"; "" where there is none
    box_names: dict[str, str]


@dataclass(frozen=True)
class Report:
    groups: list[Group]
    origins: list[Origin]
    repeats: int
    selection: str
    warnings: list[Notice]


def analyse(reading: Reading) -> Report:
    parts = list(reading.rounds.split(lambda play: (play.rule, play.source)))
    parts.sort(key=lambda part: (-len(part[1]), part[0]))
    # The whole report, however many groups it has, may raise only so many false alarms.
    groups = [_group(rounds, reading, FALSE_ALARMS / len(parts)) for _, rounds in parts]
    return Report(groups, reading.origins, reading.repeats, reading.selection, reading.warnings)


def _group(rounds: Rounds, reading: Reading, false_alarms: float) -> Group:
    recorded, source = rounds.plays[0].rule, rounds.plays[0].source
    host = host_of(recorded, reading.reveal)
    rule = host or rules.BERTRAND
    mystery = recorded if rules.is_mystery(recorded) else None
    exact = None if rule == rules.MYSTERY else exact_rates(rule)
    (tally,) = tallies(rounds, np.zeros(len(rounds), np.int64), 1)
    return Group(
        game=game_of(recorded),
        host=host,
        mystery=mystery,
        source=source,
        tally=tally,
        abandoned=int(rounds.where(lambda play: play.choice == rules.LEFT).sum()),
        exact=exact,
        evidence=weigh(tally, exact) if exact else None,
        running={choice: running_wins(rounds, choice) for choice in CHOICES},
        streaks=streaks(rounds, exact),
        people=people(rounds),
        audit=audit(rounds, rule, false_alarms),
        posterior=posterior(rounds, rules.MYSTERY_HOSTS if mystery else rules.HOSTS) if host else None,
        breakdowns={
            "label": _by(rounds, lambda play: play.label),
            "box": _by(rounds, lambda play: play.box),
            "date": _by_date(rounds),
        },
        box_names=reading.box_names,
    )


def _by(rounds: Rounds, read: Callable[[Play], str]) -> dict[str, Tally]:
    names, codes = rounds.coded(read)
    return dict(sorted(zip(names, tallies(rounds, codes, len(names)), strict=True)))


def _by_date(rounds: Rounds) -> dict[str, Tally]:
    days, codes = np.unique(local_days(rounds.numbers["utc"]), return_inverse=True)
    names = [date.fromordinal(day).isoformat() if day else "" for day in days.tolist()]
    return dict(zip(names, tallies(rounds, codes, len(days)), strict=True))
