"""What a user can tell the reader of tables: the columns, their own words, and what no column says."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.played.ranges import range_from
from montybox.readers.grid import Row
from montybox.readers.tables.roles import Role
from montybox.readers.tables.words import cells
from montybox.readers.tables.words.dates import DAY_FIRST, MONTH_FIRST, ORDERS

# What --value may name, and the English that its word is then read as.
MEANINGS = {
    "stick": "stick",
    "switch": "switch",
    "win": "win",
    "lose": "lose",
    "yes": "yes",
    "no": "no",
    "total": "total",
    "stay": "stick",
    "won": "win",
    "loss": "lose",
    "lost": "lose",
    "car": "car",
    "goat": "goat",
    "door1": "one",
    "door2": "two",
    "door3": "three",
}
EVERY_TABLE = ""
_VOCABULARIES: tuple[Mapping[str, object], ...] = (
    cells.CHOICE_WORDS,
    cells.OUTCOME_WORDS,
    cells.YES_NO,
    cells.NAMED_DOORS,
)


@dataclass
class TableHints:
    columns: dict[str, Role] = field(default_factory=dict)  # a header or a position such as #3, and its role
    # The user's word, and its English. A 1 may be a switch in one column and a win in another.
    words: dict[str, list[str]] = field(default_factory=dict)
    choice: str = ""  # what every player chose
    skip: list[range] = field(default_factory=list)  # rows, as a spreadsheet numbers them

    def as_json(self) -> str:
        """Only what another table with the same headers would share."""
        return json.dumps({"columns": self.columns, "words": self.words})

    @classmethod
    def from_json(cls, text: str) -> "TableHints":
        kept = json.loads(text)
        return cls({header: Role(role) for header, role in kept["columns"].items()}, kept["words"])

    def english(self, cell: str) -> str:
        """The cell itself, unless it is one of the user's words."""
        meanings = self.words.get(cells.word(cell))
        return meanings[0] if meanings else cell

    def roles_under(self, headers: Row) -> dict[int, Role]:
        """The role that the user gives each column, by its index."""
        return {index: role for name, role in self.columns.items() for index in columns_called(name, headers)}


@dataclass(frozen=True)
class Hints:
    """For all the tables of a report."""

    by_table: dict[str, TableHints] = field(default_factory=dict)
    dates: str | None = None  # whether the day or the month comes first
    label: str = ""  # the class of every table's rounds
    leave_out: Collection[str] = ()  # the keys of tables and files
    count: Collection[str] = ()  # the keys of tables that count even if they seem to repeat others

    @property
    def are_about_reading(self) -> bool:
        return bool(self.by_table or self.dates or self.label)

    def for_table(self, key: str, borrowed: TableHints | None = None) -> TableHints:
        """What is said about this table overrules what is said about all.

        A table with no columns of its own takes those `borrowed` from one with the same headers.
        """
        general = self.by_table.get(EVERY_TABLE, TableHints())
        own = self.by_table.get(key, TableHints())
        if borrowed and not own.columns:
            own = replace(own, columns=borrowed.columns, words=borrowed.words | own.words)
        own_roles = set(own.columns.values())
        general_columns = {name: role for name, role in general.columns.items() if role not in own_roles}
        return TableHints(
            columns=general_columns | own.columns,
            words=general.words | own.words,
            choice=own.choice or general.choice,
            skip=general.skip + own.skip,
        )


def columns_called(name: str, headers: Row) -> list[int]:
    """The indexes of the columns that a user means: by an exact header, a position, or a similar header."""
    exact = [index for index, header in enumerate(headers) if header.strip() == name]
    if exact:
        return exact
    if re.fullmatch(r"#[1-9]\d{0,2}", name):
        index = int(name.removeprefix("#")) - 1
        return [index] if index < len(headers) else []
    plain_name = cells.plain(name)
    if not plain_name:
        return []
    return [index for index, header in enumerate(headers) if cells.plain(header) == plain_name]


def make_hints(
    columns: Sequence[str] = (),
    values: Sequence[str] = (),
    dates: str | None = None,
    choices: Sequence[str] = (),
    label: str = "",
    skips: Sequence[str] = (),
    leave_out: Sequence[str] = (),
    count: Sequence[str] = (),
) -> Hints:
    """Each column, value, choice or skip may begin with one table's name and a colon."""
    by_table: defaultdict[str, TableHints] = defaultdict(TableHints)
    for given in columns:
        _add_column(by_table, given)
    for given in values:
        _add_value(by_table, given)
    for given in choices:
        _add_choice(by_table, given)
    for given in skips:
        table, _, rows = given.rpartition(":")
        by_table[table].skip += [range_from(each, "skip") for each in rows.split(",")]
    return Hints(dict(by_table), _date_order(dates), label, leave_out, count)


def _add_column(by_table: defaultdict[str, TableHints], given: str) -> None:
    parts = _parts(given, list(Role))
    if not parts:
        raise ArgumentError(
            lazy_gettext(
                "{column_flag} {given} is not ROLE=HEADER. The roles are {roles}.",
                column_flag=Flag("column"),
                given=given,
                roles=", ".join(Role),
            )
        )
    table, role, header = parts
    columns = by_table[table].columns
    if header in columns and columns[header] != role:
        raise ArgumentError(
            lazy_gettext(
                "{column_flag} gives '{header}' two roles. Keep one.",
                column_flag=Flag("column"),
                header=header,
            )
        )
    columns[header] = Role(role)


def _add_value(by_table: defaultdict[str, TableHints], given: str) -> None:
    parts = _parts(given, MEANINGS)
    if not parts:
        raise ArgumentError(
            lazy_gettext(
                "{value_flag} {given} is not ROLE=WORD. The roles are {meanings}.",
                value_flag=Flag("value"),
                given=given,
                meanings=", ".join(MEANINGS),
            )
        )
    table, meaning, word = parts
    english = by_table[table].words.setdefault(cells.word(word), [])
    english.append(MEANINGS[meaning])
    # A word may mean both a switch and a win, since no column holds both. It may not mean stick and switch.
    for vocabulary in _VOCABULARIES:
        if len({vocabulary[each] for each in english if each in vocabulary}) > 1:
            raise ArgumentError(
                lazy_gettext(
                    "{value_flag} gives '{word}' two meanings. Keep one.", value_flag=Flag("value"), word=word
                )
            )


def _add_choice(by_table: defaultdict[str, TableHints], given: str) -> None:
    table, _, word = given.rpartition(":")
    choice = cells.meaning(word, cells.CHOICE_WORDS)
    if not choice or by_table[table].choice not in ("", choice):
        raise ArgumentError(
            lazy_gettext(
                "{all_flag} must be either stick or switch, not '{given}'.", all_flag=Flag("all"), given=given
            )
        )
    by_table[table].choice = choice


def _date_order(given: str | None) -> str | None:
    if given is None:
        return None
    if given.lower() not in ORDERS:
        raise ArgumentError(
            lazy_gettext(
                "{dates_flag} must be {day_first} or {month_first}, not '{dates}'.",
                dates_flag=Flag("dates"),
                day_first=DAY_FIRST,
                month_first=MONTH_FIRST,
                dates=given,
            )
        )
    return given.lower()


def _parts(given: str, names: Collection[str]) -> tuple[str, str, str] | None:
    """The three parts of TABLE:NAME=TEXT, where the table may be left out."""
    pattern = rf"(?:(?P<table>.*?):)??\s*(?P<name>{'|'.join(names)})\s*=\s*(?P<text>\S.*)"
    found = re.fullmatch(pattern, given, re.IGNORECASE | re.DOTALL)
    if not found:
        return None
    return found["table"] or EVERY_TABLE, found["name"].lower(), found["text"].strip()
