"""Read the live feed of a running box. Anything but a whole, sensible line is dropped."""

import json
import time
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict, cast

from montybox.archive.envelopes import EnvelopePlace
from montybox.archive.filing import Logged
from montybox.archive.rounds import StoredRound
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.engine import screens
from montybox_fw.formats import feed, record
from montybox_fw.formats.memory import Score
from montybox_fw.formats.wiring_checks import MOST_PIXELS
from montybox_fw.games import is_rule, phases

if TYPE_CHECKING:
    from serial import Serial

LONGEST_LINE = 2000
ASK_AGAIN_S = 0.3


class Appearance(TypedDict):
    """What it takes to draw a box."""

    rule: str
    phase: str
    doors: list[str]
    lamps: int
    screen: list[str | int]
    score: list[int]


class Lights(TypedDict):
    choose: bool  # whether the lamps in Stick and Switch are lit
    bars: list[int]  # in pixels: a full bar, Stick's and Switch's


class Status(Appearance):
    """One line of the feed. docs/formats.md explains the keys."""

    box: str
    log: str
    last: str
    sealed: list[Any]
    remote: bool
    paused: bool
    lesson: str
    envelope: str
    voids: int
    full: int
    lights: NotRequired[Lights | None]


class OldFirmware(MontyboxError):
    """The game is running, but its feed is that of an earlier release."""

    def __init__(self, is_between_rounds: bool) -> None:
        super().__init__(
            lazy_gettext(
                "This box has older firmware. Put the game on it, under Set up. "
                "Its plays and settings are kept."
            )
        )
        self.is_between_rounds = is_between_rounds


_TYPE_OF_KEY = {
    "box": str,
    "log": str,
    "rule": str,
    "phase": str,
    "doors": list,
    "lamps": int,
    "screen": list,
    "score": list,
    "last": str,
    "sealed": list,
    "remote": bool,
    "paused": bool,
    "lesson": str,
    "envelope": str,
    "voids": int,
    "full": int,
}


class FeedReader:
    def __init__(self) -> None:
        self._unfinished_line = b""
        self._asked_at = -ASK_AGAIN_S

    def poll(self, port: "Serial") -> Status | None:
        """The latest answer, if one has come. The box speaks only when asked, so this also asks again."""
        status = self.take(_read_waiting_bytes(port))
        if status or time.monotonic() - self._asked_at >= ASK_AGAIN_S:
            port.write(feed.REQUEST)
            self._asked_at = time.monotonic()
        return status

    def is_echoed(self) -> bool:
        """Whether the requests come back, as they do from MicroPython's prompt when no program runs."""
        return self._unfinished_line.endswith(2 * feed.REQUEST)

    def take(self, received: bytes) -> Status | None:
        """The last status that these bytes complete."""
        *lines, unfinished = (self._unfinished_line + received).split(b"\n")
        self._unfinished_line = unfinished[-LONGEST_LINE:]
        for line in reversed(lines):
            if status := read_status(line):
                return status
        return None


def read_status(line: bytes) -> Status | None:
    try:
        status = json.loads(record.unseal(line[:LONGEST_LINE].decode().strip()))
        if status.pop("feed") > feed.VERSION:
            raise MontyboxError(lazy_gettext("The box has firmware from a newer Montybox. Upgrade montybox."))
        if "lesson" not in status:
            raise OldFirmware(is_between_rounds=status["phase"] == phases.READY)
        return cast(Status, status) if _is_sensible(status) else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def last_round(status: Status) -> record.Round | None:
    """The latest round to have ended since the game was started."""
    try:
        return record.decode(status["last"])
    except ValueError:
        return None


def last_logged(status: Status) -> Logged | None:
    """The same round as `last_round`, with its lesson and its place in an envelope.

    A lesson can begin only while the game is stopped, so one that is running holds every round since.
    """
    played = last_round(status)
    if not played:
        return None
    stored = StoredRound.of(played, status["box"], status["log"], status["lesson"])
    match status["sealed"]:
        case [str(envelope), int(rounds), int(number)]:
            return Logged(stored, EnvelopePlace(envelope, rounds, number))
    return Logged(stored)


def _is_sensible(status: dict[str, Any]) -> bool:
    # `type` and not `isinstance`, which would take true for a number.
    return (
        all(type(status[key]) is wanted for key, wanted in _TYPE_OF_KEY.items())
        and _holds(status["doors"], 3, of=(str,))
        and _holds(status["screen"], screens.ROWS, of=(str, int))
        and _holds(status["score"], 5, of=(int,))
        and _is_possible(Score(*status["score"]))
        and is_rule(status["rule"])
        and _are_lights(status.get("lights"))
    )


def _are_lights(lights: object) -> bool:
    match lights:
        case {"choose": bool(), "bars": [int(full), int(stick), int(switch)]}:
            return 0 <= min(stick, switch) <= max(stick, switch) <= full <= MOST_PIXELS
    return lights is None


def _holds(items: list[Any], count: int, of: tuple[type, ...]) -> bool:
    return len(items) == count and all(type(item) in of for item in items)


def _is_possible(score: Score) -> bool:
    in_range = all(0 <= number < 10**10 for number in score.numbers())
    return in_range and score.stick_wins <= score.sticks and score.switch_wins <= score.switches


def _read_waiting_bytes(port: "Serial") -> bytes:
    received = b""
    # Over socket://, in_waiting is never more than 1.
    while port.in_waiting and len(received) < 2 * LONGEST_LINE:
        received += port.read(port.in_waiting)
    return received
