"""Sentences, numbers and lists as a teacher would say them, in the language that is being spoken.

Whatever is read on a page is a whole sentence with named gaps, so that a translation can have its own order
of words and its own plurals. Code that shows something calls `say`. Code that computes, and a constant, calls
`told`, since it cannot know who will read it.
"""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import partial

from montybox.languages import speaking, spoken
from montybox.languages.language import ENGLISH

LONGEST_DENOMINATOR = 10**12


class Told(str):
    """English text that remembers how it was made, so that `say` or a template can make it again."""

    again: Callable[[], str]


def later(make: Callable[..., str], /, *arguments: object, **gaps: object) -> str:
    with speaking(ENGLISH):
        text = Told(make(*arguments, **gaps))
    text.again = partial(make, *arguments, **gaps)
    return text


def told(sentence: str, /, **gaps: object) -> str:
    return later(say, sentence, **gaps)


def told_n(one: str, many: str, count: int, /, **gaps: object) -> str:
    return later(say_n, one, many, count, **gaps)


def together(*parts: str, between: str = " ") -> str:
    """Join sentences that may have been told. Empty ones are left out."""
    return later(_joined, parts, between)


def retold(value: object) -> object:
    """Anything but told text, such as a user's own, stays as it is."""
    return value.again() if isinstance(value, Told) else value


def say(sentence: str, /, **gaps: object) -> str:
    """Whole numbers get thousands marks, so give a seed or a row's number as text."""
    if gaps:
        return _filled(spoken().on_page(sentence), gaps)
    # It may be a host's description by a user, with braces of its own.
    return sentence.again() if isinstance(sentence, Told) else spoken().on_page(sentence)


def say_n(one: str, many: str, count: int, /, **gaps: object) -> str:
    """The sentence that suits `count`, which fills the gap of that name."""
    return _filled(spoken().sentences.ngettext(one, many, count), {"count": count, **gaps})


def number(value: float, places: int = 0) -> str:
    return spoken().number(f"{value:,}" if isinstance(value, int) and not places else f"{value:,.{places}f}")


def fraction(value: Fraction) -> str:
    """A fraction too long to read becomes a decimal. It can be too small for a float."""
    if value.denominator <= LONGEST_DENOMINATOR:
        return str(value)
    return spoken().number(f"{Decimal(value.numerator) / value.denominator:.6g}")


def rounded_percent(share: float | Fraction, places: int = 0) -> str:
    return spoken().percent.format(spoken().number(f"{float(share):.{places}%}"[:-1]))


def percent(share: float | Fraction, places: int = 1) -> str:
    """Adds places as needed, so that only the impossible reads 0% and only the certain 100%."""
    if share in (0, 1):
        return rounded_percent(share)
    for shown in range(places, 11):
        if min(share, 1 - share) * 100 >= 10**-shown:
            return rounded_percent(share, shown)
    return say("almost {share}", share=rounded_percent(share >= 0.5))


def chance(exact: Fraction) -> str:
    """Such as "2/3 (66.7%)". A fraction too long to read is left out."""
    return f"{exact} ({percent(exact)})" if exact.denominator <= LONGEST_DENOMINATOR else percent(exact, 4)


def round_number(value: float) -> str:
    """For an axis, where 2 million is easier to read than its noughts."""
    size = next((size for size in (10**12, 10**9, 10**6) if value >= size), 0)
    if not size:
        return number(value)
    count, lead = int(value / size), spoken().number(f"{value / size:g}")
    if size == 10**12:
        return say_n("{lead} trillion", "{lead} trillion", count, lead=lead)
    if size == 10**9:
        return say_n("{lead} billion", "{lead} billion", count, lead=lead)
    return say_n("{lead} million", "{lead} million", count, lead=lead)


def counted(count: int, one: str, many: str = "") -> str:
    """For the terminal's own messages, which are in English only."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], most: int = 30, of: int = 0) -> str:
    """Such as "1, 2 and 3".

    A long list, or the start of a list `of` more items, ends with how many are left.
    """
    names = [str(retold(item)) for item in items]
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


def _filled(sentence: str, gaps: dict[str, object]) -> str:
    return sentence.format_map(
        {name: number(gap) if type(gap) is int else retold(gap) for name, gap in gaps.items()}
    )


def _joined(parts: Iterable[str], between: str) -> str:
    return between.join(str(retold(part)) for part in parts if part)
