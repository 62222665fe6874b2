"""Check whether a box's firmware is up to date, changed by its owner, outdated or damaged."""

from montybox.archive.box.files import salvage
from montybox.device.box import OLD_FIRMWARE, Box
from montybox.device.checkup import FAULT, NOTE, OK, Finding
from montybox.device.edits import Installed, read_installed
from montybox.device.firmware import MAIN, PACKAGE
from montybox.device.install import fault_in_loading
from montybox.device.old_pins import wiring_to_carry_over
from montybox.device.source_folder import starts_the_game
from montybox.languages.messages import lazy_gettext
from montybox_fw import release

OUTDATED_OR_DAMAGED = Finding(FAULT, *OLD_FIRMWARE)
UNREAD_PINS = Finding(
    FAULT,
    lazy_gettext(
        "This firmware does not read pins.py. Flashing the box makes those pins its wiring settings."
    ),
    "Run `montybox flash`.",
)


def check_firmware(box: Box) -> Finding:
    number = box.release()
    if number not in ("", release.NUMBER):
        # It may be the computer that is behind, and then a flash would take the box back.
        what = lazy_gettext(
            "The box has Montybox {on_box}, and this computer has {here}. Bring the older one up to date.",
            on_box=number,
            here=release.NUMBER,
        )
        return Finding(FAULT, what, "For the box, run `montybox flash`.")
    return _compare_with_ours(box) or Finding(
        OK, lazy_gettext("The firmware is Montybox {number}, and is up to date.", number=number)
    )


def _compare_with_ours(box: Box) -> Finding | None:
    """None if the firmware is just what this computer would send."""
    if not box.files.is_folder(PACKAGE) or not starts_the_game(salvage(box.files, MAIN) or b""):
        return OUTDATED_OR_DAMAGED
    installed = read_installed(box.files)
    return _check_source(box, installed) if installed.runs_from_source else _check_pack(box, installed)


def _check_pack(box: Box, installed: Installed) -> Finding | None:
    if not installed.has_current_pack():
        return OUTDATED_OR_DAMAGED
    if wiring_to_carry_over(box.pico, installed.source):
        return UNREAD_PINS
    if unused := installed.edited():
        return Finding(
            NOTE,
            lazy_gettext(
                "The box runs its packed firmware, and does not use the changed files beside it: {paths}.",
                paths=", ".join(unused),
            ),
            "`montybox flash` saves them in a folder, which `montybox flash --from FOLDER` puts to use.",
        )
    return _changed([MAIN]) if installed.has_own_main() else None


def _check_source(box: Box, installed: Installed) -> Finding | None:
    edited = installed.edited() + ([MAIN] if installed.has_own_main() else [])
    if fault := fault_in_loading(box.pico):
        return Finding(
            FAULT,
            lazy_gettext("The firmware is changed or damaged, and does not load: {fault}", fault=fault),
            "\nMend that, or run `montybox flash`, which saves any changes first.",
        )
    if installed.has_outdated_module() or box.has_old_firmware():
        return OUTDATED_OR_DAMAGED
    if wiring_to_carry_over(box.pico, installed.source):
        return UNREAD_PINS
    changed = edited + installed.missing()
    return _changed(changed) if changed else None


def _changed(paths: list[str]) -> Finding:
    return Finding(
        NOTE,
        lazy_gettext(
            "The firmware is changed in {paths}. Flashing the box saves the changes first.",
            paths=", ".join(paths),
        ),
    )
