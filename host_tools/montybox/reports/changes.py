"""What a rename, a removal or an import will do, what it did, and what undoing it does."""

from collections import Counter

from montybox.archive.changes import IMPORT, RELABEL, REMOVE, Change
from montybox.languages.messages import Message, gettext, lazy_gettext, listed, ngettext
from montybox.languages.numbers import so_many_rounds
from montybox.reports import phrases

_PLANNED = {
    RELABEL: lazy_gettext('This will rename {classes} to "{label}".'),
    REMOVE: lazy_gettext("This will remove {classes}."),
    IMPORT: lazy_gettext("This will add {classes}."),
}
_DONE = {
    RELABEL: lazy_gettext('Renamed {classes} to "{label}".'),
    REMOVE: lazy_gettext("Removed {classes}."),
    IMPORT: lazy_gettext("Added {classes}."),
}
_UNDONE = {
    RELABEL: lazy_gettext("Undone. These have their old names again: {classes}."),
    REMOVE: lazy_gettext("Undone. These are back: {classes}."),
    IMPORT: lazy_gettext("Undone. These are taken out again: {classes}."),
}


def planned(change: Change) -> str:
    return _worded(_PLANNED, change) if change.classes else gettext("There is nothing new to add.")


def done(change: Change) -> str:
    return _worded(_DONE, change) if change.classes else gettext("No rounds were added.")


def undone(change: Change) -> str:
    if not change.classes:
        return gettext("Undone. It had added no rounds.")
    if not change.replaced:
        return _worded(_UNDONE, change)
    back = gettext(
        "The table's earlier version is back, with {rounds}.", rounds=so_many_rounds(change.replaced)
    )
    return f"{_worded(_UNDONE, change)} {back}"


def left_out(removed: Counter[str]) -> str:
    """About rounds that an import does not bring back, because they were removed here."""
    return ngettext(
        "{count} removed round is left out: {classes}.",
        "{count} removed rounds are left out: {classes}.",
        removed.total(),
        classes=_classes(removed),
    )


def kept_out(marked: Counter[str]) -> str:
    """About rounds that had been removed in the archives that were imported."""
    return gettext(
        "These were removed in the files, and stay out here too: {classes}.", classes=_classes(marked)
    )


def _worded(sentences: dict[str, Message], change: Change) -> str:
    classes = _classes(change.classes, change.votes)
    return sentences[change.kind].format(classes=classes, label=phrases.class_name(change.label))


def _classes(classes: Counter[str], votes: int = 0) -> Message:
    parts = [_class(label, count) for label, count in sorted(classes.items())]
    if votes:
        parts.append(ngettext("{count} vote", "{count} votes", votes))
    return listed(parts)


def _class(label: str, count: int) -> str:
    if not count:
        return gettext('the class "{label}"', label=phrases.class_name(label))
    if not label:
        return gettext("{rounds} with no class", rounds=so_many_rounds(count))
    return gettext('{rounds} of "{label}"', rounds=so_many_rounds(count), label=label)
