"""The question that an import asks when it cannot tell a new table from a later edition of a kept one."""

from enum import Flag, auto
from typing import NamedTuple

from montybox.errors import MontyboxError
from montybox.languages.messages import Message, joined, lazy_gettext, listed
from montybox.readers.copies.edition import Edition


class IfInDoubt(Flag):
    """What the user has said about tables that are like kept ones."""

    ASK = 0  # by raising MayBeKept or RepeatsKeptRounds
    REPLACE = auto()  # What may be a later edition is one.
    KEEP_BOTH = auto()  # It is not. This says nothing about other tables.
    OTHER_PLAYS = auto()  # No table is a summary or a part of another. This says nothing about editions.
    ALWAYS_OTHER_PLAYS = auto()  # The same, and the totals in question are not to be asked about again.


class MayBeKept(MontyboxError):
    """Only the user knows whether a table is a new one, or takes the place of one that is kept."""


class Doubt(NamedTuple):
    kept: Edition
    offered: Edition

    @property
    def has_one_name(self) -> bool:
        return self.kept.table.name == self.offered.table.name


def question_about(doubts: list[Doubt]) -> Message:
    if len(doubts) == 1:
        return joined(_describe(doubts[0]), lazy_gettext("Should it be replaced, or are these other plays?"))

    names = [f'"{doubt.offered.table.name}"' for doubt in doubts if doubt.has_one_name]
    if len(names) > 1:
        # There may be a sheet for every pupil, so those that have kept their names share a sentence.
        namesakes = lazy_gettext(
            "{count} tables may be later versions of the kept ones with their names: {names}.",
            count=len(names),
            names=listed(names, most=len(names)),
        )
        sentences = [namesakes] + [_describe(doubt) for doubt in doubts if not doubt.has_one_name]
    else:
        sentences = [_describe(doubt) for doubt in doubts]
    question = lazy_gettext(
        "Should they all be replaced, or are they all other plays? If some are and some are not, add them "
        "one at a time."
    )
    return joined(*sentences, question)


def _describe(doubt: Doubt) -> Message:
    sentence = lazy_gettext(
        '"{name}" ({rounds} rounds) may be a later version of the kept table "{other}" ({kept} rounds).',
        name=doubt.offered.table.name,
        rounds=len(doubt.offered.rounds),
        other=doubt.kept.table.name,
        kept=len(doubt.kept.rounds),
    )
    if doubt.kept.play_counts == doubt.offered.play_counts:
        return joined(sentence, lazy_gettext("Both have the very same results."))
    return sentence
