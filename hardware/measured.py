"""What the heavy tools measured, kept in a file so that the guide's tables can be made without them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

FILE = "hardware/measured.json"


@dataclass(frozen=True)
class Print:
    part: str
    copies: int
    grams: float  # of one
    minutes: int


@dataclass(frozen=True)
class Measured:
    prints: list[Print]
    outside: list[int]  # wide, deep and high, with the doors shut
    share_seen: float  # of an open door's prize, at the least

    @property
    def grams(self) -> float:
        return sum(each.copies * each.grams for each in self.prints)

    def as_file(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode() + b"\n"


def read(root: Path) -> Measured:
    fields = json.loads((root / FILE).read_bytes())
    return Measured(**fields | {"prints": [Print(**each) for each in fields["prints"]]})
