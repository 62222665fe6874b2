"""Read or change a box's settings and its name."""

from dataclasses import dataclass

from montybox.actions.face import Face
from montybox.actions.visiting import visiting
from montybox.config import NAME, Changes, apply_changes, damaged_settings, read_settings
from montybox.device.install import is_current
from montybox.errors import MontyboxError
from montybox_fw.formats.settings import CHOICES, NEWER_KEYS, Settings


@dataclass(frozen=True)
class Configured:
    settings: Settings
    name: str


def configure(device: str | None, changes: Changes, face: Face) -> Configured:
    with visiting(device, face) as box:
        box.require_firmware()
        stored = read_settings(box.pico)
        if stored.faults:
            face.warn(damaged_settings(stored.faults))
        newer = [key for key in NEWER_KEYS if changes.get(key, CHOICES[key][0]) != CHOICES[key][0]]
        if newer and not is_current(box.pico):
            raise MontyboxError(
                f"This box's firmware has no setting called {newer[0]}. Flash it first.",
                "Run `montybox flash`.",
            )
        if changes:
            stored = apply_changes(box.pico, changes)
        if NAME in changes:
            box.log.notes.name = str(changes[NAME])
            box.log.save_notes()
    return Configured(stored, box.log.notes.name or "")
