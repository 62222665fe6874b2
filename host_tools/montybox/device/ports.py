"""Find the Pico's serial port, and say why when it cannot be found or opened."""

import errno
import string
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from montybox.errors import MontyboxError

MICROPYTHON_PICO = (0x2E8A, 0x0005)
BOOTSEL_DRIVES = ("RPI-RP2", "RP2350")
MOUNT_FOLDERS = ("/Volumes", "/media", "/media/*", "/run/media/*")
DOWNLOAD = (
    "download the .uf2 file for your board from https://micropython.org/download/?vendor=Raspberry%20Pi"
)
INSTALL_MICROPYTHON = (
    f"To install MicroPython, {DOWNLOAD} , hold the board's BOOTSEL button while you plug it in, "
    "and drag the file onto the drive that appears. Then run `montybox flash`."
)


class NoBoard(MontyboxError):
    """Nothing is there, as opposed to something that cannot be used."""


def find_port(device: str | None) -> str:
    """The port that `--device` names, or else the one attached Pico. Nothing is opened."""
    if device and device.lower() != "auto" and not device.lower().startswith("id:"):
        return device.removeprefix("port:").removeprefix("\\\\.\\")  # pyserial adds Windows' prefix itself.
    ports = sorted(list_ports.comports(), key=lambda port: port.device)
    picos = [port for port in ports if (port.vid, port.pid) == MICROPYTHON_PICO]
    if device and device.lower() != "auto":
        for port in ports:
            if (port.serial_number or "").lower() == device[3:].lower():  # Windows gives it in capitals.
                return str(port.device)
        raise NoBoard(f"No board has the serial number {device[3:]}.{_listed('Picos found', picos)}")
    if len(picos) > 1:
        raise MontyboxError(f"{len(picos)} Picos are attached.{_listed('Choose one with --device', picos)}")
    if picos:
        return str(picos[0].device)
    if drive := next(_bootsel_drives(), None):
        raise NoBoard(
            f"The Pico is in BOOTSEL mode, as the drive {drive}, and is waiting for MicroPython. "
            f"Please {DOWNLOAD} and drag it onto that drive. Then run `montybox flash`."
        )
    raise NoBoard(
        "No Pico with MicroPython was found. Plug it in with a cable that carries data: many only charge. "
        f"A new Pico has no MicroPython yet. {INSTALL_MICROPYTHON}"
        + _listed("Other USB serial ports, left alone", [port for port in ports if port.vid])
    )


def why_unopened(port: str) -> MontyboxError:
    """mpremote gives one message for a missing, a busy and a forbidden port, so ask the system again."""
    try:
        serial.serial_for_url(port, exclusive=True, timeout=1).close()
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        # On Windows pyserial keeps the cause only as text, and a busy port is a forbidden one.
        if number == errno.ENOENT or "FileNotFoundError" in str(error):
            return NoBoard(f"There is no port {port}. Check the cable, or leave out --device to search.")
        if number == errno.EACCES:
            return MontyboxError(
                f"You have no permission to use {port}. On Linux, run `sudo usermod -aG dialout $USER` "
                "(the group is uucp on Arch), then log out and in again."
            )
        if number not in (errno.EAGAIN, errno.EBUSY) and "PermissionError" not in str(error):
            return MontyboxError(f"Cannot open {port} as a serial port: {error}")
    return MontyboxError(
        f"Another program is using {port}. Close Thonny or any serial terminal, and try again."
    )


def _listed(heading: str, ports: Sequence[ListPortInfo]) -> str:
    lines = [f"  {port.device}  id:{port.serial_number}  {port.description}" for port in ports]
    return "\n".join([f"\n{heading}:", *lines]) if ports else ""


def _bootsel_drives() -> Iterator[Path]:
    if sys.platform == "win32":
        drives = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        patterns = [f"{folder[1:]}/{name}*" for folder in MOUNT_FOLDERS for name in BOOTSEL_DRIVES]
        drives = [drive for pattern in patterns for drive in Path("/").glob(pattern)]
    for drive in drives:
        with suppress(OSError):
            about = (drive / "INFO_UF2.TXT").read_text("ascii", "replace")
            if any(name in about for name in BOOTSEL_DRIVES):
                yield drive
