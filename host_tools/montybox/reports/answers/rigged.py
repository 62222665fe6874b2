"""Is it rigged? The audit in plain words: what went wrong, how often, in which class and where."""

from collections.abc import Iterator

from montybox.languages.messages import gettext, lazy_gettext, listed, ngettext
from montybox.languages.numbers import so_many_rounds
from montybox.played.rounds import Place
from montybox.puzzles.box_game import NO_FREE_CHOICE
from montybox.reports import phrases
from montybox.reports.audit_phrases import REASONS, door_shown, is_plain, what_was_counted
from montybox.reports.phrases import NAMED_CLASSES
from montybox.reports.statistics.audit.check import FAIL, LEGAL, NO_COLUMNS, UNKNOWN, BreachKind, Check
from montybox.reports.statistics.group import Group
from montybox.views.blocks import BAD, GOOD, UNSURE, Verdict

BREACHES = {
    BreachKind.SHOWED_CAR: lazy_gettext("The host opened the door with the car in {rounds}: {places}."),
    BreachKind.OPENED_PICK: lazy_gettext("The host opened the player's own door in {rounds}: {places}."),
    BreachKind.NO_OFFER: lazy_gettext(
        "The host offered no choice, though his rule says that he must, in {rounds}: {places}."
    ),
    BreachKind.TOOK_OPEN_DOOR: lazy_gettext(
        "The player ended on the door that was already open in {rounds}: {places}."
    ),
    BreachKind.OTHER: lazy_gettext("What was shown goes against this game's rule in {rounds}: {places}."),
}


def is_it_rigged(group: Group) -> Verdict:
    question = gettext("Is it rigged?")
    checks = [check for check in group.audit.values() if check.reason != NO_FREE_CHOICE]
    faults = [
        fault for check in checks if check.verdict == FAIL for fault in _faults(check, len(group.labels))
    ]
    if faults:
        return Verdict("\n".join([gettext("Something is wrong."), *faults]), BAD, question)
    slips = [breach.place for breach in group.audit[LEGAL].breaches]
    if slips:
        return Verdict(_about_slips(slips), UNSURE, question)
    if any(check.verdict == UNKNOWN for check in checks):
        return Verdict(_why_it_cannot_tell(checks, has_a_host=bool(group.host)), UNSURE, question)
    return Verdict(gettext("No sign of rigging: every check passes."), GOOD, question)


def _about_slips(slips: list[Place]) -> str:
    return ngettext(
        "Cannot tell yet, because {places} cannot be right: a slip of the pen, or of the host. "
        "Check it, and correct or delete it.",
        "Cannot tell yet, because {places} cannot be right: slips of the pen, or of the host. "
        "Check them, and correct or delete them.",
        len(slips),
        places=phrases.places(sorted(slips)),
    )


def _why_it_cannot_tell(checks: list[Check], has_a_host: bool) -> str:
    if all(check.reason == NO_COLUMNS for check in checks):
        if has_a_host:
            return gettext(
                "These plays cannot show that. Next time, also record the car's door, the first pick and the "
                "door that the host opened."
            )
        return gettext("These plays cannot show that, since they do not record where the prizes were.")
    reasons = [check.reason for check in checks if check.verdict == UNKNOWN]
    unanswered = gettext(
        "No check fails, but {unknown} of the {checks} cannot tell ({reasons}).",
        unknown=len(reasons),
        checks=len(checks),
        reasons="; ".join(str(REASONS[reason]) for reason in dict.fromkeys(reasons)),
    )
    return " ".join([gettext("Nothing looks wrong so far."), unanswered])


def _faults(check: Check, classes: int) -> Iterator[str]:
    """The sentences about one failed check, in a group with so many classes."""
    if check.breaches:
        yield from _breaches(check, name_the_classes=classes > 1)
    elif 0 < len(check.failing_labels) < classes:
        yield from _faults_by_class(check)
    else:
        yield _fault(check)


def _breaches(check: Check, name_the_classes: bool) -> Iterator[str]:
    _legal_rounds, illegal_rounds = check.counts
    for kind in dict.fromkeys(breach.kind for breach in check.breaches):
        places = [breach.place for breach in check.breaches if breach.kind == kind]
        rounds = so_many_rounds(len(places))
        if len(check.breaches) < illegal_rounds:  # The audit lists only so many.
            rounds = gettext("{rounds} or more", rounds=rounds)
        fault = BREACHES[kind].format(rounds=rounds, places=phrases.places(places))
        if name_the_classes:
            names = dict.fromkeys(phrases.class_name(place.label) for place in places)
            fault = gettext("In {label}: {count}", label=listed(names, NAMED_CLASSES), count=fault)
        yield fault


def _faults_by_class(check: Check) -> Iterator[str]:
    for failing in check.failing_labels[:NAMED_CLASSES]:
        yield gettext(
            "In {label} ({where}): {fault}",
            label=phrases.class_name(failing.label),
            where=phrases.span(failing.first, failing.last),
            fault=_fault(failing.check),
        )
    more = len(check.failing_labels) - NAMED_CLASSES
    if more > 0:
        yield ngettext("So it was in {count} more class.", "So it was in {count} more classes.", more)


def _fault(check: Check) -> str:
    counts = {
        "hits": check.shown_hits,
        "rounds": so_many_rounds(check.rounds),
        "expected": round((check.expected or 0) * check.rounds),
    }
    if check.words.fault and is_plain(check):
        return check.words.fault.format(door=door_shown(check), **counts)
    return gettext(
        'It is not true that "{claim}". There is a pattern ({pattern}) in {hits} of {rounds}, and a fair '
        "game gives about {expected}.",
        claim=check.words.claim,
        pattern=what_was_counted(check),
        **counts,
    )
