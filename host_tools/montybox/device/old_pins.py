"""Earlier releases had their pins in the module pins.py, which makers edited. Now they are settings."""

from montybox.device.pico import BoardError, Pico
from montybox.device.pico_files import PicoFiles
from montybox.device.source_folder import Source
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import wiring
from montybox_fw.formats.wiring import Wiring

MODULE = "pins.py"
_NAMES = {
    "buttons": "BUTTONS",
    "servos": "SERVOS",
    "lamps": "LAMPS",
    "buzzer": "[BUZZER]",
    "i2c": "[DISPLAY_SDA, DISPLAY_SCL]",
}
_UNKNOWN = "unknown"  # No part may have this value, so the box then leaves every pin alone.


def wiring_to_carry_over(pico: Pico, source_on_box: Source) -> bytes | None:
    """The wiring file for a box whose pins.py has other pins than the standard ones, unless it has one."""
    if PicoFiles(pico).exists(wiring.FILE):
        return None
    if MODULE in source_on_box.package:
        found = _wiring_in(pico, source_on_box.package[MODULE])
    else:
        try:  # It may have been edited on a computer, and then precompiled.
            pico.run("import montybox_fw.pins")
        except BoardError:
            return None
        found = _wiring_in(pico, b"from montybox_fw.pins import *")
    return None if found.values == wiring.defaults() else found.text()


def require_same_pins(pico: Pico, coming: Source, wanted: Wiring) -> None:
    """A copy of an earlier release goes by its pins.py, whatever the box's wiring settings say."""
    if "formats/wiring.py" in coming.package:
        return
    if wanted.faults or wanted.values != _wiring_in(pico, coming.package.get(MODULE, b"")).values:
        raise MontyboxError(
            lazy_gettext(
                "This copy is of an earlier release, which would not follow the box's wiring settings. "
                "Make your changes again in a new copy."
            ),
            "`montybox source FOLDER` makes one.",
        )


def _wiring_in(pico: Pico, module: bytes) -> Wiring:
    """The module is someone's program, so it is run on the board and not on this computer."""
    found = Wiring()
    for key, expression in _NAMES.items():
        try:
            pins = pico.ask(
                f"[str(pin) for pin in eval({expression!r}, names)]", f"names = {{}}; exec({module!r}, names)"
            )
            found.values[key] = ",".join(pins) or wiring.NONE
        except BoardError:
            found.values[key] = _UNKNOWN
    return found
