"""What a user can tell the reader of tables: its columns, their own words, and the order of a date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from montybox.errors import ArgumentError
from montybox.plays.readers.tables.cells import plain
from montybox.plays.readers.tables.dates import DAY_FIRST, MONTH_FIRST
from montybox.plays.readers.tables.headers import ROLES
from montybox.words import told

# What --value may name, and the English that its word is then read as.
MEANINGS = {
    **{word: word for word in ("stick", "switch", "win", "lose", "yes", "no", "total")},
    **{"stay": "stick", "won": "win", "loss": "lose", "lost": "lose", "car": "car", "goat": "goat"},
    **{f"door{number}": name for number, name in enumerate(("one", "two", "three"), start=1)},
}


@dataclass(frozen=True)
class Hints:
    columns: Mapping[str, str] = field(default_factory=dict)  # a role, and its header or position (#3)
    words: Mapping[str, str] = field(default_factory=dict)  # the user's word, and its English
    dates: str | None = None

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def english(self, cell: str) -> str:
        return self.words.get(_key(cell), cell) if self.words else cell


def make_hints(columns: Sequence[str] = (), values: Sequence[str] = (), dates: str | None = None) -> Hints:
    roles: dict[str, str] = {}
    for given in columns:
        role, _, header = (part.strip() for part in given.partition("="))
        if role.lower() not in ROLES or not header:
            raise ArgumentError(
                told(
                    "<column> {given} is not ROLE=HEADER. The roles are {roles}.",
                    given=given,
                    roles=", ".join(ROLES),
                )
            )
        if role.lower() in roles or header in roles.values():
            raise ArgumentError(
                told("<column> {given} repeats a role or a header. Give each once.", given=given)
            )
        roles[role.lower()] = header
    words: dict[str, str] = {}
    for given in values:
        role, _, word = (part.strip() for part in given.partition("="))
        if role.lower() not in MEANINGS or not word:
            raise ArgumentError(
                told(
                    "<value> {given} is not ROLE=WORD. The roles are {meanings}.",
                    given=given,
                    meanings=", ".join(MEANINGS),
                )
            )
        if words.setdefault(_key(word), MEANINGS[role.lower()]) != MEANINGS[role.lower()]:
            raise ArgumentError(told("<value> gives '{word}' two meanings. Keep one.", word=word))
    if dates is not None and dates.lower() not in (DAY_FIRST, MONTH_FIRST):
        raise ArgumentError(
            told(
                "<dates> must be {day_first} or {month_first}, not '{dates}'.",
                day_first=DAY_FIRST,
                month_first=MONTH_FIRST,
                dates=dates,
            )
        )
    return Hints(roles, words, dates and dates.lower())


def _key(word: str) -> str:
    """Signs such as + and - have no plain form."""
    return plain(word[:200]) or word.strip()
