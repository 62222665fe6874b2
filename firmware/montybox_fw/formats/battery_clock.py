"""The registers of a DS3231 clock. A PC sets it to UTC, and the box reads it."""

ADDRESS = 0x68
LENGTH = 16  # the time, two alarms, the control register and the status register
# Kept in the unused alarms. A clock that a shop or another project has set may show any time zone.
_MARK, _MARK_AT = b"MontyBx", 7
_RUN_ON_BATTERY, _HAS_STOPPED = 0x1C, 0x80
_RANGES = ((0, 59), (0, 59), (0, 23), (1, 7), (1, 31), (1, 12), (25, 69))
_DAYS_BEFORE = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334)
_DAYS_TO_2000 = 10_957


def packets(fields: "tuple[int, ...]") -> "list[bytes]":
    """What sets it to these fields of `machine.RTC().datetime`.

    The first wipes the mark, so that a clock which was only half set is not believed.
    """
    year, month, day, weekday, hour, minute, second, _ = fields
    numbers = (second, minute, hour, weekday + 1, day, month, year - 2000)
    time = bytes(number // 10 * 16 + number % 10 for number in numbers)
    return [bytes((_MARK_AT, 0)), b"\0" + time + _MARK + bytes((_RUN_ON_BATTERY, 0))]


def utc_in(registers: bytes) -> int:
    """Seconds since 1970, or 0 if it has stopped, was not set by Montybox, or makes no sense."""
    if registers[_MARK_AT : _MARK_AT + len(_MARK)] != _MARK or registers[-1] & _HAS_STOPPED:
        return 0
    numbers = [(byte >> 4) * 10 + (byte & 15) for byte in registers[:_MARK_AT]]
    for byte, number, (least, most) in zip(registers, numbers, _RANGES):
        if byte & 15 > 9 or not least <= number <= most:
            return 0
    second, minute, hour, _, day, month, year = numbers
    leap_days = (year + 3 + (month > 2)) // 4
    days = _DAYS_TO_2000 + 365 * year + leap_days + _DAYS_BEFORE[month - 1] + day - 1
    return ((days * 24 + hour) * 60 + minute) * 60 + second
