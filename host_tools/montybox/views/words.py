"""Numbers and lists as a teacher would say them, in plain ASCII."""

from collections.abc import Iterable
from fractions import Fraction

LONGEST_DENOMINATOR = 10**12


def percent(share: float | Fraction, places: int = 1) -> str:
    """Adds places as needed, so that only the impossible reads 0% and only the certain 100%."""
    if share in (0, 1):
        return f"{float(share):.0%}"
    for shown in range(places, 11):
        if min(share, 1 - share) * 100 >= 10**-shown:
            return f"{float(share):.{shown}%}"
    return "almost 0%" if share < 0.5 else "almost 100%"


def chance(exact: Fraction) -> str:
    """Such as "2/3 (66.7%)". A fraction too long to read is left out."""
    return f"{exact} ({percent(exact)})" if exact.denominator <= LONGEST_DENOMINATOR else percent(exact, 4)


def round_number(value: float) -> str:
    for size, name in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if value >= size:
            return f"{value / size:g} {name}"
    return f"{value:,.0f}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last
