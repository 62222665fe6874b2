"""Sentences, numbers and lists as a teacher would say them, in plain ASCII.

Whatever a pupil reads is a whole sentence with named gaps, and goes through `say` or `say_n`. That is where a
translation can take its place, with its own order of words and its own plurals.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

LONGEST_DENOMINATOR = 10**12


def say(sentence: str, /, **gaps: object) -> str:
    """Whole numbers get thousands marks, so give a seed or a row's number as text."""
    if not gaps:  # It may be a host's description by a user, with braces of its own.
        return sentence
    return sentence.format_map({name: f"{gap:,}" if type(gap) is int else gap for name, gap in gaps.items()})


def say_n(one: str, many: str, count: int, /, **gaps: object) -> str:
    """The sentence that suits `count`, which fills the gap of that name."""
    return say(one if count == 1 else many, count=count, **gaps)


def fraction(number: Fraction) -> str:
    """A fraction too long to read becomes a decimal. It can be too small for a float."""
    if number.denominator <= LONGEST_DENOMINATOR:
        return str(number)
    return f"{Decimal(number.numerator) / number.denominator:.6g}"


def percent(share: float | Fraction, places: int = 1) -> str:
    """Adds places as needed, so that only the impossible reads 0% and only the certain 100%."""
    if share in (0, 1):
        return f"{float(share):.0%}"
    for shown in range(places, 11):
        if min(share, 1 - share) * 100 >= 10**-shown:
            return f"{float(share):.{shown}%}"
    return say("almost 0%") if share < 0.5 else say("almost 100%")


def chance(exact: Fraction) -> str:
    """Such as "2/3 (66.7%)". A fraction too long to read is left out."""
    return f"{exact} ({percent(exact)})" if exact.denominator <= LONGEST_DENOMINATOR else percent(exact, 4)


def round_number(value: float) -> str:
    for size, wording in (
        (10**12, "{number} trillion"),
        (10**9, "{number} billion"),
        (10**6, "{number} million"),
    ):
        if value >= size:
            return say(wording, number=f"{value / size:g}")
    return f"{value:,.0f}"


def counted(number: int, one: str, many: str = "") -> str:
    """For the terminal's own messages, which are in English only."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[object], most: int = 30, of: int = 0) -> str:
    """Such as "1, 2 and 3".

    A long list, or the start of a list `of` more items, ends with how many are left.
    """
    names = list(map(str, items))
    if left := max(of, len(names)) - len(names[:most]):
        return say("{items} and {count} more", items=", ".join(names[:most]), count=left)
    return (
        say("{items} and {last}", items=", ".join(names[:-1]), last=names[-1])
        if names[1:]
        else "".join(names)
    )


def printable(text: str) -> str:
    """A label or header could hold codes that drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
