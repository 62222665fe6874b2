"""Read or change a box's settings and its name."""

from dataclasses import dataclass

from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import visiting
from montybox.device.box import Box
from montybox.device.changes import (
    LANGUAGE,
    NAME,
    Changes,
    apply_changes,
    changes_wiring,
    refuse_unless,
)
from montybox.device.clock import set_battery_clock
from montybox.device.display_language import read_language
from montybox.device.ports import NoBoard
from montybox.device.settings import damage_to, nothing_added, read_settings
from montybox.device.workbench import let_go_of_pins
from montybox_fw.formats import wiring
from montybox_fw.formats.settings import PRIZE_KEYS, Settings, pulse_key
from montybox_fw.games import game_of, rules
from montybox_fw.games.mystery import MYSTERY


@dataclass(frozen=True)
class Configured:
    """How a box is set. A virtual box has no `name` or `language`."""

    settings: Settings
    name: str | None = None
    language: str = ""

    def by_key(self) -> dict[str, str | int]:
        """Every value, under the key that changes it."""
        wired = self.settings.wiring
        pulses = {
            pulse_key(door, at): self.settings.pulse(door, at)
            for door in rules.DOORS
            for at in wiring.DEFAULT_PULSES
        }
        known = {key: "" if key in wired.lost else value for key, value in wired.values.items()}
        return {**self.settings.values, **pulses, **known, LANGUAGE: self.language, NAME: self.name or ""}

    def in_use(self) -> dict[str, str | int]:
        """The same, without the values that mean nothing just now."""
        values = self.by_key()
        mode = self.settings.mode()
        if not game_of(mode).has_hosts:
            del values["host"]
        if mode != MYSTERY:
            del values[MYSTERY]
        for key in (NAME, *PRIZE_KEYS):
            if not values[key]:
                del values[key]
        if values["i2c"] == wiring.NONE:
            del values["i2c_driver"]
        return values


def configure(device: str | None, changes: Changes, ui: UserInterface) -> Configured:
    try:
        with visiting(device, ui) as box:
            box.require_new_firmware()
            damage = damage_to(box.settings())
            if changes:
                configure_stopped(box, changes)
            if damage and not changes_wiring(changes):
                ui.warn(damage)
            return read_configured(box)
    except NoBoard:
        refuse_unless(nothing_added, changes)  # A misspelt name is the likelier slip.
        raise


def configure_stopped(box: Box, changes: Changes) -> None:
    """For a caller that is visiting the box already."""
    old_wiring = read_settings(box.files).wiring
    apply_changes(box.files, changes, box.accepts)
    if changes_wiring(changes) and box.is_installed():
        let_go_of_pins(box.pico, old_wiring)
        set_battery_clock(box)
    if NAME in changes:
        box.log.notes.name = str(changes[NAME])
        box.log.save_notes()


def read_configured(box: Box) -> Configured:
    return Configured(box.settings(), box.log.notes.name or "", read_language(box.files))
