"""Read and change what a box stores besides its log, whether the box is real or virtual."""

import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from montybox.errors import InputError, MontyboxError
from montybox.protocols import BoxFiles
from montybox_fw.core import memory, rules, settings

# Keys that do something rather than hold a value.
TALLY = "tally"
ACTIONS = {TALLY: "clear", rules.MYSTERY: "new"}
_SPELLINGS = {"true": "on", "yes": "on", "false": "off", "no": "off"}

Changes = Mapping[str, str | int]


def read_settings(files: BoxFiles) -> settings.Settings:
    stored = settings.Settings(files.read(settings.FILE))
    if stored.too_new:
        raise _too_new(settings.FILE)
    return stored


def read_memory(files: BoxFiles) -> memory.Memory:
    stored = memory.Memory(files.read(memory.FILE))
    if stored.too_new:
        raise _too_new(memory.FILE)
    return stored


def parse_changes(words: Sequence[str]) -> Changes:
    """Check each KEY=VALUE, before any box is disturbed. Spaces around the = are allowed."""
    changes: dict[str, str | int] = {}
    for word in "=".join(part.strip() for part in " ".join(words).lower().split("=")).split():
        key, equals, text = word.partition("=")
        key = key.replace("-", "_")
        if not equals:
            raise InputError(f"Write each change as KEY=VALUE, such as host=lazy, not {word}.")
        value = int(text) if text.isdecimal() and len(text) < 10 else _SPELLINGS.get(text, text)
        _check(key, value)
        if changes.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice. Keep one.")
    if changes.get("game") == rules.BERTRAND and ("host" in changes or rules.MYSTERY in changes):
        raise InputError("Bertrand's box has no host. Give game=bertrand alone, or leave it out.")
    if rules.MYSTERY in changes and changes.get("host", rules.MYSTERY) != rules.MYSTERY:
        raise InputError("mystery=new chooses the mystery host, so it cannot go with another host.")
    return changes


def apply_changes(files: BoxFiles, changes: Changes) -> settings.Settings:
    """Write the changes, which also repairs a damaged file. The box reads them when it next starts."""
    stored, remembered = read_settings(files), read_memory(files)
    stored.values.update({key: value for key, value in changes.items() if key not in ACTIONS})
    if "host" in changes:
        stored.set_mode(str(changes["host"]))
    if rules.MYSTERY in changes:
        stored.set_mode(rules.MYSTERY)
        stored.values[rules.MYSTERY] = ""
    for door in rules.DOORS:
        if not stored.in_order(door):
            raise InputError(f"Door {door}'s closed pulse must lie between its goat and car pulses.")
    stored.draw_mystery(lambda: os.urandom(1)[0])
    files.replace(settings.FILE, stored.text())
    if TALLY in changes:
        remembered.scores = {}
        files.replace(memory.FILE, remembered.text())
    return stored


def _check(key: str, value: str | int) -> None:
    keys = sorted({*settings.defaults(), *ACTIONS})
    if key not in keys:
        close = get_close_matches(key, keys, n=1)
        hint = f"Did you mean {close[0]}?" if close else "`montybox config --help` lists the settings."
        raise InputError(f"There is no setting called {key or 'nothing'}. {hint}")
    if key in ACTIONS:
        if value != ACTIONS[key]:
            raise InputError(f"The only change to {key} is {key}={ACTIONS[key]}.")
    elif (key, value) == ("host", rules.BERTRAND):
        raise InputError("Bertrand's box is a game of its own. Write game=bertrand.")
    elif fault := settings.fault_in(key, value):
        raise InputError(f"{fault}.")


def _too_new(name: str) -> MontyboxError:
    return MontyboxError(f"The box's {name} is from a newer Montybox, and is untouched. Upgrade montybox.")
