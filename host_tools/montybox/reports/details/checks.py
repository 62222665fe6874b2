"""The audit's table: each check, its verdict, and the count that a reader can check it by."""

from collections.abc import Iterator

from montybox.languages import spoken
from montybox.languages.messages import gettext, listed
from montybox.languages.numbers import number, percent
from montybox.reports import phrases
from montybox.reports.audit_phrases import REASONS, what_was_counted
from montybox.reports.statistics.audit.check import FAIL, NO_COLUMNS, PASS, TOO_FEW, UNKNOWN, Check
from montybox.reports.statistics.audit.run import FALSE_ALARMS
from montybox.reports.statistics.group import Group
from montybox.views.blocks import BAD, GOOD, UNSURE, Aside, Block, Table

TONES = {PASS: GOOD, FAIL: BAD, UNKNOWN: UNSURE}
SMALLEST_P = 0.0001


def checks(group: Group) -> Iterator[Block]:
    every_check = list(group.audit.values())
    if all(check.reason == NO_COLUMNS for check in every_check):
        return
    yield Table(
        headers=(gettext("What should be true"), gettext("Verdict"), gettext("Seen"), "p"),
        rows=[(str(check.words.claim), _verdict(check), _seen(check), _p(check)) for check in every_check],
        text_columns=3,
        tones=[TONES[check.verdict] for check in every_check],
    )
    yield Aside(
        gettext(
            "p is how often a fair game strays so far from the expected count (exact binomial, two-sided). "
            "The audit tests many counts, so some will have a smallish p by luck. It allows for that: at "
            "most {share} of reports on fair games fail any check. A pass rules out a gross fault; a slight "
            "one takes thousands of rounds to show.",
            share=percent(FALSE_ALARMS, 0),
        )
    )


def _verdict(check: Check) -> str:
    if check.reason == TOO_FEW:
        return gettext(
            "too few rounds (has {rounds}, needs {needed})", rounds=check.rounds, needed=check.needed
        )
    if check.failing_labels:
        names = [phrases.class_name(failing.label) for failing in check.failing_labels]
        return gettext("FAIL in {labels}", labels=listed(names, phrases.NAMED_CLASSES))
    if check.reason:
        return str(REASONS[check.reason])
    return gettext("pass") if check.verdict == PASS else gettext("FAIL")


def _seen(check: Check) -> str:
    if not check.rounds or check.expected is None:
        return ""
    count = {"counted": what_was_counted(check), "hits": check.shown_hits, "rounds": check.rounds}
    if check.expected == 1:
        return gettext("{counted}: {hits} of {rounds}", **count)
    expected = number(check.expected * check.rounds, 1).removesuffix(spoken().point + "0")
    seen = gettext("{counted}: {hits} of {rounds} (expect {expected})", expected=expected, **count)
    if check.is_by_door:
        by_door = " / ".join(number(each) for each in check.counts)
        return f"{by_door}; {seen}"
    return seen


def _p(check: Check) -> str:
    if not check.shown or not check.rounds or check.expected == 1:
        return ""
    if check.shown.p < SMALLEST_P:
        return "<" + number(SMALLEST_P, 4)
    return number(check.shown.p, 4 if check.shown.p < 0.01 else 2)
