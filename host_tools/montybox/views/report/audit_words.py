"""The audit in plain words."""

from itertools import groupby

from montybox.plays.analysis import Group
from montybox.plays.archive import IMPORTED
from montybox.plays.audit import FAIL, FALSE_ALARMS, NO_COLUMNS, NO_FREE_CHOICE, PASS, TOO_FEW, UNKNOWN, Check
from montybox.views.report.blocks import Answer, Aside, Block, Section, Table
from montybox.views.report.origins import some_of
from montybox.views.words import counted, listed, percent
from montybox_fw.core import rules

# For each check: what should hold, and what its first count counts.
MONTY_CHECKS = {
    "car_uniform": ("The car is behind each door equally often", ""),
    "car_vs_pick": ("The car ignores the first pick", "behind the pick"),
    "car_vs_previous": ("The car ignores the last round", "same door again"),
    "host_choice": ("The host's free choices are even", "lower door"),
    "legal_reveals": ("Every reveal follows the host's rule", "legal"),
}
LAZY_CHECKS = MONTY_CHECKS | {"host_choice": ("The host takes the lower goat door", "lower door")}
BERTRAND_CHECKS = {
    "car_uniform": ("The two cars are behind each door equally often", ""),
    "car_vs_pick": ("The two cars ignore the pick", "behind the pick"),
    "car_vs_previous": ("The two cars ignore the last round", "same door again"),
    "host_choice": ("The mixed door shows either prize first", "car first"),
    "mixed_even": ("The mixed door is either of the other two", "lower door"),
    "mixed_vs_pick": ("The mixed door ignores the pick", "behind the pick"),
    "legal_reveals": ("Every prize shown was behind its door", "legal"),
}


def audit_section(group: Group) -> Section:
    if all(check.reason == NO_COLUMNS for check in group.audit.values()):
        advice = "Next time, also record the car's door, the first pick and the door that the host opened."
        return Section("Is it rigged?", [audit_answer(group), advice])
    words = _words(group)
    rows = [
        (words[name][0], _verdict(check), _seen(check, words[name][1]), _p_value(check))
        for name, check in group.audit.items()
    ]
    tones = [check.verdict for check in group.audit.values()]
    blocks: list[Block] = [audit_answer(group), Table(("Check", "Verdict", "Seen", "p"), rows, 3, tones)]
    if group.audit["legal_reveals"].culprits:
        blocks.append(_culprits(group))
    blocks.append(
        Aside(
            "p is how often a fair game strays so far from the expected count (exact binomial, two-sided). "
            "The audit tests many counts, so some will have a smallish p by luck. It allows for that: at "
            f"most {percent(FALSE_ALARMS, 0)} of reports on fair games fail any check. A pass rules out a "
            "gross fault; a slight one takes thousands of rounds to show."
        )
    )
    return Section("Is it rigged?", blocks)


def audit_answer(group: Group) -> Answer:
    words = _words(group)
    checks = {name: check for name, check in group.audit.items() if check.reason != NO_FREE_CHOICE}
    failed = [words[name][0] for name, check in checks.items() if check.verdict == FAIL]
    if failed:
        claims = listed(f'"{claim}"' for claim in failed)
        return Answer(f"Something is wrong, beyond what luck explains. Failed: {claims}.", FAIL)
    unknown = [check.reason for check in checks.values() if check.verdict == UNKNOWN]
    if not unknown:
        return Answer("No sign of rigging: every check passes.", PASS)
    reasons = "; ".join(dict.fromkeys(unknown))
    if len(unknown) == len(checks):
        return Answer(f"These plays cannot show whether it is rigged ({reasons}).", UNKNOWN)
    return Answer(
        f"No check for rigging fails, but {len(unknown)} of the {len(checks)} cannot tell ({reasons}).",
        UNKNOWN,
    )


def _words(group: Group) -> dict[str, tuple[str, str]]:
    if group.game == rules.BERTRAND:
        return BERTRAND_CHECKS
    return LAZY_CHECKS if group.host == rules.LAZY else MONTY_CHECKS


def _verdict(check: Check) -> str:
    if check.reason == TOO_FEW:
        return f"{TOO_FEW} ({check.rounds} of {check.needed})"
    return check.reason or {PASS: "pass", FAIL: "FAIL"}[check.verdict]


def _seen(check: Check, counting: str) -> str:
    if not check.rounds or check.expected is None:
        return ""
    hits, doors = (check.shown.hits, check.shown.doors) if check.shown else (check.counts[0], ())
    if not counting:
        counting = " / ".join(f"{count:,}" for count in check.counts) + f", oddest is door {doors[0]}"
    elif len(doors) == len(rules.DOORS):
        pairs = (f"{given} with {door}" for given, door in zip(rules.DOORS, doors, strict=True))
        counting = f"doors paired {listed(pairs)}"
    elif doors:
        counting += f", but the reverse with the car at {listed(doors, 'or')}"
    expected = f"{check.expected * check.rounds:,.1f}".removesuffix(".0")
    return f"{counting}: {hits:,} of {check.rounds:,}" + f" (expect {expected})" * (check.expected < 1)


def _p_value(check: Check) -> str:
    if not (check.shown and check.rounds):
        return ""
    p = check.shown.p
    return "<0.0001" if p < 0.0001 else f"{p:.4f}" if p < 0.01 else f"{p:.2f}"


def _culprits(group: Group) -> str:
    check = group.audit["legal_reveals"]
    unit = "row" if group.source == IMPORTED else "round"
    places = []
    for log, culprits in groupby(check.culprits, key=lambda culprit: culprit[0]):
        numbers = [number for _, number in culprits]
        places.append(f"{log}, {some_of(unit, numbers, len(numbers))}")
    return f"The rule was broken in {counted(check.counts[1], 'round')}: {'; '.join(places[:10])}."
