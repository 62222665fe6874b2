"""Bertrand's box as the box plays it: what can happen, what the audit tests, and the report's words."""

from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from montybox.languages.messages import gettext, lazy_gettext
from montybox.puzzles import draws
from montybox.puzzles.batches import PlainBatch
from montybox.puzzles.box_game import (
    NEITHER,
    CheckWords,
    Claim,
    Coin,
    Deal,
    EvenDoors,
    GameWords,
    Sight,
    Unguessable,
    side_of,
)
from montybox.puzzles.runner import Runner, curve_stops
from montybox.puzzles.score import RunningScore
from montybox_fw.formats.record import Round
from montybox_fw.games.bertrand import prizes_behind
from montybox_fw.games.rules import CAR, DOORS, GOAT, STICK, SWITCH, other_doors

WORDS = GameWords(
    question=lazy_gettext("Same or different?"),
    vote=lazy_gettext("Will the other prize be the same, or different?"),
    vote_for_neither=lazy_gettext("Equally likely"),
    choice={STICK: lazy_gettext("Same"), SWITCH: lazy_gettext("Different")},
    was_right={
        STICK: lazy_gettext("The second prize was the same as the first in {hits} of {rounds} ({share})."),
        SWITCH: lazy_gettext(
            "The second prize was different from the first in {hits} of {rounds} ({share})."
        ),
    },
    is_better={
        STICK: lazy_gettext("Same is the better bet."),
        SWITCH: lazy_gettext("Different is the better bet."),
    },
    did_better={
        STICK: lazy_gettext("Same did better in these plays."),
        SWITCH: lazy_gettext("Different did better in these plays."),
    },
    in_the_long_run={
        STICK: lazy_gettext("In the long run, it is the same {chance} of the time."),
        SWITCH: lazy_gettext("In the long run, it is different {chance} of the time."),
    },
    always={STICK: lazy_gettext("It is always the same."), SWITCH: lazy_gettext("It is always different.")},
    share_right={
        STICK: lazy_gettext("Rounds in which the second prize was the same"),
        SWITCH: lazy_gettext("Rounds in which the second prize was different"),
    },
    pooling=lazy_gettext(
        "Whenever one bet loses, the other would have won. So every round counts, whichever was chosen."
    ),
    legal=CheckWords(lazy_gettext("Every prize shown was behind its door"), lazy_gettext("legal")),
    same_car=lazy_gettext("Two cars behind the same door"),
)

# By the first prize, and whether the other was the same.
SEEN = {
    (CAR, True): lazy_gettext("Door {pick} showed a car, and its other prize was a car too."),
    (CAR, False): lazy_gettext("Door {pick} showed a car, and its other prize was a goat."),
    (GOAT, True): lazy_gettext("Door {pick} showed a goat, and its other prize was a goat too."),
    (GOAT, False): lazy_gettext("Door {pick} showed a goat, and its other prize was a car."),
}
# By the bet, and whether it won.
BETS = {
    (STICK, True): lazy_gettext("You bet on the same, and were right."),
    (STICK, False): lazy_gettext("You bet on the same, and were wrong."),
    (SWITCH, True): lazy_gettext("You bet on different, and were right."),
    (SWITCH, False): lazy_gettext("You bet on different, and were wrong."),
}


def title(mode: str) -> str:
    return gettext("Bertrand's box")


def story(mode: str) -> str:
    return gettext(
        "One door hides two cars, one two goats, and one a car and a goat. Pick a door and see one of its "
        "prizes, then bet whether the other is the same or different."
    )


def rule(mode: str) -> str:
    return story(mode)


def example(mode: str) -> tuple[str, list[Deal]]:
    return gettext("Say that you pick door 1."), [deal for deal in deals(mode) if deal.pick == 1]


def recount(played: Round, mode: str) -> str:
    is_same = played.pick != played.mixed
    seen = SEEN[played.first, is_same].format(pick=played.pick)
    bet = str(BETS[played.choice, played.won()])
    return f"{seen} {bet}"


def sights(deal: Deal) -> tuple[Sight, ...]:
    """Only the picked door matters: the prize that it shows, and its other one."""
    first, other = prizes_behind(deal.pick, deal.car, deal.mixed, deal.first == CAR)
    return Sight(first, gettext("you see"), is_picked=True), Sight(other, gettext("its other prize"))


@cache
def deals(rule: str) -> list[Deal]:
    return [
        Deal(car, pick, mixed=mixed, first=prizes_behind(pick, car, mixed, coin)[0])
        for car, pick, coin in product(DOORS, DOORS, (0, 1))
        for mixed in other_doors(car)
    ]


def claims(mode: str) -> dict[str, Claim]:
    return {
        "car_uniform": EvenDoors(
            CheckWords(
                lazy_gettext("The two cars are behind each door equally often"),
                lazy_gettext("behind door {door}"),
                lazy_gettext(
                    "The two cars were behind door {door} in {hits} of {rounds}, and a fair game gives "
                    "about {expected}."
                ),
            ),
            lambda deal: deal.car,
        ),
        "car_vs_pick": Unguessable(
            CheckWords(
                lazy_gettext("The two cars ignore the pick"),
                lazy_gettext("behind the pick"),
                lazy_gettext(
                    "The picked door hid the two cars in {hits} of {rounds}, and a fair game gives "
                    "about {expected}."
                ),
            ),
            lambda deal: deal.car,
            lambda deal: deal.pick,
        ),
        "car_vs_previous": Unguessable(
            CheckWords(
                lazy_gettext("The two cars ignore the last round"),
                lazy_gettext("same door again"),
                lazy_gettext(
                    "The two cars were behind the same door as last time in {hits} of {rounds}, and a "
                    "fair game gives about {expected}."
                ),
            ),
            lambda deal: deal.car,
        ),
        "host_choice": Coin(
            CheckWords(
                lazy_gettext("The mixed door shows either prize first"),
                lazy_gettext("car first"),
                lazy_gettext(
                    "The door with one of each showed its car first in {hits} of {rounds}, and a fair "
                    "game gives about {expected}."
                ),
            ),
            lambda deal: side_of(deal.first, (CAR, GOAT)) if deal.pick == deal.mixed else NEITHER,
        ),
        "mixed_even": Coin(
            CheckWords(
                lazy_gettext("The mixed door is either of the other two"),
                lazy_gettext("lower door"),
                lazy_gettext(
                    "The door with one of each was the lower of its two possible doors in {hits} of "
                    "{rounds}, and a fair game gives about {expected}."
                ),
            ),
            lambda deal: side_of(deal.mixed, other_doors(deal.car)),
        ),
        "mixed_vs_pick": Unguessable(
            CheckWords(
                lazy_gettext("The mixed door ignores the pick"),
                lazy_gettext("behind the pick"),
                lazy_gettext(
                    "The picked door hid one of each in {hits} of {rounds}, and a fair game gives "
                    "about {expected}."
                ),
            ),
            lambda deal: deal.mixed,
            lambda deal: deal.pick,
        ),
    }


def simulated(mode: str, trials: int) -> dict[str, RunningScore]:
    """The puzzle counts only the draws that begin with gold. On the box, every round is a bet."""
    rounds = _Rounds(deals(mode))
    totals = Runner().run(rounds, curve_stops(trials))
    played, (same, different) = totals.stops.tolist(), totals.counts.T.tolist()
    exact = Fraction(int(rounds.is_same.sum()), rounds.is_same.size)
    return {
        STICK: RunningScore.at_end_of(played, same, exact),
        SWITCH: RunningScore.at_end_of(played, different, 1 - exact),
    }


class _Rounds:
    """Each round draws one deal: where the prizes are, the pick, and which prize shows first."""

    chunk_rounds = draws.CHUNK_ROUNDS

    def __init__(self, every_deal: list[Deal]) -> None:
        self.is_same = np.array([len({sight.prize for sight in sights(deal)}) == 1 for deal in every_deal])

    def play(self, random: np.random.Generator) -> PlainBatch:
        is_same = self.is_same.take(draws.draw_below(random, self.is_same.size))
        return PlainBatch([is_same, ~is_same])
