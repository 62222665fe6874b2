"""Choose rounds by label, box, game, host, source, time and number."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from math import inf

import numpy as np

from montybox.archive.labels import folded
from montybox.archive.lessons import Lesson
from montybox.archive.sources import CLASS, IMPORTED, SOURCES
from montybox.errors import ArgumentError, Flag, InputError, Notice
from montybox.languages.messages import lazy_gettext
from montybox.played.coded import Bools, Ints
from montybox.played.play import Play, host_of
from montybox.played.ranges import is_in_any
from montybox.played.rounds import Rounds
from montybox_fw.games import GAMES
from montybox_fw.games.mystery import MYSTERY, is_mystery

SHOWN_LABELS = 20
# Windows cannot convert a local time that is before 1970, or far in the future.
_FIRST_YEAR, _LAST_YEAR = 1971, 2999


@dataclass(frozen=True)
class Filters:
    """A round must pass every filter that is given, by matching any one of its values.

    Both ends are included.
    """

    labels: Sequence[str] = ()
    without_labels: Sequence[str] = ()
    boxes: Sequence[str] = ()
    games: Sequence[str] = ()
    hosts: Sequence[str] = ()
    sources: Sequence[str] = ()
    since: date | None = None  # a local day, or a minute of one
    until: date | None = None
    rounds: Sequence[range] = ()

    def __post_init__(self) -> None:
        _check_known("--source", self.sources, SOURCES)
        if self.since and self.until and _start_of(self.since) >= _end_of(self.until):
            raise ArgumentError(
                lazy_gettext(
                    "{since_flag} {since} is after {until_flag} {until}. Swap them.",
                    since_flag=Flag("since"),
                    until_flag=Flag("until"),
                    since=self.since,
                    until=self.until,
                )
            )

    def __bool__(self) -> bool:
        """Whether any filter is given."""
        return any(vars(self).values())

    def knowing(self, box_names: Mapping[str, str]) -> "Filters":
        """The same filters, in which a box can also be chosen by its name. `box_names` are by id."""
        named = [box for box, name in box_names.items() if _is_among(name, self.boxes)]
        return replace(self, boxes=[*self.boxes, *named])

    def admits(self, lesson: Lesson, rule: str) -> bool:
        """Whether a round of this rule on a pupil's device, as the lesson began, would have passed."""
        if self.boxes or self.rounds:
            return False
        if self.labels and not _is_among(lesson.name, self.labels):
            return False
        if _is_among(lesson.name, self.without_labels):
            return False
        if (self.since or self.until) and not self._are_in_time(np.array([lesson.started])).all():
            return False
        return self._is_chosen_game(Play(source=CLASS, label=lesson.name, rule=rule), reveal=False)

    def apply(
        self, rounds: Rounds, reveal: bool = False, voters: Collection[str] = ()
    ) -> tuple[Rounds, list[Notice]]:
        """The rounds that pass, and warnings of whatever may not be what was meant.

        `voters` are classes that are known though they may have no rounds.
        """
        if not self:
            return rounds, []
        self._check_games_and_hosts(rounds)
        warnings = self._unknown_labels(rounds, voters)
        wanted = rounds.where(lambda play: self._is_chosen_game(play, reveal))
        if self.labels:
            wanted &= _are_called(rounds, self.labels)
        if self.without_labels:
            wanted &= ~_are_called(rounds, self.without_labels)
        if self.boxes:
            wanted &= rounds.log_ids.where(lambda ids: _is_among(ids.box, self.boxes))
        if self.since or self.until:
            utc = rounds.numbers["utc"]
            undated = int((wanted & (utc == 0)).sum())
            if undated:
                left_out = lazy_gettext(
                    "Choosing days leaves out rounds with no date: {undated} here.", undated=undated
                )
                warnings.append(Notice(left_out))
            wanted &= self._are_in_time(utc)
        if self.rounds:
            wanted &= is_in_any(_numbers_as_shown(rounds), self.rounds)
        chosen = rounds.take(wanted)
        logs = {ids.log for ids in chosen.log_ids.values}
        if self.rounds and len(logs) > 1:
            in_several = lazy_gettext(
                "Rounds with those numbers are in {logs} logs or tables, and all were chosen.", logs=len(logs)
            )
            warnings.append(Notice(in_several))
        return chosen, warnings

    def _are_in_time(self, utc: Ints) -> Bools:
        """An unknown time never is."""
        in_time = utc > 0
        if self.since:
            in_time &= utc >= _start_of(self.since)
        if self.until:
            in_time &= utc < _end_of(self.until)
        return in_time

    def _is_chosen_game(self, play: Play, reveal: bool) -> bool:
        if self.games and not _is_among(play.game, self.games):
            return False
        if self.sources and not _is_among(play.source, self.sources):
            return False
        names_of_host = [host_of(play, reveal) or ""]
        if is_mystery(play.rule):
            names_of_host += [MYSTERY, play.rule]
        return not self.hosts or any(_is_among(name, self.hosts) for name in names_of_host)

    def _check_games_and_hosts(self, rounds: Rounds) -> None:
        """The rounds are needed to tell a slip from a game or a host that was added on a box."""
        games = [game.name for game in GAMES] + sorted({play.game for play in rounds.plays})
        _check_known("--game", self.games, games)
        hosts = [mode for game in GAMES if game.has_hosts for mode in game.modes]
        hosts += sorted({name for play in rounds.plays if (name := host_of(play, reveal=False))})
        _check_known("--host", [name for name in self.hosts if not is_mystery(name.lower())], hosts)

    def _unknown_labels(self, rounds: Rounds, voters: Collection[str]) -> list[Notice]:
        labels = sorted({play.label for play in rounds.plays})
        if not labels:
            return []
        table_names = [ids.log for ids in rounds.log_ids.values if ids.is_table]
        known = ", ".join(f'"{label}"' for label in labels[:SHOWN_LABELS])
        if len(labels) > SHOWN_LABELS:
            known += ", ..."
        has_logged_rounds = any(play.source != IMPORTED for play in rounds.plays)
        advice = "`montybox relabel` changes them." if has_logged_rounds else ""
        warnings = []
        for label in (*self.labels, *self.without_labels):
            if not _is_among(label, [*labels, *voters, *table_names]):
                unknown = lazy_gettext(
                    'No round has the label "{label}". The labels are {known}.', label=label, known=known
                )
                warnings.append(Notice(unknown, advice))
        return warnings


def _check_known(flag: str, given: Sequence[str], known: Sequence[str]) -> None:
    for name in given:
        if not _is_among(name, known):
            raise InputError(f"{flag} must be one of {', '.join(dict.fromkeys(known))}, not '{name}'.")


def _are_called(rounds: Rounds, names: Sequence[str]) -> Bools:
    """Which rounds have one of these labels, or are from a table with one of these names."""
    by_label = rounds.where(lambda play: _is_among(play.label, names))
    by_table = rounds.log_ids.where(lambda ids: ids.is_table and _is_among(ids.log, names))
    return by_label | by_table


def _numbers_as_shown(rounds: Rounds) -> Ints:
    """A table may number its rounds in a column of its own."""
    is_from_a_table = rounds.where(lambda play: play.source == IMPORTED)
    return np.where(is_from_a_table, rounds.numbers["number"], rounds.numbers["seq"])


def moment_from(name: str, given: str | date | None) -> date | None:
    """Only the year-first form is taken, since 01/02 is another day in each of two countries."""
    if not isinstance(given, str):
        return given
    for form in ("%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"):
        with suppress(ValueError):
            moment = datetime.strptime(given.strip().replace("T", " "), form)
            return moment if "%H" in form else moment.date()
    raise ArgumentError(
        lazy_gettext(
            "{name} must be a day like 2026-03-02, or a time like 2026-03-02T10:30, not '{given}'.",
            name=Flag(name),
            given=given,
        )
    )


def _start_of(moment: date) -> float:
    """The first second of a day or a minute, as UTC."""
    if moment.year < _FIRST_YEAR:
        return 1  # 0 means that a time is unknown.
    if moment.year > _LAST_YEAR:
        return inf
    start = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    return start.timestamp()


def _end_of(moment: date) -> float:
    """The first second after it."""
    if moment.year > _LAST_YEAR:
        return inf
    length = timedelta(minutes=1) if isinstance(moment, datetime) else timedelta(days=1)
    return _start_of(moment + length)


def _is_among(name: str, names: Sequence[str]) -> bool:
    return folded(name) in map(folded, names)
