"""The log's text: segment names, headers and one checksummed line a round. See docs/formats.md."""

import json
from binascii import crc32

from ..games import MONTY_HALL, game_of, is_rule, rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
FOLDER = "log"
# Finished segments move here, since littlefs takes longer to write in a folder with many files.
SHELF = "log/old"
# And here, once they are packed. A packed segment has its name only when it is whole.
PACKED = "log/packed"
PACKED_SUFFIX = ".bin"
HALF_PACKED = "log/packing.new"
MAGIC = "montybox-log"
COLUMNS = "round,rule,car,pick,opened,mixed,choice,tenths,boot,uptime,utc,check"
_FIRST_PRIZES = {"C": rules.CAR, "G": rules.GOAT}


class Round:
    """One round. A door that played no part is NO_DOOR, and an unknown `utc` is 0."""

    def __init__(self, rule: str, car: int, mixed: int = rules.NO_DOOR) -> None:
        self.rule = rule
        self.car = car
        self.pick = self.opened = rules.NO_DOOR
        # Where doors hide two prizes: the door with one of each kind, and the prize shown first.
        self.mixed = mixed
        self.first = ""
        self.choice = ""
        self.tenths = 0  # of a second, from the offer to the choice
        self.seq = self.boot = self.uptime = self.utc = 0

    def has_choice(self) -> bool:
        return self.choice in (rules.STICK, rules.SWITCH)

    def won(self) -> bool:
        return self.has_choice() and game_of(self.rule).won(self)

    def would_win(self, choice: str) -> bool:
        made, self.choice = self.choice, choice
        wins = self.won()
        self.choice = made
        return wins


def seal(text: str) -> str:
    """Add a checksum. It is all letters, because a spreadsheet would turn 12e3 into a number."""
    crc = crc32(text.encode())
    return text + "," + "".join([chr(97 + crc // 26**place % 26) for place in range(4)])


def unseal(line: str) -> str:
    if seal(line[:-5]) != line:
        raise ValueError("wrong checksum")
    return line[:-5]


def read_sealed(text: "bytes | None", version: int) -> "tuple[dict[str, Any], bool]":
    """A file that is one sealed line of JSON, and whether it is newer than this version.

    A missing, damaged or newer one is empty.
    """
    try:
        stored: dict[str, Any] = json.loads(unseal((text or b"").decode()))
    except ValueError:
        return {}, False
    return ({}, True) if stored.get("version", version) > version else (stored, False)


def encode(played: Round) -> str:
    mixed = f"{played.mixed}{played.first[0].upper()}" if played.mixed else ""
    doors = (played.car, played.pick or "", played.opened or "", mixed)
    times = (played.tenths, played.boot, played.uptime, played.utc or "")
    return seal(
        ",".join([str(cell) for cell in (played.seq, played.rule) + doors + (played.choice,) + times])
    )


def decode(line: str) -> Round:
    """Raise ValueError for anything but a whole line. Whether its play was legal is the audit's job."""
    seq, rule, car, pick, opened, mixed, choice, tenths, boot, uptime, utc = unseal(line).split(",")
    if not (is_rule(rule) and car and choice in rules.ENDINGS):
        raise ValueError("not a round")
    played = Round(rule, _door(car), _door(mixed[:1]))
    played.pick, played.opened, played.choice = _door(pick), _door(opened), choice
    played.first = _FIRST_PRIZES.get(mixed[1:], "")
    played.seq, played.tenths, played.boot = _count(seq), _count(tenths), _count(boot)
    played.uptime, played.utc = _count(uptime), _count(utc or "0")
    game = game_of(rule)
    if mixed and game is MONTY_HALL:
        raise ValueError("not this game's round")
    shown = game.first_sight(played)
    if (played.has_choice() and not (played.pick and shown)) or bool(mixed) != bool(played.first):
        raise ValueError("a door is missing")
    return played


def header(box: str, log: str) -> str:
    return seal(f"{MAGIC},{VERSION},{box},{log}") + "\n" + COLUMNS + "\n"


def segment_name(log: str, first_seq: int, suffix: str = ".csv") -> str:
    return f"{log}-{first_seq:07d}{suffix}"


def parse_segment_name(name: str) -> "tuple[str, int] | None":
    """The log id and first round number in a segment's name, or None for any other file."""
    log, number, suffix = name[:9], name[10:-4], name[-4:]
    if log[:1] != "L" or not number.isdigit() or suffix not in (".csv", PACKED_SUFFIX):
        return None
    return (log, int(number)) if name == segment_name(log, int(number), suffix) else None


def _door(cell: str) -> int:
    if cell not in ("", "1", "2", "3"):
        raise ValueError("not a door")
    return int(cell or "0")


def _count(cell: str) -> int:
    if not cell.isdigit() or len(cell) > 10:
        raise ValueError("not a count")
    return int(cell)
