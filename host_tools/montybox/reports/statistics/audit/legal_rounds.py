"""Could the rule have produced each round? That needs no statistics: a fair box never breaks its rule."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from montybox.archive.sources import IMPORTED
from montybox.languages.messages import lazy_gettext
from montybox.played.play import Play
from montybox.played.rounds import Place, Rounds
from montybox.puzzles.box_game import CheckWords, on_box
from montybox.reports.statistics.audit.check import FAIL, PASS, SLIP, UNKNOWN, Breach, BreachKind, Check
from montybox.reports.statistics.likelihood import likelihood
from montybox_fw.games import is_known
from montybox_fw.games.mystery import MYSTERY, SUSPECTS
from montybox_fw.games.rules import VOID, offers_choice

NAMED_ROUNDS = 1000
LEGAL_FOR_ANY_HOST = CheckWords(
    lazy_gettext("Every reveal is one that a host may make"), lazy_gettext("legal")
)


def check_legal(rounds: Rounds, mode: str) -> Check:
    can_be_judged = rounds.where(shows_the_host)
    illegal = can_be_judged & rounds.where(lambda play: is_illegal(play, mode))
    breaches = tuple(
        Breach(rounds.place(index), _kind_of_breach(rounds.plays[rounds.codes[index]]))
        for index in np.flatnonzero(illegal)[:NAMED_ROUNDS].tolist()
    )
    counts = (int((can_be_judged & ~illegal).sum()), int(illegal.sum()))
    words = on_box(mode).WORDS.legal if is_known(mode) else LEGAL_FOR_ANY_HOST
    return Check(words, FAIL if breaches else PASS, counts, expected=1.0, breaches=breaches)


def allowing_for_slips(legal: Check, contradictions: Sequence[Place]) -> Check:
    """One impossible row in a typed sheet is most likely a slip. Two in one table or class are evidence.

    A row that contradicts itself is no evidence against the host, but it does not clear him either.
    """
    places = [breach.place for breach in legal.breaches]
    if not places and not contradictions:
        return legal
    two_in_one_table = len({place.log for place in places}) < len(places)
    two_in_one_class = len({place.label for place in places}) < len(places)
    if two_in_one_table or two_in_one_class:
        return legal
    skipped = [Breach(place, BreachKind.CONTRADICTION) for place in contradictions]
    return replace(legal, verdict=UNKNOWN, reason=SLIP, breaches=(*legal.breaches, *skipped))


def shows_the_host(play: Play) -> bool:
    """Whether it says what the host did, which a table may not. To make no offer is to do something."""
    return play.source != IMPORTED or bool(play.opened) or play.choice == VOID


def is_illegal(play: Play, mode: str) -> bool:
    if not is_known(mode):
        return _no_host_may_play(play)
    # While a host is hidden, a round is legal if any suspect could have played it. Otherwise someone could
    # edit a round to suit their guess, and learn from the verdict whether the guess is right.
    allowed = SUSPECTS if mode == MYSTERY else (mode,)
    return all(likelihood(rule, play) == 0 for rule in allowed)


def _no_host_may_play(play: Play) -> bool:
    """Whatever his rule, he leaves the pick shut, and there is a choice just when he has shown a goat."""
    opened_the_pick = bool(play.opened) and play.opened == play.pick
    return opened_the_pick or offers_choice(play.car, play.opened) == (play.choice == VOID)


def _kind_of_breach(play: Play) -> BreachKind:
    if not play.opened:
        return BreachKind.NO_OFFER if play.choice == VOID else BreachKind.OTHER
    if play.opened == play.pick:
        return BreachKind.OPENED_PICK
    if play.opened == play.car:
        return BreachKind.SHOWED_CAR
    if play.opened == play.final:
        return BreachKind.TOOK_OPEN_DOOR
    return BreachKind.OTHER
