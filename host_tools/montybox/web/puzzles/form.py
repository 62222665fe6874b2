"""Read a puzzle's form, whose fields are the arguments that the puzzle declares."""

from typing import TypeAlias

from montybox.errors import ArgumentError, Flag, InputError
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.monty.sweeps.axis import check_axis_count
from montybox.puzzles.puzzle import OFF, ArgumentKind, Puzzle
from montybox.web.server.query import Query

ArgumentValue: TypeAlias = str | bool | list[str]

# An address may have these flags of the command. The page always explains, and chooses its own threads.
IGNORED = {"explain", "workers"}
# A sweep has two pairs of fields: what varies, and its values.
SWEEP_FIELDS = (("sweep", "sweep_values"), ("sweep_2", "sweep_2_values"))


def field_texts(puzzle: Puzzle, query: Query) -> dict[str, str]:
    """What the address puts in each field. Those that it leaves empty or switched off are left out."""
    kinds = {argument.name: argument.kind for argument in puzzle.arguments}
    texts = {}
    for name, values in _with_sweeps_in_their_fields(query).items():
        text = _field_text(kinds.get(name, ArgumentKind.VALUE), values).strip()
        if text and name not in IGNORED:
            texts[name] = text
    return texts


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
    texts = field_texts(puzzle, query)
    arguments: dict[str, ArgumentValue] = {}
    for argument in puzzle.arguments:
        if argument.kind == ArgumentKind.SWEEP:
            if typed := _take_sweeps(puzzle, texts):
                arguments[argument.name] = typed
        elif argument.name in texts:
            arguments[argument.name] = _argument_value(argument.kind, texts[argument.name])
        elif argument.required:
            raise ArgumentError(lazy_gettext("Fill in {name}.", name=Flag(argument.name)))
    for name in texts:
        if name not in arguments:
            raise InputError(
                lazy_gettext("The address has “{name}” in it, which this puzzle does not know.", name=name)
            )
    return arguments


def _take_sweeps(puzzle: Puzzle, texts: dict[str, str]) -> list[str]:
    """Take their fields out of the `texts`, and give them as the command has them."""
    to_try = {argument.name: argument.values_to_try for argument in puzzle.arguments}
    sweeps = []
    for name_field, values_field in SWEEP_FIELDS:
        name, values = texts.pop(name_field, ""), texts.pop(values_field, "")
        if name:
            sweeps.append(f"{name}={values or to_try.get(name, '')}")
    return sweeps


def _argument_value(kind: ArgumentKind, text: str) -> ArgumentValue:
    if kind == ArgumentKind.ON_OR_OFF:
        return True
    if kind == ArgumentKind.REPEATED:
        return text.split(";")
    return text
