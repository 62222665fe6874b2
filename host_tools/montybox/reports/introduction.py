"""How a group's part of the report opens: who played how many rounds and when, and what the game was."""

from collections.abc import Iterator

from montybox.archive.sources import BOX, SCRIPTED, SIMULATED, VIRTUAL
from montybox.languages.messages import from_firmware, gettext, joined, listed
from montybox.languages.numbers import so_many_rounds
from montybox.puzzles.box_game import on_box
from montybox.reports import phrases
from montybox.reports.statistics.group import Group
from montybox.views.blocks import Block, Verdict
from montybox_fw.games import hosts

MANY_VISITORS = 100


def summary(group: Group) -> str:
    return " ".join([_rounds(group), *_who_played(group), *_when(group)])


def story(group: Group) -> Iterator[Block]:
    yield on_box(group.mode).story(group.played_as)
    if group.is_revealed:
        host = hosts.named(group.mode)
        who = joined(from_firmware(host.title), from_firmware(host.rule), between=". ")
        yield Verdict(who, heading=gettext("Who was it?"))


def _rounds(group: Group) -> str:
    no_offer = group.tally.void - group.abandoned - group.unrecorded
    void = []
    if group.abandoned:
        void.append(gettext("{count} abandoned", count=group.abandoned))
    if no_offer:
        void.append(gettext("{count} with no choice on offer", count=no_offer))
    if group.unrecorded:
        void.append(gettext("{count} with no choice recorded", count=group.unrecorded))
    rounds = so_many_rounds(group.rounds)
    return gettext("{rounds}, including {void}.", rounds=rounds, void=listed(void)) if void else f"{rounds}."


def _who_played(group: Group) -> Iterator[str]:
    """Several classes, or several boxes, get a section of their own instead."""
    if group.source in (BOX, VIRTUAL, SCRIPTED) and group.people.sittings >= MANY_VISITORS:
        yield gettext("About {count} visitors played.", count=group.people.sittings)
    label, *other_labels = group.labels
    if label and not other_labels and group.source != SIMULATED:
        yield gettext("Class: {label}.", label=label)
    box, *other_boxes = group.boxes
    if box in group.box_names and not other_boxes:
        yield gettext("Box: {box}.", box=phrases.box_name(box, group.box_names))


def _when(group: Group) -> Iterator[str]:
    days = [day for day in group.periods.days if day]
    if len(days) > 1:
        yield gettext("Dates: {first} to {last}.", first=days[0], last=days[-1])
    elif days:
        yield gettext("Date: {day}.", day=days[0])
