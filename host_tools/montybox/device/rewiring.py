"""Changes to a box's wiring: how a user may spell them, and whether they fit with the rest."""

import re
from collections.abc import Mapping

from montybox.errors import InputError, Notice
from montybox.languages.messages import Message, from_firmware, joined, lazy_gettext
from montybox_fw.formats import wiring
from montybox_fw.formats.settings import pulse_key
from montybox_fw.formats.wiring import Wiring
from montybox_fw.formats.wiring_checks import clashes_in, fault_in
from montybox_fw.games import rules

# `wiring=standard` starts again from the standard wiring.
WIRING, STANDARD = "wiring", "standard"


def wiring_value(key: str, typed: str) -> str:
    """As it is stored. "GP12, GP13 GP14" will do, and PowerShell may turn commas into spaces."""
    words = re.split(r"[\s,;]+", re.sub(r"\bgp(io)?\s*(?=\d)", "", typed.lower()).strip(" ,;"))
    value = ",".join(words)
    if fault := fault_in(key, value):
        raise InputError(_worded(*fault))
    return value


def check_together(values: Mapping[str, str]) -> None:
    """It needs a value for every key."""
    if clashes := [_worded(*clash) for clash in clashes_in(dict(values))]:
        raise InputError(joined(*clashes))


def rewired(stored: Wiring, changes: Mapping[str, object]) -> Wiring:
    """Damaged wiring never falls back on a standard pin unasked, so whatever was lost must be given."""
    new = Wiring()
    if WIRING not in changes:
        if any(key not in changes for key in stored.lost):
            raise InputError(*damaged_wiring(stored))
        new.values.update(stored.values)
        new.hinges.update(stored.hinges)
    new.values.update({key: str(value) for key, value in changes.items() if key in wiring.KEYS})
    check_together(new.values)
    if new.is_hinged():
        _set_hinges(new, changes)
    return new


def _set_hinges(new: Wiring, changes: Mapping[str, object]) -> None:
    """They are given by the keys of turning doors, where the goat's or the car's will do for the opening."""
    for door in rules.DOORS:
        goat, car = pulse_key(door, rules.GOAT), pulse_key(door, rules.CAR)
        if goat in changes and car in changes and changes[goat] != changes[car]:
            what = lazy_gettext(
                "A hinged door opens in one way, so {one} and {other} must be the same.", one=goat, other=car
            )
            raise InputError(what)
        for position in wiring.DEFAULT_PULSES:
            if isinstance(pulse := changes.get(pulse_key(door, position)), int):
                new.hinges[wiring.hinge_key(door, position)] = pulse


def damaged_wiring(stored: Wiring) -> Notice:
    what = lazy_gettext(
        "The box's wiring settings are damaged, so it uses none of its pins. {faults} Give its wiring again.",
        faults=joined(*(_worded(*fault) for fault in stored.faults)),
    )
    keys = " ".join(f"{key}=..." for key in stored.lost) or "KEY=VALUE ..."
    return Notice(what, f"Run `montybox config {keys}`. To start from the standard, add {WIRING}={STANDARD}.")


def _worded(sentence: str, gaps: Mapping[str, object]) -> Message:
    return from_firmware(sentence).with_gaps(**gaps)
