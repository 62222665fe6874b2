"""Check that a UF2 file holds a whole MicroPython, and find out which board it is for."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from montybox.device.bootsel import RP2040, RP2350
from montybox.device.micropython import BOARDS, OLDEST, PicoModel, dotted
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import Text, lazy_gettext

LARGEST_FILE_BYTES = 16 * 10**6
_BLOCK = struct.Struct("<8I476sI")
_START_MARKS, _END_MARK = (0x0A324655, 0x9E5D5157), 0x0AB16F30
_CHIP_OF_FAMILY = {0xE48BFF56: RP2040, 0xE48BFF59: RP2350, 0xE48BFF5A: RP2350, 0xE48BFF5B: RP2350}
# Files for the RP2350 start with one block of this family, for its erratum E10. On an early Pico 2, it
# erases the last block of the flash, which may hold part of the log. Only a board with a partition table
# needs it, and MicroPython makes none, so it is left out.
_ANY_CHIP = 0xE48BFF57


@dataclass(frozen=True)
class Uf2:
    """A whole MicroPython. `board` is None if it was built for some other maker's board."""

    name: Text
    content: bytes
    chip: str
    version: str
    board: PicoModel | None


class _Block(NamedTuple):
    """A UF2 file is a row of these, of 512 bytes each."""

    first_mark: int
    second_mark: int
    flags: int
    address: int
    payload_size: int
    number: int
    total: int
    family: int
    payload: bytes
    end_mark: int

    def starts_right(self) -> bool:
        return (self.first_mark, self.second_mark) == _START_MARKS

    def is_whole(self) -> bool:
        return self.starts_right() and self.end_mark == _END_MARK


def read_uf2(path: Path) -> Uf2:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check its name.")
    with path.open("rb") as file:
        return check_uf2(path.name, file.read(LARGEST_FILE_BYTES + 1))


def check_uf2(name: Text, content: bytes) -> Uf2:
    again = lazy_gettext("Download it again from micropython.org.")
    spare_bytes = len(content) % _BLOCK.size
    blocks = [_Block(*fields) for fields in _BLOCK.iter_unpack(content[: len(content) - spare_bytes])]
    if not blocks or not blocks[0].starts_right() or len(content) > LARGEST_FILE_BYTES:
        raise MontyboxError(
            lazy_gettext("{name} is not a UF2 file for a Pico. {again}", name=name, again=again)
        )
    counted = [block for block in blocks if block.family != _ANY_CHIP]
    if spare_bytes or not _are_numbered_in_order(counted) or not all(block.is_whole() for block in blocks):
        raise MontyboxError(lazy_gettext("{name} is cut short or damaged. {again}", name=name, again=again))
    chip = _chip_of(counted)
    if not chip:
        raise MontyboxError(
            lazy_gettext("{name} is for a chip that no Pico has. {again}", name=name, again=again)
        )
    program = b"".join(block.payload[: block.payload_size] for block in counted)
    found = re.search(rb"MicroPython v(?P<version>(?P<major>\d{1,3})\.(?P<minor>\d{1,3})[\w.-]*)", program)
    if not found or (int(found["major"]), int(found["minor"])) < OLDEST:
        raise MontyboxError(
            lazy_gettext(
                "{name} is not MicroPython {oldest} or later. {again}",
                name=name,
                oldest=dotted(OLDEST),
                again=again,
            )
        )
    harmless = b"".join(_BLOCK.pack(*block) for block in counted)
    return Uf2(name, harmless, chip, found["version"].decode(), _board_named_in(program))


def _are_numbered_in_order(blocks: list[_Block]) -> bool:
    return all(block.number == number and block.total == len(blocks) for number, block in enumerate(blocks))


def _chip_of(blocks: list[_Block]) -> str | None:
    """The Pico's chip that they are all for, if there is one."""
    chips = {_CHIP_OF_FAMILY.get(block.family) for block in blocks}
    return chips.pop() if len(chips) == 1 else None


def _board_named_in(program: bytes) -> PicoModel | None:
    """Builds differ in their spaces: "Pico2" and "Pico 2 W"."""
    if found := re.search(rb"Raspberry Pi (Pico ?2? ?W?) with", program):
        for board in BOARDS:
            if board.name.replace(" ", "") == found[1].decode().replace(" ", ""):
                return board
    return None
