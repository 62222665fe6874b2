"""Puts each of the report's questions to one group of rounds."""

import json
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from montybox.archive.kept_tables import KeptTable
from montybox.archive.lessons import VoteCounts, count_votes
from montybox.archive.sources import CLASS
from montybox.played.coded import Ints
from montybox.played.origins import Reading
from montybox.played.play import CHOICES, UNRECORDED, host_of
from montybox.played.polls import Poll
from montybox.played.rounds import Place, Rounds
from montybox.reports.statistics.audit.check import LEGAL, NO_COLUMNS, SLIP, Check
from montybox.reports.statistics.audit.legal_rounds import is_illegal
from montybox.reports.statistics.audit.run import audit
from montybox.reports.statistics.comparison import Comparison, compare
from montybox.reports.statistics.evidence import Evidence, weigh
from montybox.reports.statistics.likelihood import exact_rates
from montybox.reports.statistics.people import People, people
from montybox.reports.statistics.periods import Periods, periods
from montybox.reports.statistics.posterior import Posterior, posterior
from montybox.reports.statistics.rates import Share, Tally, running_wins, tallies
from montybox.reports.statistics.streaks import Streak, streaks
from montybox_fw.games import game_of, hosts, is_known, rules
from montybox_fw.games.mystery import MYSTERY, SUSPECTS, is_mystery


@dataclass(frozen=True)
class Group:
    """The rounds of one mode from one source. Nothing in it depends on who a hidden host is."""

    game: str
    host: str | None  # MYSTERY while he is hidden, and None in a game with no host
    mystery: str | None  # its id
    mystery_number: int | None
    source: str
    tally: Tally = field(repr=False)
    abandoned: int = field(repr=False)  # These two are among the void rounds.
    unrecorded: int = field(repr=False)
    has_totals: bool = field(repr=False)
    # Each choice's chance of a win, unless the host is hidden or unknown.
    exact: dict[str, Fraction] | None = field(repr=False)
    evidence: Evidence | None = field(repr=False)
    comparison: Comparison | None = field(repr=False)
    running: dict[str, tuple[Ints, Ints]] = field(repr=False)  # each choice's rounds and wins so far
    streaks: dict[str, Streak] = field(repr=False)
    people: People = field(repr=False)
    audit: dict[str, Check] = field(repr=False)
    posterior: Posterior | None = field(repr=False)
    labels: dict[str, Tally] = field(repr=False)  # with "" for rounds that have none
    boxes: dict[str, Tally] = field(repr=False)
    box_names: dict[str, str] = field(repr=False)
    periods: Periods = field(repr=False)
    votes: VoteCounts = field(repr=False)
    began: int = field(repr=False)  # the time of its first dated round, or 0

    @property
    def mode(self) -> str:
        return self.host or self.game

    @property
    def played_as(self) -> str:
        """The mode as the players knew it, which is MYSTERY even once the host is revealed."""
        return MYSTERY if self.mystery else self.mode

    @property
    def is_revealed(self) -> bool:
        return bool(self.mystery) and self.host != MYSTERY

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

    @property
    def main_choice(self) -> str:
        """The choice whose share of the wins is quoted: the better one under the rule, or else switching."""
        return self.evidence.choice if self.evidence else rules.SWITCH


def analyse_group(rounds: Rounds, reading: Reading, false_alarms: float) -> Group:
    """The rounds all have the same rule and source. `false_alarms` is their audit's allowance."""
    first_play = rounds.plays[0]
    game = game_of(first_play.rule).name
    host = host_of(first_play, reading.reveal)
    mode = host or game
    exact = exact_rates(mode) if is_known(mode) and host != MYSTERY else None
    (tally,) = tallies(rounds, np.zeros(len(rounds), np.int64), 1)
    labels = _tallies_by_name(rounds, *rounds.coded(lambda play: play.label))
    boxes = _tallies_by_name(rounds, *rounds.log_ids.coded(lambda ids: "" if ids.is_table else ids.box))
    checks = audit(rounds, mode, false_alarms, _contradictions(rounds, reading.records.tables))
    times = rounds.numbers["utc"]
    return Group(
        game=game,
        host=host,
        mystery=first_play.rule if is_mystery(first_play.rule) else None,
        mystery_number=int(rounds.numbers["mystery"][0]) or None,
        source=first_play.source,
        tally=tally,
        abandoned=int(rounds.where(lambda play: play.choice == rules.LEFT).sum()),
        unrecorded=int(rounds.where(lambda play: play.choice == UNRECORDED).sum()),
        has_totals=rounds.has_totals,
        exact=exact,
        evidence=weigh(tally, exact) if exact else None,
        comparison=compare(labels),
        running={} if rounds.has_totals else {choice: running_wins(rounds, choice) for choice in CHOICES},
        streaks=streaks(rounds, exact),
        people=people(rounds),
        audit=checks,
        posterior=_which_host(rounds, host, checks[LEGAL]) if host and is_known(host) else None,
        labels=labels,
        boxes=boxes,
        box_names={box: name for box, name in reading.records.box_names.items() if box in boxes},
        periods=periods(rounds, reading.records.pulls),
        votes=_votes(rounds, reading.polls) if first_play.source == CLASS else {},
        began=int(times[times > 0].min()) if (times > 0).any() else 0,
    )


def _tallies_by_name(rounds: Rounds, names: list[str], codes: Ints) -> dict[str, Tally]:
    return dict(sorted(zip(names, tallies(rounds, codes, len(names)), strict=True)))


def _contradictions(rounds: Rounds, tables: list[KeptTable]) -> list[Place]:
    """The rows of these rounds' tables that were skipped, because they contradict themselves."""
    names = {ids.box: ids.log for ids in rounds.log_ids.values}  # A table's id stands in place of a box's.
    own_tables = {table.id: table for table in tables if table.id in names}
    return [
        Place(names[table.id], row, is_row=True, label="")
        for table in own_tables.values()
        for row in json.loads(table.contradictions)
    ]


def _which_host(rounds: Rounds, host: str, legal: Check) -> Posterior:
    # Illegal rounds that the audit does not hold against the host must not rule him out here either.
    are_excused = legal.reason in (SLIP, NO_COLUMNS)
    slips = {play for play in rounds.plays if are_excused and is_illegal(play, host)}
    recorded = rounds.plays[0].rule
    if is_mystery(recorded):
        return posterior(rounds, SUSPECTS, slips=slips)
    # The recorded rule shows who moved first, though the doors do not.
    went_first = hosts.named(recorded).goes_first
    impossible = [other.name for other in hosts.HOSTS if other.goes_first != went_first]
    return posterior(rounds, hosts.NAMES, impossible, slips)


def _votes(rounds: Rounds, polls: list[Poll]) -> VoteCounts:
    lessons = {ids.lesson for ids in rounds.log_ids.values}
    own_polls = [poll for poll in polls if poll.rule == rounds.plays[0].rule and poll.lesson.id in lessons]
    return count_votes(vote for poll in own_polls for vote in poll.votes)
