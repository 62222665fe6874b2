"""Which class of a school a name speaks of, as "7B results" does, and which year takes that class in."""

import re
from collections.abc import Iterable

# Such as "7b", "year 7" or "group a".
_NAME_OF_A_CLASS = re.compile(
    r"(class|year|grade|period|group|room|team|pupil|student)?( ?(\d\d?|[a-z])\b){1,2}"
)
_CLASS = re.compile(r"(?<![^\W_])(?:y|yr|year)?(?P<year>\d\d?)(?:[ -](?=[a-z]$))?(?P<set>[a-z])(?![^\W_])")
_YEAR = re.compile(r"(?<![^\W_])(?:y|yr|year|grade|klasse|jahrgang)[ _-]?(?P<year>\d\d?)(?![^\W_])")


def is_only_a_class(plain_name: str) -> bool:
    """Whether the whole name is that of a class, a year or a group."""
    return bool(_NAME_OF_A_CLASS.fullmatch(plain_name))


def classes_in(names: Iterable[str]) -> frozenset[str]:
    """Such as "7b"."""
    return frozenset(
        found["year"] + found["set"] for name in names for found in _CLASS.finditer(name.lower())
    )


def years_in(names: Iterable[str]) -> frozenset[str]:
    """Such as "year 7", from "Y7 maths"."""
    return frozenset(f"year {found['year']}" for name in names for found in _YEAR.finditer(name.lower()))


def years_of(classes: Iterable[str]) -> frozenset[str]:
    return frozenset(f"year {name[:-1]}" for name in classes_in(classes))
