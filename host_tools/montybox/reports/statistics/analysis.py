"""Splits the rounds that were read into groups, and gathers what each shows into a `Report`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from montybox.archive.kept_tables import KeptTable
from montybox.errors import Notice
from montybox.languages.messages import in_english, lazy_ngettext
from montybox.played.envelopes import PlayedEnvelope, played_envelopes
from montybox.played.filters import Filters
from montybox.played.groups import group_codes
from montybox.played.origins import TABLE, Origin, Reading
from montybox.played.polls import Poll
from montybox.played.rounds import Rounds
from montybox.puzzles.box_game import has_puzzle
from montybox.puzzles.results import Result
from montybox.reports.statistics.audit.run import FALSE_ALARMS
from montybox.reports.statistics.group import Group, analyse_group

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block


@dataclass(frozen=True)
class Report(Result):
    """What `montybox report` finds. Each game, host and source is a group of its own, the largest first."""

    groups: list[Group]
    origins: list[Origin]
    repeats: int  # further copies of rounds that were in several files
    filters: Filters
    warnings: list[Notice]
    envelopes: list[PlayedEnvelope]
    polls: list[Poll]  # those that have no rounds to be shown with
    tables: list[KeptTable]  # those of an archive that have rounds here

    def blocks(self, explain: bool) -> Iterable["Block"]:
        """A report always shows its working, whatever `explain` says."""
        from montybox.reports.text import terminal_blocks

        return terminal_blocks(self)

    def page_blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.reports.text import page_blocks

        return page_blocks(self)

    def json_fields(self) -> dict[str, Any]:
        from montybox.reports.data import fields

        return fields(self)

    def figure(self, axes: "Axes | None" = None) -> "Figure":
        from montybox.reports.plot import draw

        return draw(self, axes)


def analyse(reading: Reading) -> Report:
    every_part = _split_into_groups(reading.rounds.spelt_alike())
    parts = [part for part in every_part if has_puzzle(part.plays[0].rule)]
    left_out = [_of_unknown_game(part) for part in every_part if not has_puzzle(part.plays[0].rule)]
    # The whole report, however many groups it has, may raise only so many false alarms.
    groups = [analyse_group(part, reading, FALSE_ALARMS / len(parts)) for part in parts]
    return Report(
        groups,
        reading.origins,
        reading.repeats,
        reading.filters,
        reading.warnings + left_out,
        envelopes=played_envelopes(reading.rounds, reading.records.sealed),
        polls=[poll for poll in reading.polls if not poll.was_played],
        tables=_kept_tables(reading),
    )


def _split_into_groups(rounds: Rounds) -> list[Rounds]:
    """The largest comes first."""
    parts = rounds.split(group_codes(rounds))
    return sorted(parts, key=lambda part: (-len(part), part.plays[0].rule, part.plays[0].source))


def _of_unknown_game(rounds: Rounds) -> Notice:
    what = lazy_ngettext(
        'This report leaves out {count} round of "{game}", a game that this computer does not know.',
        'This report leaves out {count} rounds of "{game}", a game that this computer does not know.',
        len(rounds),
        game=rounds.plays[0].game,
    )
    return Notice(what, "`montybox export` includes such rounds.")


def _kept_tables(reading: Reading) -> list[KeptTable]:
    """The tables whose rounds come from an archive, and were not read from their own files just now."""
    just_read = {in_english(origin.name) for origin in reading.origins if origin.kind == TABLE}
    kept_ids = {ids.box for ids in reading.rounds.log_ids.values if ids.log not in just_read}
    by_id = {table.id: table for table in reading.records.tables if table.id in kept_ids}
    return list(by_id.values())
