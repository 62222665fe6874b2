"""What happened in a round: the doors, the choice and the result. Many rounds share one play."""

from collections import Counter
from typing import NamedTuple

from montybox.archive.sources import ID_LETTERS, IMPORTED
from montybox_fw.formats import record
from montybox_fw.games import GAMES, MONTY_HALL, game_of, is_added_game, is_known, is_rule, rules
from montybox_fw.games.mystery import MYSTERY, host_behind, is_mystery

CHOICES = (rules.STICK, rules.SWITCH)
# Two more values of `choice`, which only a table can have.
BOTH = "both"  # The row scores both choices, and `won` is the result of switching.
UNRECORDED = "unrecorded"  # The row has doors, but no choice.
# How many rounds had each choice and outcome: (SWITCH, True) counts the wins by switching.
WinsAndLosses = Counter[tuple[str, bool]]


class Play(NamedTuple):
    """All that a round has in common with others. A door that took no part, or was not recorded, is NO_DOOR.

    A kept table's id is made from these fields, in this order, so a change to them would change the ids.
    """

    source: str  # where it was played: see archive/sources.py
    label: str  # the name of the class
    rule: str  # as the log has it: a host's name, a mystery's id, or a game that has no hosts
    car: int = rules.NO_DOOR
    pick: int = rules.NO_DOOR
    opened: int = rules.NO_DOOR
    mixed: int = rules.NO_DOOR  # in Bertrand's game, the door with one prize of each kind
    first: str = ""  # and the prize that was shown first
    choice: str = ""
    final: int = rules.NO_DOOR
    won: bool = False

    @property
    def chose(self) -> bool:
        return self.choice in CHOICES

    @property
    def is_scored(self) -> bool:
        """Whether it says which choice won."""
        return self.chose or self.choice == BOTH

    @property
    def shows_the_car(self) -> bool:
        return self.car != rules.NO_DOOR and self.opened == self.car

    @property
    def game(self) -> str:
        return game_of(self.rule).name

    @property
    def has_known_game(self) -> bool:
        """Who won can be told for any host, but not for a game that was added only on the box."""
        return game_of(self.rule) in GAMES

    def with_result(self) -> "Play":
        """Work out the final door and the win. A box logs neither, since both follow from the rules."""
        if self.source == IMPORTED:
            return self._replace(won=bool(self.won))  # SQLite gives 0 or 1.
        if not self.has_known_game:
            return self
        played = record.Round(self.rule, self.car, self.mixed)
        played.pick = self.pick
        played.opened = self.opened
        played.choice = self.choice
        final = rules.NO_DOOR
        if self.chose and self.opened not in (rules.NO_DOOR, self.pick):
            final = rules.final_door(self.pick, self.opened, self.choice)
        return self._replace(final=final, won=played.won())

    def without_result(self) -> "Play":
        """As it is stored. A table's result stays, since its doors may not have been recorded."""
        if self.source == IMPORTED:
            return self
        return self._replace(final=rules.NO_DOOR, won=False)

    def is_well_formed(self) -> bool:
        """Whether a box or a table could have given these values. Whether the host cheated is not judged."""
        if not all(isinstance(text, str) for text in (self.source, self.label, self.rule)):
            return False
        doors = (self.car, self.pick, self.opened, self.mixed, self.final)
        if not all(isinstance(door, int) and door in (rules.NO_DOOR, *rules.DOORS) for door in doors):
            return False
        first_prizes = (rules.CAR, rules.GOAT) if self.mixed else ("",)
        if not is_rule(self.rule) or self.first not in first_prizes:
            return False
        if self.source == IMPORTED:
            return self._could_be_from_a_table()
        return self._could_be_from_a_box()

    def _could_be_from_a_table(self) -> bool:
        if not is_known(self.rule) or (is_mystery(self.rule) and typed_mystery_number(self.rule) is None):
            return False
        return self.choice in (*CHOICES, rules.VOID, BOTH, UNRECORDED) and self.won in (0, 1)

    def _could_be_from_a_box(self) -> bool:
        if self.mixed and game_of(self.rule) is MONTY_HALL:
            return False
        was_shown_something = self.opened or self.first or is_added_game(self.rule)
        if self.chose and not (self.pick and was_shown_something):
            return False
        return self.car != rules.NO_DOOR and self.source in ID_LETTERS and self.choice in rules.ENDINGS


def typed_mystery_rule(number: int) -> str:
    """A table's mystery has no real id. Its rule is made from the number in its column: "m0002" for 2."""
    return f"m{number:04d}"


def typed_mystery_number(rule: str) -> int | None:
    """The reverse of `typed_mystery_rule`."""
    digits = rule.removeprefix("m")
    return int(digits) if digits.isdecimal() else None


def host_of(play: Play, reveal: bool) -> str | None:
    """The host's name as a user may see it, or None in a game that has no hosts.

    A mystery is named only if the user asks to `reveal` it, and a box played it: a table does not know who.
    """
    if not is_mystery(play.rule):
        return play.rule if game_of(play.rule).has_hosts else None
    if reveal and play.source in ID_LETTERS:
        return host_behind(play.rule)
    return MYSTERY
