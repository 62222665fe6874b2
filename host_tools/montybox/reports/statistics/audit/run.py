"""Runs all of a game's checks, and shares out among them the allowance for false alarms."""

from collections.abc import Sequence
from dataclasses import replace

from montybox.archive.sources import IMPORTED
from montybox.played.rounds import Place, Rounds
from montybox.puzzles.box_game import Claim, on_box
from montybox.reports.statistics.audit.check import FAIL, LEGAL, NO_COLUMNS, UNKNOWN, Check, FailingLabel
from montybox.reports.statistics.audit.claims import check_claim
from montybox.reports.statistics.audit.legal_rounds import allowing_for_slips, check_legal, shows_the_host
from montybox.reports.statistics.binomial import least_of

FALSE_ALARMS = 0.01  # the share of reports on fair games that may fail any check
MOST_LABELS_AUDITED = 100


def audit(
    rounds: Rounds, mode: str, false_alarms: float = FALSE_ALARMS, contradictions: Sequence[Place] = ()
) -> dict[str, Check]:
    """Judge rounds against `mode`, which is MYSTERY for a host who is still hidden.

    `contradictions` are rows of their tables that were skipped as such.
    """
    claims = on_box(mode).claims(mode)
    alarm = false_alarms / len(claims)
    labels, label_codes = rounds.coded(lambda play: play.label)
    if 1 < len(labels) <= MOST_LABELS_AUDITED:
        by_label = rounds.split(label_codes)
        checks = {name: _check_with_labels(rounds, by_label, claim, alarm) for name, claim in claims.items()}
    else:
        checks = {name: check_claim(rounds, claim, alarm) for name, claim in claims.items()}
    checks[LEGAL] = check_legal(rounds, mode)
    if rounds.plays[0].source == IMPORTED:
        checks[LEGAL] = allowing_for_slips(checks[LEGAL], contradictions)
        for name in _lacking_a_column(rounds) & checks.keys():
            checks[name] = Check(checks[name].words, UNKNOWN, reason=NO_COLUMNS)
    return checks


def _check_with_labels(rounds: Rounds, by_label: list[Rounds], claim: Claim, alarm: float) -> Check:
    """One rigged class could hide among fair ones, so each label is also checked by itself.

    Half of the allowance for false alarms goes to all the rounds together, and the labels share the rest.
    """
    check = check_claim(rounds, claim, alarm / 2)
    p_values, failing = [], []
    for own_rounds in by_label:
        own = check_claim(own_rounds, claim, alarm / 2 / len(by_label))
        if own.p is not None:
            p_values.append(own.p)
        if own.verdict == FAIL:
            failing.append(FailingLabel(own, own_rounds.place(0), own_rounds.place(-1)))
    if p_values:
        p_together = 1 if check.p is None else check.p
        p_by_label = min(p_values) * len(by_label)
        check = replace(check, p=least_of([p_together, p_by_label]))
    if failing:
        check = replace(check, verdict=FAIL, reason="", failing_labels=tuple(failing))
    return check


def _lacking_a_column(rounds: Rounds) -> set[str]:
    """The checks that need a column which these tables lack."""
    lacking = set()
    if not any(play.car for play in rounds.plays):
        lacking |= {"car_uniform", "car_vs_pick", "car_vs_previous"}
    if not any(play.pick for play in rounds.plays):
        lacking |= {"car_vs_pick", "host_choice"}
    if not any(play.mixed for play in rounds.plays):
        lacking |= {"mixed_even", "mixed_vs_pick"}
    if not any(shows_the_host(play) for play in rounds.plays):
        lacking |= {"host_choice", LEGAL}
    return lacking
