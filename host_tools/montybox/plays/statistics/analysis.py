"""Everything that the report says, as plain results."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from montybox.archive.labels import folded
from montybox.archive.sources import IMPORTED
from montybox.archive.votes import count_votes
from montybox.errors import Notice
from montybox.plays.envelopes import PlayedEnvelope, played_envelopes
from montybox.plays.filters import Filters
from montybox.plays.origins import Origin, Reading
from montybox.plays.rounds import CHOICES, UNRECORDED, Ints, Play, Rounds, host_of
from montybox.plays.statistics.audit import FALSE_ALARMS, Check, audit
from montybox.plays.statistics.likelihood import exact_rates
from montybox.plays.statistics.people import People, people
from montybox.plays.statistics.periods import Periods, periods
from montybox.plays.statistics.posterior import Posterior, posterior
from montybox.plays.statistics.rates import (
    Comparison,
    Evidence,
    Share,
    Tally,
    compare,
    running_wins,
    tallies,
    weigh,
)
from montybox.plays.statistics.streaks import Streak, streaks
from montybox.results import Result
from montybox_fw.games import game_of, hosts, rules
from montybox_fw.games.mystery import MYSTERY, SUSPECTS, is_mystery


@dataclass(frozen=True)
class Group:
    """The rounds of one rule from one source. Nothing in it depends on who a hidden host is."""

    game: str
    host: str | None
    mystery: str | None
    source: str
    tally: Tally = field(repr=False)
    abandoned: int = field(repr=False)  # These two are among the void rounds.
    unrecorded: int = field(repr=False)
    has_totals: bool = field(repr=False)
    exact: dict[str, Fraction] | None = field(repr=False)
    evidence: Evidence | None = field(repr=False)
    comparison: Comparison | None = field(repr=False)
    running: dict[str, tuple[Ints, Ints]] = field(repr=False)
    streaks: dict[str, Streak] = field(repr=False)
    people: People = field(repr=False)
    audit: dict[str, Check] = field(repr=False)
    posterior: Posterior | None = field(repr=False)
    labels: dict[str, Tally] = field(repr=False)  # with "" for rounds that have none
    boxes: dict[str, Tally] = field(repr=False)
    box_names: dict[str, str] = field(repr=False)
    periods: Periods = field(repr=False)
    votes: dict[str, dict[str, int]] = field(repr=False)

    @property
    def mode(self) -> str:
        return self.host or self.game

    @property
    def rounds(self) -> int:
        return self.tally.rounds

    @property
    def stick(self) -> Share:
        return self.tally.stick

    @property
    def switch(self) -> Share:
        return self.tally.switch

    @property
    def answer(self) -> str:
        return self.tally.answer

    @property
    def labels_differ(self) -> bool | None:
        return self.comparison.differs if self.comparison else None


@dataclass(frozen=True)
class Report(Result):
    """What `montybox report` finds. Each game, host and source is a group of its own, the largest first."""

    home = "montybox.reporting"

    groups: list[Group]
    origins: list[Origin]
    repeats: int
    filters: Filters
    warnings: list[Notice]
    envelopes: list[PlayedEnvelope] = field(default_factory=list)


def analyse(reading: Reading) -> Report:
    parts = list(_spelt_alike(reading.rounds).split(lambda play: (play.rule, play.source)))
    parts.sort(key=lambda part: (-len(part[1]), part[0]))
    # The whole report, however many groups it has, may raise only so many false alarms.
    groups = [_group(rounds, reading, FALSE_ALARMS / len(parts)) for _, rounds in parts]
    envelopes = played_envelopes(reading.rounds, reading.sealed)
    return Report(groups, reading.origins, reading.repeats, reading.filters, reading.warnings, envelopes)


def _spelt_alike(rounds: Rounds) -> Rounds:
    """7A and 7a are one class, under its commonest spelling."""
    spellings = Counter[str]()
    for play, count in zip(
        rounds.plays, np.bincount(rounds.codes, minlength=len(rounds.plays)).tolist(), strict=True
    ):
        spellings[play.label] += count
    usual = {folded(label): label for label, _ in reversed(spellings.most_common())}
    return replace(rounds, plays=[play._replace(label=usual[folded(play.label)]) for play in rounds.plays])


def _group(rounds: Rounds, reading: Reading, false_alarms: float) -> Group:
    recorded, source = rounds.plays[0].rule, rounds.plays[0].source
    game, host = game_of(recorded).name, host_of(rounds.plays[0], reading.reveal)
    mystery = recorded if is_mystery(recorded) else None
    exact = None if host == MYSTERY else exact_rates(host or game)
    (tally,) = tallies(rounds, np.zeros(len(rounds), np.int64), 1)
    labels, boxes = _by(rounds, lambda play: play.label), _by(rounds, lambda play: play.box)
    has_totals = bool(rounds.numbers["from_total"].any())
    # A table's players picked first, or it would have had no "first pick".
    impossible = [each.name for each in hosts.HOSTS if each.goes_first and source == IMPORTED]
    return Group(
        game=game,
        host=host,
        mystery=mystery,
        source=source,
        tally=tally,
        abandoned=int(rounds.where(lambda play: play.choice == rules.LEFT).sum()),
        unrecorded=int(rounds.where(lambda play: play.choice == UNRECORDED).sum()),
        has_totals=has_totals,
        exact=exact,
        evidence=weigh(tally, exact) if exact else None,
        comparison=compare(labels),
        running={} if has_totals else {choice: running_wins(rounds, choice) for choice in CHOICES},
        streaks=streaks(rounds, exact),
        people=people(rounds),
        audit=audit(rounds, host or game, false_alarms),
        posterior=posterior(rounds, SUSPECTS if mystery else hosts.NAMES, impossible) if host else None,
        labels=labels,
        boxes=boxes,
        box_names={box: name for box, name in reading.box_names.items() if box in boxes},
        periods=periods(rounds, reading.pulls),
        votes=count_votes(reading.votes, boxes, MYSTERY if mystery else recorded),
    )


def _by(rounds: Rounds, read: Callable[[Play], str]) -> dict[str, Tally]:
    names, codes = rounds.coded(read)
    return dict(sorted(zip(names, tallies(rounds, codes, len(names)), strict=True)))
