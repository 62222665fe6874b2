"""An argument that varies, and its values as people type them or as Python gives them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.inputs import weight_from, whole_from
from montybox.puzzles.monty import CAN_VARY
from montybox.puzzles.puzzle import OFF, ON

MOST_AXES = 2
MOST_POINTS = 5_000
WHOLE_NUMBERS = ("doors", "open", "cars", "trials", "pick", "repeat", "seed")
CHANCES = ("bias", "offer_if_right", "offer_if_wrong", "switch_chance")
NUMBERS = (*WHOLE_NUMBERS, *CHANCES)
TENTH = Fraction(1, 10)

# A phone turns two dots into three, or into one sign for them. A hyphen after an "e" belongs to its number.
_RANGE = re.compile(r"(?P<first>.+?)(\.\.\.?|…|(?<=[\d%])[-–])(?P<last>[^:]+)(:(?P<step>.+))?")
# Such as 0,1..0,9:0,05
_WITH_DECIMAL_COMMAS = re.compile(r" *[01]([.,]\d+)? *(\.\.\.?|…) *[01]([.,]\d+)? *(: *0[.,]\d+ *)?")
_LEADING_ZERO = re.compile(r",0\d")  # 1,000 or 0,05


class Axis(NamedTuple):
    """Its values are `int` or `Fraction` if it is among NUMBERS, and otherwise as they were given."""

    name: str
    values: tuple[Any, ...]

    @property
    def is_a_scale(self) -> bool:
        """Whether its values are more or less of something. A door's number is only a name."""
        return self.name in NUMBERS and self.name != "pick"


def typed_axis(text: str) -> Axis:
    """Such as doors=3..10, bias=0..1:0.1 or host=classic,lazy."""
    flag, _, values = text.partition("=")
    name = flag.strip().lstrip("-").lower().replace("-", "_")
    if name not in CAN_VARY:
        names = ", ".join(each.replace("_", "-") for each in CAN_VARY)
        raise ArgumentError(
            lazy_gettext(
                "{sweep_flag} is written like doors=3..10, not '{given}'. These can vary: {names}.",
                sweep_flag=Flag("sweep"),
                given=text[:60],
                names=names,
            )
        )
    return given_axis(name, values)


def for_python(typed: Iterable[str], fixed: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments with which `sweep` does what the command does with these."""
    arguments = {name: tuple(value) if name == "plan" else value for name, value in fixed.items()}
    for text in typed:
        name, values = typed_axis(text)
        arguments.pop(name, None)  # So that the axes keep their order.
        as_typed = text.partition("=")[2].strip()
        as_a_list = [str(value) if isinstance(value, Fraction) else value for value in values]
        arguments[name] = as_typed if varies(name, as_typed) else as_a_list
    return arguments


def varies(name: str, given: object) -> bool:
    """Whether what a program gave for an argument is several values, and not one."""
    if isinstance(given, str):
        return ".." in given
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        return False  # A mapping is one mix of hosts.
    if name == "priors":
        return any(map(_is_several_weights, islice(given, MOST_POINTS)))
    return not (name == "plan" and isinstance(given, tuple))


def given_axis(name: str, given: Iterable[Any]) -> Axis:
    if isinstance(given, str) and name in CHANCES and _WITH_DECIMAL_COMMAS.fullmatch(given):
        given = given.replace(",", ".")
    is_cut_at_commas = isinstance(given, str) and name in NUMBERS and "," in given and ";" not in given
    if is_cut_at_commas and _LEADING_ZERO.search(str(given)):
        raise _doubt_about_commas(name)
    items = _typed_items(name, given) if isinstance(given, str) else given
    # One more than the limit is enough to refuse a range of any length.
    values = tuple(islice((value for item in items for value in _values_in(name, item)), MOST_POINTS + 1))
    check_points(len(values))
    if not values:
        raise ArgumentError(lazy_gettext("Give {name} some values to take.", name=Flag(name)))
    if is_cut_at_commas and _seem_cut_apart(name, values, str(given)):
        raise _doubt_about_commas(name)
    return Axis(name, values)


def check_axis_count(axes: int) -> None:
    if axes > MOST_AXES:
        raise ArgumentError(
            lazy_gettext(
                "{sweep_flag} can vary one or two things, not {count}.",
                sweep_flag=Flag("sweep"),
                count=axes,
            )
        )


def check_points(points: int) -> None:
    if points > MOST_POINTS:
        raise ArgumentError(
            lazy_gettext(
                "{sweep_flag} takes at most {most} points. Take larger steps, after a colon.",
                sweep_flag=Flag("sweep"),
                most=MOST_POINTS,
            )
        )


def _typed_items(name: str, text: str) -> list[str]:
    """Semicolons part the values that have commas in them."""
    has_commas_inside = name in ("priors", "plan") or (name == "host" and ":" in text)
    if ";" in text or has_commas_inside:
        items = text.split(";")
    else:
        text = re.sub(r"\s*(\.\.\.?|…|:|/)\s*|\s+(%)", r"\1\2", text)
        items = text.strip("[]() ").split("," if "," in text else None)
    return [item.strip() for item in items if item.strip()]


def _values_in(name: str, item: Any) -> Iterator[Any]:
    if name == "progressive":
        yield _on_or_off(str(item))
    elif name not in NUMBERS:
        yield item
    elif isinstance(item, str) and (ends := _RANGE.fullmatch(item)):
        yield from _range(name, ends["first"], ends["last"], ends["step"])
    else:
        yield _number(name, item)


def _range(name: str, first: str, last: str, typed_step: str | None) -> Iterator[int | Fraction]:
    """Both ends are included, and it may count down. In 10..50%:10, all three are percentages."""
    unit = "%" if "%" in f"{first}{last}{typed_step}" else ""
    start, end = (_number(name, text.rstrip("%") + unit) for text in (first, last))
    step = _number(name, typed_step.rstrip("%") + unit) if typed_step else _usual_step(name, end - start)
    if (end - start) * step < 0:
        step = -step
    if not step or (start != end and (end - start) // step == 0):
        raise ArgumentError(
            lazy_gettext("The step of {name} must be above 0, and no longer than its range.", name=Flag(name))
        )
    return (start + times * step for times in range((end - start) // step + 1))


def _usual_step(name: str, length: int | Fraction) -> int | Fraction:
    """A chance goes in tenths, or if those would miss its end, in ten equal steps."""
    if name not in CHANCES:
        return 1
    return TENTH if length % TENTH == 0 else length * TENTH


def _number(name: str, given: Any) -> int | Fraction:
    try:
        return weight_from(name, given) if name in CHANCES else whole_from(name, given)
    except ArgumentError:
        raise ArgumentError(
            lazy_gettext(
                "{name} cannot take '{given}'. Write a range such as {range}, or a list such as {list}.",
                name=Flag(name),
                given=str(given)[:60],
                range="0..1:0.05" if name in CHANCES else "3..10",
                list="1/4,1/2,1" if name in CHANCES else "3,10,100",
            )
        ) from None


def _on_or_off(text: str) -> bool:
    if text.lower() not in (*ON, *OFF):
        raise ArgumentError(
            lazy_gettext("{name} is on or off, not '{given}'.", name=Flag("progressive"), given=text[:60])
        )
    return text.lower() in ON


def _seem_cut_apart(name: str, values: tuple[Any, ...], text: str) -> bool:
    """Cut at its commas, 0,5 has a chance of 5, and 100..1,500 has a range that counts down."""
    has_one_twice = len(set(values)) < len(values)
    counts_down = ".." in text and list(values) != sorted(values)
    has_decimal_points = re.search(r"\d\.\d", text)
    return has_one_twice or counts_down or (name in CHANCES and max(values) > 1 and not has_decimal_points)


def _doubt_about_commas(name: str) -> ArgumentError:
    return ArgumentError(
        lazy_gettext(
            "The values of {name} seem to have commas inside them, or one comes twice. Write them like "
            "1000,10000 or 0.25,0.5, or put a semicolon after each.",
            name=Flag(name),
        )
    )


def _is_several_weights(item: object) -> bool:
    if isinstance(item, str):
        return len(re.findall(r"[^,;:\s%]+", item)) >= 3  # There are at least three doors.
    return isinstance(item, Iterable)
