"""The settings of a live box that a page can change, and the changes that a filled form asks for."""

from collections.abc import Mapping
from typing import NamedTuple

from montybox import languages
from montybox.actions.configure import Configured
from montybox.archive.labels import clean_text
from montybox.device.changes import LANGUAGE, LONGEST_NAME, NAME, Changes, changes_wiring, parse_changes
from montybox.device.display_language import prize_name
from montybox.device.rewiring import check_together, wiring_value
from montybox.live.box import LiveBox
from montybox.live.orders import SETTINGS
from montybox_fw.formats import wiring
from montybox_fw.formats.settings import CHOICES, PRIZE_KEYS
from montybox_fw.games import MODES, game_of
from montybox_fw.games.mystery import MYSTERY

# What a page may ask for by one word, as `montybox config` would spell it.
CHANGES = {
    **{mode: f"host={mode}" if game_of(mode).has_hosts else f"game={mode}" for mode in MODES},
    "clear": "tally=clear",
    "new": "mystery=new",
    "unseal": "envelope=cancel",
}
OPTIONS = ("wait", "sound", "menu", "remote", "exhibit")  # Each is one of the firmware's CHOICES.
VIRTUAL_WIRING = ("choice_lamps", "strip")  # The rest of the virtual box's wiring is the standard.


class BoxSettings(NamedTuple):
    mode: str
    values: dict[str, str]  # by the keys of `montybox config`. Empty until the box has been read.


def change_named(name: str) -> Changes:
    return parse_changes([CHANGES[name]])


def mode_set_by(changes: Changes) -> str:
    """It is "" if they leave the mode alone."""
    if MYSTERY in changes:
        return MYSTERY
    return str(changes.get("host") or changes.get("game") or "")


def once_changed(box: LiveBox, mode: str) -> BoxSettings:
    """The settings of a box that is now in this mode, as they will be when it has taken its orders.

    A form starts from these, so that a change which is still waiting can be changed back.
    """
    values = _values_of(box.configured) if box.configured else {}
    for order in box.orders.of_kind(SETTINGS):
        if order.is_for(box.id):
            mode = mode_set_by(order.values) or mode
            values |= {key: str(value) for key, value in order.values.items() if key in values}
    return BoxSettings(mode, values)


def changes_in(form: Mapping[str, object], shown: BoxSettings) -> Changes:
    """Only what differs from what was shown, since the box's own menu may have changed the rest.

    A choice that the form could not have offered is left out. Typed text that will not do is refused.
    """
    changes: dict[str, str | int] = {}
    for key, before in shown.values.items():
        wanted = str(form.get(key, before))
        if wanted == before:
            continue
        if key == NAME:
            changes[key] = clean_text(wanted[:LONGEST_NAME])
        elif key in PRIZE_KEYS:
            changes[key] = prize_name(wanted)
        elif key in wiring.KEYS:
            changes[key] = wiring_value(key, wanted)
        elif wanted in _allowed_values(key):
            changes[key] = wanted
    if changes_wiring(changes):
        values = {**wiring.defaults(), **shown.values, **changes}
        check_together({key: wiring_value(key, str(values[key])) for key in wiring.KEYS})
    mode = str(form.get("mode"))
    if mode in MODES and mode != shown.mode:
        changes |= change_named(mode)
    return changes


def _allowed_values(key: str) -> list[str]:
    return languages.codes() if key == LANGUAGE else list(CHOICES[key])


def _values_of(configured: Configured) -> dict[str, str]:
    values = {key: str(configured.settings.values[key]) for key in OPTIONS}
    by_key = configured.by_key()
    if configured.name is None:  # It is the virtual box, which is always played from the page.
        del values["remote"], values["exhibit"]
        return values | {key: str(by_key[key]) for key in VIRTUAL_WIRING}
    return values | {key: str(by_key[key]) for key in (NAME, LANGUAGE, *PRIZE_KEYS, *wiring.KEYS)}
