"""What the report needs to know about a game that the box plays. Its puzzle's `on_box.py` provides it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple, Protocol

from montybox.languages import speaking
from montybox.languages.language import ENGLISH
from montybox.languages.messages import Message, from_firmware
from montybox.puzzles import PUZZLES
from montybox.puzzles.score import RunningScore
from montybox_fw.formats.record import Round
from montybox_fw.games import game_of, hosts, is_known, rules

# The side that a `Coin` shows in a round.
HEADS, TAILS, NEITHER = 0, 1, -1


class Deal(NamedTuple):
    """One way for a round to begin. All the deals of a rule are equally likely, if people pick at random."""

    car: int
    pick: int
    opened: int = rules.NO_DOOR
    mixed: int = rules.NO_DOOR  # in Bertrand's box, the door with one prize of each kind
    first: str = ""  # in Bertrand's box, the prize that is shown first
    picks_last: bool = False  # so the player can walk away without having picked

    @property
    def offers_choice(self) -> bool:
        return bool(self.first) or rules.offers_choice(self.car, self.opened)


class Sight(NamedTuple):
    """A door in a drawing of one case: what is behind it, and what happened to it."""

    prize: str
    caption: str = ""
    is_picked: bool = False


@dataclass(frozen=True)
class CheckWords:
    """How the report words one check of the audit."""

    claim: Message  # what holds in a fair game
    counted: Message  # a word or two for what was counted. Its gap: door
    # What went wrong, if the check fails. Its gaps: hits, rounds, expected, door. Only `GameWords.legal` has
    # none, because the report names each round that broke the rule instead.
    fault: Message | None = None


@dataclass(frozen=True)
class EvenDoors:
    """Something is behind each door a third of the time."""

    words: CheckWords
    door: Callable[[Deal], int]


@dataclass(frozen=True)
class Unguessable:
    """Knowing one door is no help in guessing another. With no `given`, it is the last round's door."""

    words: CheckWords
    door: Callable[[Deal], int]
    given: Callable[[Deal], int] | None = None


@dataclass(frozen=True)
class Coin:
    """Something with two outcomes is HEADS with this chance. Where it does not arise, it is NEITHER."""

    words: CheckWords
    side: Callable[[Deal], int]
    chance: Fraction = Fraction(1, 2)
    is_about_the_car: bool = False


@dataclass(frozen=True)
class NothingToCheck:
    words: CheckWords
    reason: str


Claim = EvenDoors | Unguessable | Coin | NothingToCheck
# Reasons for NothingToCheck. The report's JSON holds them as they stand here.
NO_FREE_CHOICE = "this host has no free choice"
HIDDEN = "hidden until --reveal"
UNKNOWN_HOST = "the host's rule is not known"


@dataclass(frozen=True)
class GameWords:
    """Those keyed by a choice have one wording for stick and one for switch."""

    question: Message
    vote: Message  # what a class is asked
    vote_for_neither: Message
    choice: Mapping[str, Message]
    was_right: Mapping[str, Message]  # gaps: hits, rounds, share
    is_better: Mapping[str, Message]
    did_better: Mapping[str, Message]
    in_the_long_run: Mapping[str, Message]  # gap: chance
    always: Mapping[str, Message]
    share_right: Mapping[str, Message]
    pooling: Message  # why every round counts for both choices
    legal: CheckWords  # the check that no round breaks the game's rules
    same_car: Message  # names a streak of rounds with the car in one place
    first_plays: Message | None = None  # what studies found of people's first choice, if there are any


class OnBox(Protocol):
    """What an `on_box.py` holds. mypy compares the module with this, where its puzzle returns it.

    A mode may be a host who is not known here, except in `deals` and `simulated`, which need his rule.
    """

    WORDS: GameWords

    def title(self, mode: str) -> str: ...

    def story(self, mode: str) -> str:
        """The game and its rule, in a few sentences for someone who has never met it."""

    def rule(self, mode: str) -> str:
        """What sets this mode apart, for a list of games."""

    def example(self, mode: str) -> tuple[str, Sequence[Deal]]:
        """How the page's "Why?" supposes that a round begins, and the equally likely deals that begin so."""

    def recount(self, played: Round, mode: str) -> str:
        """A round that has ended, in a sentence or two."""

    def sights(self, deal: Deal) -> tuple[Sight, ...]:
        """The doors to show for this deal, where the page shows why one choice is better."""

    def deals(self, rule: str) -> Sequence[Deal]:
        """Every way that a round can begin. One that is twice as likely is listed twice."""

    def claims(self, mode: str) -> dict[str, Claim]:
        """What the audit tests, by the keys of its JSON."""

    def simulated(self, mode: str, trials: int) -> dict[str, RunningScore]:
        """The score of each choice in a large simulation."""


def game_title(mode: str) -> str:
    """In full. The box's own may be cut short in a translation, to fit on its display."""
    with speaking(ENGLISH):
        in_english = game_of(mode).title(mode)
    return str(from_firmware(in_english))


def host_goes_first(mode: str) -> bool:
    return mode in hosts.NAMES and hosts.named(mode).goes_first


def can_be_worked_out(mode: str) -> bool:
    """Whether this computer knows both the game and its host."""
    return is_known(mode) and has_puzzle(mode)


def has_puzzle(rule: str) -> bool:
    """Whether there is an `on_box` for it. There is none for a game that was added only to the firmware."""
    return any(puzzle.name == game_of(rule).name for puzzle in PUZZLES)


@cache
def on_box(rule: str) -> OnBox:
    """For the game that has this rule or mode. The box's game and its puzzle have the same name."""
    by_name = {puzzle.name: puzzle for puzzle in PUZZLES}
    return by_name[game_of(rule).name].on_box()


def side_of(taken: object, options: Sequence[object]) -> int:
    """HEADS for the first of two options, and TAILS for the second."""
    if taken not in options:
        return NEITHER
    return HEADS if taken == options[0] else TAILS
