"""Words for the audit that its answer and its table of checks both use."""

from montybox.languages.messages import gettext, lazy_gettext, listed
from montybox.puzzles.box_game import HIDDEN, NO_FREE_CHOICE, UNKNOWN_HOST
from montybox.reports.statistics.audit.check import NO_COLUMNS, ONE_DOOR, SLIP, TOO_FEW, Check
from montybox_fw.games.rules import DOORS, NO_DOOR

# Why a check cannot tell.
REASONS = {
    TOO_FEW: lazy_gettext("too few rounds"),
    NO_COLUMNS: lazy_gettext("not recorded"),
    ONE_DOOR: lazy_gettext("nearly always the same door"),
    SLIP: lazy_gettext("a row cannot be right"),
    NO_FREE_CHOICE: lazy_gettext("this host has no free choice"),
    HIDDEN: lazy_gettext("hidden until the host is revealed"),
    UNKNOWN_HOST: lazy_gettext("the host's rule is not known"),
}


def is_plain(check: Check) -> bool:
    """Whether the pattern that is shown is the one that the check's own words describe."""
    return check.is_by_door or not check.shown_doors


def door_shown(check: Check) -> int:
    """For the {door} in the words of a check that counts each door. Other checks have no such gap."""
    return check.shown_doors[0] if check.shown_doors else NO_DOOR


def what_was_counted(check: Check) -> str:
    if is_plain(check):
        return check.words.counted.format(door=door_shown(check))
    if len(check.shown_doors) == len(DOORS):
        pairs = [
            gettext("{given} with {door}", given=given, door=door)
            for given, door in zip(DOORS, check.shown_doors, strict=True)
        ]
        return gettext("doors paired {pairs}", pairs=listed(pairs))
    return gettext(
        "{counted}, but the reverse with the car at {doors}",
        counted=check.words.counted,
        doors=listed(check.shown_doors),
    )
