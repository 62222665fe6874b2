"""Choose rounds by label, box, game, host, source and day."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import date

from montybox.errors import InputError, Notice
from montybox.plays.days import UNDATED, local_days
from montybox.plays.rounds import Play, Rounds, host_of
from montybox_fw.core import rules


@dataclass(frozen=True)
class Filters:
    """A round must pass every filter that is given, by matching any one of its values."""

    labels: Sequence[str] = ()
    without_labels: Sequence[str] = ()
    boxes: Sequence[str] = ()
    games: Sequence[str] = ()
    hosts: Sequence[str] = ()
    sources: Sequence[str] = ()
    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InputError(f"--since {self.since} is after --until {self.until}. Swap them.")

    def __bool__(self) -> bool:
        return any(astuple(self))

    def __str__(self) -> str:
        flags = ("label", "without-label", "box", "game", "host", "source", "since", "until")
        given = [[value] if isinstance(value, date) else value or () for value in astuple(self)]
        return " ".join(
            f'--{flag} "{value}"' for flag, values in zip(flags, given, strict=True) for value in values
        )

    def knowing(self, box_names: Mapping[str, str]) -> "Filters":
        """The same filters, in which a box's name stands for its id."""
        return replace(
            self, boxes=[*self.boxes, *(box for box, name in box_names.items() if _among([name], self.boxes))]
        )

    def apply(self, rounds: Rounds, reveal: bool = False) -> tuple[Rounds, list[Notice]]:
        """The rounds that pass, and warnings of whatever may not be what was meant."""
        if not self:
            return rounds, []
        wanted = rounds.where(lambda play: self._passes(play, reveal))
        labels = sorted({play.label for play in rounds.plays})
        known = ", ".join(f'"{label}"' for label in labels[:20]) + (", ..." if len(labels) > 20 else "")
        warnings = [
            Notice(
                f'No round has the label "{label}". The labels are {known}.',
                "`montybox relabel` changes them.",
            )
            for label in (*self.labels, *self.without_labels)
            if labels and not _among([label], labels)
        ]
        if self.since or self.until:
            days = local_days(rounds.numbers["utc"])
            if undated := int((wanted & (days == UNDATED)).sum()):
                warnings.append(Notice(f"Choosing days leaves out rounds with no date: {undated:,} here."))
            wanted &= days >= (self.since or date.min).toordinal()
            wanted &= days <= (self.until or date.max).toordinal()
        return rounds.take(wanted), warnings

    def _passes(self, play: Play, reveal: bool) -> bool:
        hosts = [host_of(play.rule, reveal) or ""]
        if rules.is_mystery(play.rule):
            hosts += [rules.MYSTERY, play.rule]
        tests = (
            ([play.label], self.labels),
            ([play.box], self.boxes),
            ([play.game], self.games),
            (hosts, self.hosts),
            ([play.source], self.sources),
        )
        passes = all(_among(names, wanted) for names, wanted in tests if wanted)
        return passes and not _among([play.label], self.without_labels)


def _among(names: Sequence[str], wanted: Sequence[str]) -> bool:
    return not set(map(_folded, names)).isdisjoint(map(_folded, wanted))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()
