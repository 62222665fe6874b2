"""Splits the rounds that were read into groups, and gathers what each shows into a `Report`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from montybox.archive.kept_tables import KeptTable
from montybox.archive.sources import IMPORTED
from montybox.errors import Notice
from montybox.languages.messages import in_english, lazy_ngettext
from montybox.played.coded import Numbering
from montybox.played.envelopes import PlayedEnvelope, played_envelopes
from montybox.played.filters import Filters
from montybox.played.origins import TABLE, Origin, Reading
from montybox.played.polls import Poll
from montybox.played.rounds import Rounds
from montybox.puzzles.box_game import has_puzzle
from montybox.puzzles.results import Result
from montybox.reports.statistics.audit.run import FALSE_ALARMS
from montybox.reports.statistics.group import Group, analyse_group
from montybox_fw.games.mystery import is_mystery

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
    envelopes: list[PlayedEnvelope] = field(default_factory=list)
    polls: list[Poll] = field(default_factory=list)  # those that have no rounds to be shown with
    tables: list[KeptTable] = field(default_factory=list)  # those of an archive that have rounds here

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
    """Rounds with different rules or sources are never added together. The largest group comes first."""
    _, codes = rounds.coded(lambda play: (play.rule, play.source))
    is_typed_mystery = rounds.where(lambda play: play.source == IMPORTED and is_mystery(play.rule))
    if is_typed_mystery.any():
        # In tables, every class and every import has its own mystery 1.
        _, labels = rounds.coded(lambda play: play.label)
        _, imports = rounds.log_ids.coded(lambda ids: ids.lesson)
        labels, imports = np.where(is_typed_mystery, labels, 0), np.where(is_typed_mystery, imports, 0)
        numbering: Numbering[tuple[int, int, int]] = Numbering()
        codes = numbering.encode(zip(codes.tolist(), labels.tolist(), imports.tolist(), strict=True))
    # A box keeps its mystery from one class to the next, which knows it by another number. Every code is
    # below the number of rounds, so this sum differs wherever the code or that number does.
    parts = rounds.split(rounds.numbers["mystery"] * len(rounds) + codes)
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
