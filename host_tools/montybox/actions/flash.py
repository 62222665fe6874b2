"""Take a Pico, blank or not, to a running game."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from montybox.actions.blank_pico import drive_to_flash, install_micropython
from montybox.actions.configure import configure_stopped
from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import visiting
from montybox.archive.box.log import BoxLog
from montybox.device import firmware
from montybox.device.box import Box
from montybox.device.changes import NO_CHANGES, Changes, added_by_a_maker, change_settings, refuse_unless
from montybox.device.clock import set_battery_clock, set_clock
from montybox.device.display_language import renew_language
from montybox.device.edits import Installed, read_installed, save_edits
from montybox.device.install import clear_the_way, firmware_folders, install, remove_leftovers
from montybox.device.old_pins import require_same_pins, wiring_to_carry_over
from montybox.device.room import make_room
from montybox.device.settings import damage_to, nothing_added, read_settings
from montybox.device.source_folder import Source
from montybox.device.uf2 import read_uf2
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import wiring

MICROPYTHON_IS_KEPT = Notice(
    lazy_gettext("That MicroPython is kept. To replace it, hold BOOTSEL while you plug the Pico in.")
)


@dataclass(frozen=True)
class Blank:
    """What the user has said of a Pico in BOOTSEL mode. The rest is found out or asked."""

    micropython: Path | None = None
    board: str | None = None
    drive: Path | None = None


def flash(
    device: str | None,
    ui: UserInterface,
    save_to: Path,
    blank: Blank,
    source: Source | None = None,
    changes: Changes = NO_CHANGES,
) -> str:
    """Send this `source` as it is, or else the packed firmware. Returns the box's id.

    Edited firmware, and other projects' files that are in the way, are first saved in the folder `save_to`.
    The `changes` to its settings are made before the game starts.
    """
    if not source:
        refuse_unless(nothing_added, changes)
    uf2 = read_uf2(blank.micropython) if blank.micropython else None
    drive = drive_to_flash(device, blank.drive)
    if drive:
        device = install_micropython(device, drive, uf2, blank.board, ui)
    with visiting(device, ui, warn_if_stopped=False) as box:
        ui.tell(
            lazy_gettext(
                "Found MicroPython {micropython} on {port}.", micropython=box.micropython, port=box.pico.port
            )
        )
        if (uf2 or blank.board) and not drive:
            ui.warn(MICROPYTHON_IS_KEPT)
        added = added_by_a_maker(changes)  # Only the new firmware can say whether it has these.
        standard = {key: value for key, value in changes.items() if key not in added}
        _install_firmware(box, source, standard, save_to, ui)
        if added:
            configure_stopped(box, added)
        if damage := damage_to(box.settings()):
            ui.warn(damage)
    if not box.running:
        raise MontyboxError(
            lazy_gettext("The firmware is copied, but the game did not start."), "Run `montybox doctor`."
        )
    return box.id


def _install_firmware(
    box: Box, source: Source | None, changes: Changes, save_to: Path, ui: UserInterface
) -> None:
    was_installed = box.is_installed()
    contents = source.package if source else firmware.files_for(box.pico.bytecode_version())
    on_box = [read_installed(box.files, folder) for folder in firmware_folders(box.files)]
    old_wiring = wiring_to_carry_over(box.pico, on_box[0].source) if on_box else None
    _check_changes(box, old_wiring, changes, source)
    for installed in on_box:
        _save_edits(installed, source, save_to, ui)
    remove_leftovers(box.files)
    make_room(box.pico, box.log, contents)
    for path, copy in clear_the_way(box.files, save_to):
        ui.announce(
            lazy_gettext(
                "The Pico's {path} was someone else's, or damaged. It is saved as {copy}.",
                path=path,
                copy=copy,
            )
        )
    # The wiring comes before the firmware, which a power cut could start at any moment after.
    if old_wiring:
        box.files.replace(wiring.FILE, old_wiring)
        ui.announce(lazy_gettext("The pins in the box's pins.py are carried over to its wiring settings."))
    if changes:
        configure_stopped(box, changes)
    try:
        track = partial(ui.track, lazy_gettext("Copying the firmware"))
        install(box.pico, contents, source.main if source else firmware.MAIN_CODE, track)
    except KeyboardInterrupt:
        raise MontyboxError(
            lazy_gettext("The flash was stopped, and no play is lost. Do it again to finish.")
        ) from None
    renew_language(box.files)
    box.pico.forget()  # Whatever was imported is the old firmware's.
    if was_installed:
        set_battery_clock(box)
    else:  # The visit has left the clock alone, since it was not yet a box.
        box.log = BoxLog(box.files, box.id)
        set_clock(box)


def _check_changes(box: Box, old_wiring: bytes | None, changes: Changes, source: Source | None) -> None:
    """Changes that will not do are refused before anything is moved."""
    wanted = read_settings(box.files)
    if old_wiring:
        wanted.wiring = wiring.Wiring(old_wiring)
    if changes:
        change_settings(wanted, changes)
    if source and (box.files.exists(wiring.FILE) or not wanted.wiring.is_standard()):
        require_same_pins(box.pico, source, wanted.wiring)


def _save_edits(installed: Installed, coming: Source | None, save_to: Path, ui: UserInterface) -> None:
    if copy := save_edits(installed, coming, save_to):
        ui.announce(
            lazy_gettext("The box's firmware had been changed. It is saved in the folder {copy}.", copy=copy)
        )
