"""Read or change a box's settings and its name."""

from dataclasses import dataclass

from montybox.actions.face import Face
from montybox.actions.visiting import visiting
from montybox.config import (
    LANGUAGE,
    NAME,
    Changes,
    apply_changes,
    damaged_settings,
    read_language,
    read_settings,
)
from montybox.device.install import is_current
from montybox.errors import MontyboxError
from montybox.languages.language import ENGLISH
from montybox.words import told
from montybox_fw.formats.settings import CHOICES, NEWER_KEYS, Settings


@dataclass(frozen=True)
class Configured:
    settings: Settings
    name: str
    language: str


def configure(device: str | None, changes: Changes, face: Face) -> Configured:
    with visiting(device, face) as box:
        box.require_firmware()
        stored = read_settings(box.pico)
        if stored.faults:
            face.warn(damaged_settings(stored.faults))
        newer = [key for key in NEWER_KEYS if changes.get(key, CHOICES[key][0]) != CHOICES[key][0]]
        newer += [LANGUAGE] * (changes.get(LANGUAGE, ENGLISH.code) != ENGLISH.code)
        if newer and not is_current(box.pico):
            raise MontyboxError(
                told("This box's firmware has no setting called {newer}. Flash it first.", newer=newer[0]),
                "Run `montybox flash`.",
            )
        if changes:
            stored = apply_changes(box.pico, changes)
        if NAME in changes:
            box.log.notes.name = str(changes[NAME])
            box.log.save_notes()
        language = read_language(box.pico)
    return Configured(stored, box.log.notes.name or "", language)
