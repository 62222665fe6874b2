"""The signs to stand beside a box. Each is true of one mode only, and hides its reason under a flap."""

from collections.abc import Sequence
from typing import NamedTuple

from montybox.languages.messages import Text, lazy_gettext
from montybox_fw.games import hosts
from montybox_fw.games.rules import CAR, GOAT


class Case(NamedTuple):
    """One of three that are equally likely."""

    prizes: Sequence[str]
    winner: Text
    captions: Sequence[Text] = ()  # one for each prize, if they need any


class Sign(NamedTuple):
    question: Text
    game: Text
    steps: Sequence[Text]
    is_for: Text
    # The rest is under the flap.
    answer: Text
    cases: Sequence[Case]
    reason: Text


_PICKED, _OPENED = lazy_gettext("your pick"), lazy_gettext("host opens")
_STICK_WINS = lazy_gettext("{choice} wins", choice=lazy_gettext("Stick"))
_SWITCH_WINS = lazy_gettext("{choice} wins", choice=lazy_gettext("Switch"))
_SAME_WINS = lazy_gettext("{choice} wins", choice=lazy_gettext("Same"))
_DIFFERENT_WINS = lazy_gettext("{choice} wins", choice=lazy_gettext("Different"))

SIGNS = {
    hosts.CLASSIC: Sign(
        question=lazy_gettext("Stick or switch?"),
        game=lazy_gettext("One door hides a car, and two hide goats. Can you win the car?"),
        steps=[
            lazy_gettext("Press a door's button to pick it."),
            lazy_gettext("The host knows where the car is. He always opens another door, with a goat."),
            lazy_gettext("Press Stick to keep your door, or Switch to take the other closed one."),
        ],
        is_for=lazy_gettext("This sign is for the Monty Hall game with the classic host."),
        answer=lazy_gettext("Switch! It wins 2 times in 3."),
        cases=[
            Case((CAR, GOAT, GOAT), _STICK_WINS, (_PICKED, _OPENED, lazy_gettext("or this one"))),
            Case((GOAT, CAR, GOAT), _SWITCH_WINS, (_PICKED, "", _OPENED)),
            Case((GOAT, GOAT, CAR), _SWITCH_WINS, (_PICKED, _OPENED, "")),
        ],
        reason=lazy_gettext(
            "Your first pick is a goat 2 times in 3. The host then shows the other goat, so switching "
            "gets you the car."
        ),
    ),
    "bertrand": Sign(
        question=lazy_gettext("Same or different?"),
        game=lazy_gettext("One door hides two cars, one two goats, and one a car and a goat."),
        steps=[
            lazy_gettext("Press a door's button to pick it."),
            lazy_gettext("It shows one of its two prizes, at random. What is the other one?"),
            lazy_gettext("Press Stick to bet on the same, or Switch to bet on different."),
        ],
        is_for=lazy_gettext("This sign is for the game called Bertrand's box."),
        answer=lazy_gettext("Same! It wins 2 times in 3."),
        cases=[
            Case((CAR, GOAT), _DIFFERENT_WINS),
            Case((CAR, CAR), _SAME_WINS),
            Case((GOAT, GOAT), _SAME_WINS),
        ],
        reason=lazy_gettext(
            "Two of the three doors hide a matching pair. You saw a car? Two of the three cars are beside "
            "another car. It is the same for goats."
        ),
    ),
}
