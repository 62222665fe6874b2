"""What the report and each of its groups are called."""

from collections import Counter
from collections.abc import Sequence

from montybox.archive.sources import BOX, CLASS, IMPORTED, SCRIPTED, SHARED, SIMULATED, VIRTUAL
from montybox.languages.messages import gettext, lazy_gettext, listed
from montybox.reports import phrases
from montybox.reports.statistics.analysis import Report
from montybox.reports.statistics.group import Group

SOURCES = {
    BOX: lazy_gettext("{game}, played on a box"),
    VIRTUAL: lazy_gettext("{game}, played on the virtual box"),
    SCRIPTED: lazy_gettext("{game}, played by scripted players"),
    IMPORTED: lazy_gettext("{game}, from a table"),
    SIMULATED: lazy_gettext("{game}, simulated"),
    CLASS: lazy_gettext("{game}, played on the class's own devices"),
    SHARED: lazy_gettext("{game}, played in the shared file"),
}


def page_title(report: Report) -> str:
    labels = {label for group in report.groups for label in group.labels}
    if not labels:  # Nobody has played, but a class may have voted.
        labels = {poll.lesson.name for poll in report.polls}
    if not labels or "" in labels:  # No class is credited with rounds that are not its own.
        return gettext("What the plays show")
    names = sorted(labels)
    classes = str(listed(names))
    if len(names) > phrases.NAMED_CLASSES:
        classes = gettext("{count} classes", count=len(names))
    return gettext("{classes}: what the plays show", classes=classes)


def heading(group: Group, with_id: bool = False) -> str:
    """A mystery's id is for a terminal's filters. On a projector it could be decoded."""
    game = phrases.game_heading(group.played_as, group.mystery_number)
    if group.mystery and with_id:
        game += f" ({group.mystery})"
    return SOURCES[group.source].format(game=game)


def distinct_headings(groups: Sequence[Group]) -> list[str]:
    """Every lesson has its mystery number 1, so equal headings are told apart by their class and day."""
    times_used = Counter(heading(group) for group in groups)
    headings = []
    for group in groups:
        title = heading(group)
        labels, last_day = list(group.labels)[: phrases.NAMED_CLASSES], max(group.periods.days)
        details = ", ".join(detail for detail in [*labels, last_day] if detail)
        headings.append(f"{title} ({details})" if times_used[title] > 1 and details else title)
    return headings
