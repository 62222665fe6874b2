"""Read a puzzle's form, whose fields are the arguments that the puzzle declares."""

import re
from typing import TypeAlias

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.languages.numbers import in_plain_digits, number
from montybox.puzzles.monty.sweeps.axis import check_axis_count
from montybox.puzzles.puzzle import OFF, Argument, ArgumentKind, Puzzle
from montybox.web.server.query import Query

ArgumentValue: TypeAlias = str | bool | list[str]

# The command's other flags, and what a link gathers on its way through a mail or a social network.
_HARMLESS_NAMES = re.compile(r"explain|workers|utm_\w+|\w+clid")
WHOLE_KINDS = (ArgumentKind.COUNT, ArgumentKind.INTEGER)
# A sweep has two pairs of fields: what varies, and its values.
SWEEP_FIELDS = (("sweep", "sweep_values"), ("sweep_2", "sweep_2_values"))


def form_values(puzzle: Puzzle, query: Query) -> dict[str, str]:
    """A field that must be filled in starts with its example, so that the page opens with an answer."""
    values = {argument.name: argument.example for argument in puzzle.arguments if argument.required}
    values |= _field_texts(puzzle, query)
    for argument in puzzle.arguments:
        if argument.kind == ArgumentKind.CHOICE and argument.name in values:
            values[argument.name] = _as_the_command_takes(argument, values[argument.name])
    return values


def unknown_names(puzzle: Puzzle, query: Query) -> list[str]:
    """Those in the address that are no field, and may have been meant for one."""
    known = {argument.name for argument in puzzle.arguments}.union(*SWEEP_FIELDS)
    return [name for name in query if name not in known and not _HARMLESS_NAMES.fullmatch(name)]


def _field_texts(puzzle: Puzzle, query: Query) -> dict[str, str]:
    """What the address puts in each field. Those that it leaves empty or switched off are left out."""
    kinds = {argument.name: argument.kind for argument in puzzle.arguments}
    texts = {}
    for name, values in _with_sweeps_in_their_fields(query).items():
        if text := _field_text(kinds.get(name, ArgumentKind.VALUE), values).strip():
            texts[name] = text
    return texts


def example_of(argument: Argument) -> str:
    """As the reader would type it."""
    if argument.example.isdecimal():
        return number(int(argument.example))
    titles = {choice.value: str(choice.title).lower() for choice in argument.choices}
    return re.sub("[a-z]+", lambda word: titles.get(word[0], word[0]), argument.example)


def _as_the_command_takes(argument: Argument, typed: str) -> str:
    """With the reader's own numbers and words put into English. The Python on the page needs that too."""
    if argument.kind in WHOLE_KINDS:
        return in_plain_digits(typed)
    text = typed
    if argument.kind == ArgumentKind.WORDS:  # In "Gold Gold", nothing would say where a box ends.
        return text
    names = {
        str(name): choice.value
        for choice in argument.choices
        for name in (choice.title, choice.short_name)
        if name
    }
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?i)\b{re.escape(name)}\b", names[name], text)
    return text


def _with_sweeps_in_their_fields(query: Query) -> Query:
    """An address may give them as the command does: sweep=doors=3..10, once or twice."""
    typed = [text for text in query.get("sweep", []) if "=" in text]
    query = dict(query)
    for (name_field, values_field), text in zip(SWEEP_FIELDS, typed, strict=False):
        name, _, values = text.partition("=")
        query |= {name_field: [name.replace("-", "_")], values_field: [values]}
    return query


def _field_text(kind: ArgumentKind, values: list[str]) -> str:
    """An address may give one name several times, but a field holds one text."""
    if kind == ArgumentKind.WORDS:
        return " ".join(values)
    if kind == ArgumentKind.REPEATED:
        return "; ".join(values)
    if kind == ArgumentKind.ON_OR_OFF:
        return "" if values[-1].lower() in OFF else "on"
    return values[-1]


def read_arguments(puzzle: Puzzle, query: Query) -> dict[str, ArgumentValue]:
    """For the puzzle's function, which checks their values itself."""
    check_axis_count(len(query.get("sweep", [])))  # The form has no fields for more.
    texts = _field_texts(puzzle, query)
    arguments: dict[str, ArgumentValue] = {}
    for argument in puzzle.arguments:
        if argument.kind == ArgumentKind.SWEEP:
            if typed := _take_sweeps(puzzle, texts):
                arguments[argument.name] = typed
        elif argument.name in texts:
            arguments[argument.name] = _argument_value(
                argument.kind, _as_the_command_takes(argument, texts[argument.name])
            )
        elif argument.required:
            raise ArgumentError(lazy_gettext("Fill in {name}.", name=Flag(argument.name)))
    return arguments


def _take_sweeps(puzzle: Puzzle, texts: dict[str, str]) -> list[str]:
    """Take their fields out of the `texts`, and give them as the command has them."""
    by_name = {argument.name: argument for argument in puzzle.arguments}
    sweeps = []
    for name_field, values_field in SWEEP_FIELDS:
        name, values = texts.pop(name_field, ""), texts.pop(values_field, "")
        if varied := by_name.get(name):
            values = _as_the_command_takes(varied, values) or varied.values_to_try
        if name:
            sweeps.append(f"{name}={values}")
    return sweeps


def _argument_value(kind: ArgumentKind, text: str) -> ArgumentValue:
    if kind == ArgumentKind.ON_OR_OFF:
        return True
    if kind == ArgumentKind.REPEATED:
        return text.split(";")
    return text
