"""Numbers as people type them. Anything that could be read in two ways is refused."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from math import isclose, isfinite, lcm
from typing import TypeAlias

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext

Whole: TypeAlias = int | float | str
Chance: TypeAlias = Fraction | float | str
Weights: TypeAlias = Iterable[Chance] | str

LONGEST_NUMBER = 60
MOST_WEIGHT_DIGITS = 200
MOST_SIMPLE_DENOMINATOR = 10**6
ROUNDING_ERROR = 1e-14  # of a float, after a few sums with numbers near 1

# 10.000 is ten to some readers and ten thousand to others, so it is none of these.
_WHOLE = re.compile(
    r"""[+-]?(
        \d+(\.0)?                                 # 10000, or a float such as 3.0
        | \d{1,3}([,_ ']\d{2,3})*[,_ ']\d{3}      # 10,000 or 1,00,000
        | \d+(\.\d+)?e\+?\d{1,2}                  # 1e4 or 2.5e6
    )""",
    re.ASCII | re.VERBOSE,
)
_POINTED_MILLIONS = re.compile(r"\d{1,3}(\.\d{3}){2,}", re.ASCII)  # 1.000.000 can only be a million.
_CHANCE = re.compile(
    r"""[+-]?(
        \d+[ ]?/[ ]?0*[1-9]\d*                    # 1/4, but never 1/0
        | (\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?       # 0.25, .25 or 25e-2
    )[ ]?%?""",
    re.ASCII | re.VERBOSE,
)
# Lists in which a comma seems to be the decimal mark.
_DECIMAL_COMMAS_AND_SPACES = re.compile(r"\d+,\d+%?( +\d+(,\d+)?%?)+")  # 0,2 0,3 0,5
_DECIMAL_COMMAS_AND_COMMAS = re.compile(r"\d+,\d+%?(, +\d+,\d+%?)+")  # 0,2, 0,3, 0,5
_LEADING_ZERO = re.compile(r"(^|, *)0\d")  # 0,05,0,95
_COLON_OR_SPACE = re.compile(r"\s*:\s*|\s+(?![\s%])")  # but not the space in "25 %"


def whole(name: str, given: Whole, least: int, most: int) -> int:
    number = whole_from(name, given)
    if not least <= number <= most:
        raise ArgumentError(
            lazy_gettext(
                "{name} must be from {least} to {most}, not {number}.",
                name=Flag(name),
                least=least,
                most=most,
                number=number,
            )
        )
    return number


def whole_from(name: str, given: Whole) -> int:
    """Read 10000, 10,000, 10_000 or 1e4."""
    text = _tidy(name, given)
    if isinstance(given, float) and isfinite(given):
        text = str(meant_by(given))
    if _POINTED_MILLIONS.fullmatch(text):
        text = text.replace(".", "")
    number = Fraction(re.sub("[,_ ']", "", text)) if _WHOLE.fullmatch(text) else None
    if number is None or number.denominator != 1:
        raise ArgumentError(
            lazy_gettext(
                "{name} must be a whole number, written like 3, 10,000 or 1e6, not '{given}'.",
                name=Flag(name),
                given=given,
            )
        )
    return int(number)


def probability(name: str, given: Chance) -> Fraction:
    """Read 0.25, 0,25, 1/4 or 25%."""
    number = weight_from(name, given)
    if not 0 <= number <= 1:
        raise ArgumentError(
            lazy_gettext(
                "{name} must be a chance from 0 to 1, such as 0.75, 3/4 or 75%, not {given}.",
                name=Flag(name),
                given=given,
            )
        )
    return number


def priors_from(given: Weights) -> tuple[Fraction, ...]:
    """Read weights such as 2,1,1 or 50%,25%,25%, and scale them to add up to 1."""
    items = listed_weights(given)
    weights = [weight_from("priors", item) for item in items]
    if not any(weights) or min(weights) < 0:
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} needs at least one weight above 0 and none below, such as 2,1,1.",
                priors_flag=Flag("priors"),
            )
        )
    denominator = 1
    for weight in weights:
        denominator = lcm(denominator, weight.denominator)
        if denominator > 10**MOST_WEIGHT_DIGITS:
            raise ArgumentError(
                lazy_gettext(
                    "{priors_flag} need a common denominator of at most {most_weight_digits} "
                    "digits. Round them.",
                    priors_flag=Flag("priors"),
                    most_weight_digits=MOST_WEIGHT_DIGITS,
                )
            )
    total = sum(weights)
    above_zero = [str(item) for item, weight in zip(items, weights, strict=True) if weight]
    if total != 1 and mixes_percentages(above_zero):
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} mixes percentages with other numbers. Put % after all of them, or none.",
                priors_flag=Flag("priors"),
            )
        )
    return tuple(weight / total for weight in weights)


def scaled_from(items: Iterable[object]) -> Fraction | None:
    """What they add up to, if they were meant as chances and do not add up to 1. Check them first."""
    weights = [weight_from("priors", item) for item in items]
    are_chances = any(0 < weight < 1 for weight in weights) and max(weights) <= 1
    return sum(weights, Fraction(0)) if are_chances and sum(weights) != 1 else None


def listed_weights(given: Weights) -> list[Chance]:
    if isinstance(given, str):
        return list(_split(given))
    return list(given) if isinstance(given, Iterable) else [given]


def words_in(text: str) -> list[str]:
    """Spaces, commas or semicolons may part them."""
    return re.findall(r"[^\s,;]+", text)


def mixes_percentages(texts: list[str]) -> bool:
    """Whether some have a % sign and some do not."""
    with_sign = [text for text in texts if "%" in text]
    return 0 < len(with_sign) < len(texts)


def _split(text: str) -> list[str]:
    """Where the comma is the decimal mark, lists are written with semicolons or spaces."""
    text = text.strip().strip("[]()")
    if ";" in text:
        return text.split(";")
    if "," not in text or _DECIMAL_COMMAS_AND_SPACES.fullmatch(text):
        return _COLON_OR_SPACE.split(text)
    if _LEADING_ZERO.search(text) or _DECIMAL_COMMAS_AND_COMMAS.fullmatch(text):
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} seems to have commas inside its numbers. Write it like 0.2,0.3,0.5.",
                priors_flag=Flag("priors"),
            )
        )
    return text.split(",")


def weight_from(name: str, given: object) -> Fraction:
    text = _tidy(name, given).replace(",", ".")
    if not _CHANCE.fullmatch(text):
        raise ArgumentError(
            lazy_gettext(
                "{name} takes numbers written like 0.25, 1/4 or 25%, not '{given}'.",
                name=Flag(name),
                given=given,
            )
        )
    if isinstance(given, float):
        return Fraction(0) if abs(given) < ROUNDING_ERROR else meant_by(given)
    number = Fraction(text.replace(" ", "").removesuffix("%"))
    return number / 100 if "%" in text else number


def meant_by(number: float) -> Fraction:
    """Whoever writes 1 / 3 in Python means a third, and whoever gets 0.30000000000000004 means 3/10."""
    as_printed = Fraction(str(number))
    simple = as_printed.limit_denominator(MOST_SIMPLE_DENOMINATOR)
    is_just_missed = isclose(simple, number, rel_tol=ROUNDING_ERROR, abs_tol=ROUNDING_ERROR)
    return simple if simple and is_just_missed else as_printed


def _tidy(name: str, given: object) -> str:
    """Undo what word processors do to digits, spaces and signs."""
    if isinstance(given, int):  # Python refuses to turn a huge one into text.
        too_long = abs(given) >= 10**LONGEST_NUMBER
    else:
        too_long = len(str(given)) > LONGEST_NUMBER
    if too_long:
        raise ArgumentError(
            lazy_gettext(
                "{name} takes numbers of at most {longest_number} characters.",
                name=Flag(name),
                longest_number=LONGEST_NUMBER,
            )
        )
    text = "".join(map(_plain_character, str(given)))
    return text.replace("−", "-").replace("’", "'").strip().lower()


def _plain_character(character: str) -> str:
    """Wide digits and unusual spaces become plain ones. Others must not: 10² is not 102."""
    if unicodedata.decomposition(character).startswith(("<wide>", "<noBreak>", "<compat> 0020")):
        return unicodedata.normalize("NFKC", character)
    return character
