"""Numbers as a teacher would write them, in the language that is being spoken."""

import re
from decimal import Decimal
from fractions import Fraction

from montybox.languages import spoken
from montybox.languages.messages import gettext, ngettext

LONGEST_DENOMINATOR = 10**12
MOST_PLACES = 10
MILLION, BILLION, TRILLION = 10**6, 10**9, 10**12
_WITH_THOUSANDS_POINTS = re.compile(r"(?<!\d)(?<!\d\.)[1-9]\d{0,2}(\.\d{3})+(?!\d)")


def so_many_rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count)


def in_plain_digits(typed: str) -> str:
    """Where the language writes ten thousand as 10.000, that is what a reader means by it."""
    if spoken().thousands != ".":
        return typed
    return _WITH_THOUSANDS_POINTS.sub(lambda found: found[0].replace(".", ""), typed)


def number(value: float, places: int = 0) -> str:
    if isinstance(value, int) and not places:
        return spoken().number(f"{value:,}")  # As a float, a huge one would lose digits.
    return spoken().number(f"{value:,.{places}f}")


def fraction(value: Fraction) -> str:
    """A fraction too long to read becomes a decimal. It can be too small for a float."""
    if value.denominator <= LONGEST_DENOMINATOR:
        return str(value)
    return spoken().number(f"{Decimal(value.numerator) / value.denominator:.6g}")


def rounded_percent(share: float | Fraction, places: int = 0) -> str:
    digits = f"{float(share):.{places}%}".removesuffix("%")
    return spoken().percent.format(spoken().number(digits))


def percent(share: float | Fraction, places: int = 1) -> str:
    """Adds places as needed, so that only the impossible reads 0% and only the certain 100%."""
    if share in (0, 1):
        return rounded_percent(share)
    points_from_an_end = min(share, 1 - share) * 100
    for shown in range(places, MOST_PLACES + 1):
        if points_from_an_end >= 10**-shown:
            return rounded_percent(share, shown)
    return gettext("almost {share}", share=rounded_percent(round(share)))


def chance(exact: Fraction) -> str:
    """Such as "2/3 (66.7%)". A fraction too long to read is left out."""
    if exact.denominator <= LONGEST_DENOMINATOR:
        return f"{exact} ({percent(exact)})"
    return percent(exact, 4)


def round_number(value: float) -> str:
    """For an axis, where 2 million is easier to read than its noughts."""
    if value < MILLION:
        return number(value)
    unit = max(unit for unit in (MILLION, BILLION, TRILLION) if unit <= value)
    count, lead = int(value / unit), spoken().number(f"{value / unit:g}")
    if unit == TRILLION:
        return ngettext("{lead} trillion", "{lead} trillion", count, lead=lead)
    if unit == BILLION:
        return ngettext("{lead} billion", "{lead} billion", count, lead=lead)
    return ngettext("{lead} million", "{lead} million", count, lead=lead)
