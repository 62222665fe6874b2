"""Set a box's clocks, and date the rounds that it played while they were not set.

A Pico forgets the time when it loses power, so a round may be logged with only the seconds since its boot.
Noting when that boot began gives the round its date.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from montybox.archive.box.lesson import follow_new_clock
from montybox.computer.clock import utc_now
from montybox.device.box import Box
from montybox.device.pico import BoardError
from montybox.device.settings import read_settings
from montybox_fw.formats import battery_clock
from montybox_fw.formats.wiring import i2c_bus

LONGEST_POWER_ON_S = 400 * 86_400


class Boot(NamedTuple):
    """One start of the game: the rounds that it logged, and how long ago it began."""

    log: str
    first_round: int
    last_round: int
    age_s: int


def set_clock(box: Box, stopped_boot: Boot | None = None) -> None:
    """Set it to UTC, unless this computer's clock is wrong. `stopped_boot` is the one that has just ended."""
    remembered = box.log.memory
    old_clock_s, ticks_ms = box.clocks()
    box.log.notes.add_boots(remembered.boots)
    now = utc_now()
    if not now:
        return
    box.log.notes.add_boots(
        (boot.log, boot.first_round, boot.last_round, now - boot.age_s)
        for boot in _boots_to_date(box, stopped_boot, old_clock_s, ticks_ms)
        if 0 <= boot.age_s < LONGEST_POWER_ON_S
    )
    # With no room for the notes, the box's own clock is left to date the rounds later.
    with suppress(BoardError):
        box.log.save_notes()
        box.pico.run(f"import machine; machine.RTC().datetime({_clock_fields(now)})")
        new_clock_s, ticks_ms = box.clocks()
        remembered.mark_clock(new_clock_s, ticks_ms)
        remembered.boots = []
        follow_new_clock(box.log, old_clock_s, new_clock_s)
    box.save_memory()
    set_battery_clock(box)


def _boots_to_date(box: Box, stopped_boot: Boot | None, clock_s: int, ticks_ms: int) -> list[Boot]:
    remembered = box.log.memory
    if remembered.trusts_clock(clock_s, ticks_ms):  # It shows UTC, so the box has dated its own rounds.
        return []
    boots = [stopped_boot] if stopped_boot else []
    # A clock that shows a made-up time can still tell an age, if nothing has disturbed it.
    if remembered.knows_clock(clock_s, ticks_ms):
        for log, first, last, began in remembered.undated:
            boots.append(Boot(log, first, last, age_s=clock_s - began))
    return boots


def set_battery_clock(box: Box) -> None:
    """With no clock fitted, the read fails."""
    wired, now = read_settings(box.files).wiring, utc_now()
    if not (wired.pins("i2c") and now):
        return
    # Old firmware has its pins in its code, where they may have been edited.
    if wired.is_standard() and box.has_old_firmware():
        return
    sda, scl = wired.pins("i2c")
    driver = "SoftI2C(" if wired.values["i2c_driver"] == "software" else f"I2C({i2c_bus(sda)}, "
    wires = f"machine.{driver}sda=machine.Pin({sda}), scl=machine.Pin({scl}), freq=100_000)"
    with suppress(BoardError):
        registers = box.pico.ask(
            f"wires.readfrom_mem({battery_clock.ADDRESS}, 0, {battery_clock.LENGTH})",
            first=f"import machine; wires = {wires}",
        )
        # Setting it wipes out the only sign of a flat cell.
        box.battery_clock_was_lost = not battery_clock.utc_in(registers)
        box.pico.run(
            f"for packet in {battery_clock.packets(_clock_fields(now))}:\n"
            f"    wires.writeto({battery_clock.ADDRESS}, packet)"
        )


def _clock_fields(last_reading: int) -> tuple[int, ...]:
    """The time as machine.RTC takes it. It is read afresh, since writing to the box's flash takes a while."""
    at = datetime.fromtimestamp(utc_now() or last_reading, UTC)
    return (at.year, at.month, at.day, at.weekday(), at.hour, at.minute, at.second, 0)
