"""Monty Hall as the box plays it: what can happen, what the audit tests, and the report's words for it."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, partial
from itertools import product

from montybox.puzzles.box_game import (
    HIDDEN,
    NEITHER,
    NO_FREE_CHOICE,
    CheckWords,
    Claim,
    Coin,
    Draw,
    EvenDoors,
    GameWords,
    NothingToCheck,
    Sight,
    Unguessable,
    side_of,
)
from montybox.puzzles.monty.cast import offer_chance
from montybox.puzzles.monty.simulate import simulate
from montybox.puzzles.score import RunningScore
from montybox.words import say, told
from montybox_fw.formats.record import Round
from montybox_fw.games import game_of, hosts, rules
from montybox_fw.games.mystery import MYSTERY, SUSPECTS
from montybox_fw.games.rules import DOORS, NO_DOOR, STICK, SWITCH, other_doors

WORDS = GameWords(
    question=told("Is switching better?"),
    choice={STICK: told("Stick"), SWITCH: told("Switch")},
    was_right={
        STICK: told("Sticking was the winning move in {hits} of {rounds} ({share})."),
        SWITCH: told("Switching was the winning move in {hits} of {rounds} ({share})."),
    },
    is_better={STICK: told("No, sticking is better."), SWITCH: told("Yes, switching is better.")},
    did_better={
        STICK: told("Sticking did better in these plays."),
        SWITCH: told("Switching did better in these plays."),
    },
    in_the_long_run={
        STICK: told("In the long run, sticking wins {chance} of the time in this game."),
        SWITCH: told("In the long run, switching wins {chance} of the time in this game."),
    },
    always={
        STICK: told("In this game, sticking wins every time."),
        SWITCH: told("In this game, switching wins every time."),
    },
    share_right={
        STICK: told("Rounds in which sticking was the winning move"),
        SWITCH: told("Rounds in which switching was the winning move"),
    },
    pooling=told(
        "Whenever sticking loses, switching would have won. So every round counts, whichever was chosen."
    ),
    legal=CheckWords(told("Every reveal follows the host's rule"), told("legal")),
    same_car=told("Car behind the same door"),
    first_plays=told("For comparison, about 12% of people switch on a first play (Granberg & Brown, 1995)."),
)
CAR_UNIFORM = CheckWords(
    told("The car is behind each door equally often"),
    told("behind door {door}"),
    told("The car was behind door {door} in {hits} of {rounds}, and a fair game gives about {expected}."),
)
CAR_VS_PICK = CheckWords(
    told("The car ignores the first pick"),
    told("behind the pick"),
    told("The first pick was the car's door in {hits} of {rounds}, and a fair game gives about {expected}."),
)
CAR_VS_PREVIOUS = CheckWords(
    told("The car ignores the last round"),
    told("same door again"),
    told(
        "The car was behind the same door as last time in {hits} of {rounds}, and a fair game gives "
        "about {expected}."
    ),
)
FREE_CHOICE = CheckWords(
    told("The host's free choices follow his rule"),
    told("lower door"),
    told(
        "With two doors to choose from, the host opened the lower one in {hits} of {rounds}, and his "
        "rule gives about {expected}."
    ),
)
FORCED_CHOICE = CheckWords(
    told("The host takes the door that his rule names"),
    told("that door"),
    told("The host opened the door that his rule names in only {hits} of {rounds}."),
)
ENDINGS = {
    (rules.STICK, True): told("You stuck, and won the car."),
    (rules.STICK, False): told("You stuck, and the car was behind door {car}."),
    (rules.SWITCH, True): told("You switched to door {car}, and won the car."),
    (rules.SWITCH, False): told("You switched, and the car was behind your first pick."),
}
OFFERS = {
    True: CheckWords(
        told("After a right pick, he offers as often as his rule says"),
        told("offers"),
        told(
            "After a right pick, the host offered a switch in {hits} of {rounds}, and his rule gives "
            "about {expected}."
        ),
    ),
    False: CheckWords(
        told("After a wrong pick, he offers as often as his rule says"),
        told("offers"),
        told(
            "After a wrong pick, the host offered a switch in {hits} of {rounds}, and his rule gives "
            "about {expected}."
        ),
    ),
}


def title(mode: str) -> str:
    return say("Monty Hall: {host}", host=game_of(mode).title(mode))


def story(mode: str) -> str:
    aim = say(
        "One door hides a car and two hide goats. Pick one, let the host have his turn, then stick or switch."
    )
    if mode == MYSTERY:
        secret = say(
            "The box has secretly chosen one of {count} hosts, and what he does is the only clue.",
            count=len(SUSPECTS),
        )
        return f"{aim} {secret}"
    return f"{aim} {say(hosts.named(mode).rule)}"


def recount(played: Round, mode: str) -> str:
    doors = {"pick": played.pick, "opened": played.opened, "car": played.car}
    if played.choice == rules.VOID and played.opened:
        return say(
            "The host opened door {opened} and found the car, so there was nothing to choose.", **doors
        )
    if played.choice == rules.VOID:
        what = say(
            "You picked door {pick}, the car was behind door {car}, and the host made no offer.", **doors
        )
        return what if mode == MYSTERY else f"{what} {say(hosts.named(mode).rule)}"
    before = say("You picked door {pick}, and the host opened door {opened}.", **doors)
    return f"{before} {say(ENDINGS[played.choice, played.won()], **doors)}"


def sights(draw: Draw) -> tuple[Sight, ...]:
    captions = {draw.opened: say("host opens"), draw.pick: say("your pick")}
    return tuple(
        Sight(rules.CAR if door == draw.car else rules.GOAT, captions.get(door, ""), door == draw.pick)
        for door in DOORS
    )


@cache
def draws(rule: str) -> list[Draw]:
    host = hosts.named(rule)
    die = hosts.Die(host)
    if not host.goes_first:
        return [
            Draw(car, pick, die.opens(car, pick, throw))
            for car, pick, throw in product(DOORS, DOORS, range(die.sides))
        ]
    openings = [(car, die.opens(car, NO_DOOR, throw)) for car, throw in product(DOORS, range(die.sides))]
    return [
        Draw(car, NO_DOOR if opened == car else pick, opened, picks_last=True)
        for car, opened in openings
        for pick in other_doors(opened)
    ]


def claims(mode: str) -> dict[str, Claim]:
    found: dict[str, Claim] = {
        "car_uniform": EvenDoors(CAR_UNIFORM, lambda draw: draw.car),
        "car_vs_pick": Unguessable(CAR_VS_PICK, lambda draw: draw.car, lambda draw: draw.pick),
        "car_vs_previous": Unguessable(CAR_VS_PREVIOUS, lambda draw: draw.car),
    }
    if mode == MYSTERY:
        return found | {"host_choice": NothingToCheck(FREE_CHOICE, HIDDEN)}
    host = hosts.named(mode)
    # With one goat gone, a pick is right half the time.
    if host.goes_first and host.weights is hosts.any_goat:
        found["car_vs_pick"] = Coin(CAR_VS_PICK, _picked_car, is_about_the_car=True)
    elif host.goes_first:  # His door is a clue, so a clever player may rightly beat any fixed rate.
        del found["car_vs_pick"]
    for number, claim in enumerate(_choices(host), start=1):
        found["host_choice" if number == 1 else f"host_choice_{number}"] = claim
    for right, name in ((True, "offers_if_right"), (False, "offers_if_wrong")):
        if 0 < offer_chance(host, right) < 1:
            found[name] = Coin(OFFERS[right], partial(_withheld, right), offer_chance(host, right))
    return found


def simulated(rule: str, trials: int) -> dict[str, RunningScore]:
    result = simulate(trials, host=rule)
    return {STICK: result.stick, SWITCH: result.switch}


def _choices(host: hosts.Host) -> list[Claim]:
    """A coin for each chance with which he takes the lower of two doors.

    With none, what he must do instead.
    """
    options: dict[Fraction, dict[tuple[int, int], list[int]]] = defaultdict(dict)
    forced = {}
    for car, pick in product(DOORS, [NO_DOOR] if host.goes_first else DOORS):
        weights = {door: weight for door, weight in host.weights((car,), pick, DOORS).items() if weight}
        if not offer_chance(host, car == pick):
            continue
        if len(weights) == 2:
            options[Fraction(weights[min(weights)], sum(weights.values()))][car, pick] = sorted(weights)
        elif (
            len(goats := hosts.any_goat((car,), pick, DOORS)) == 2
            and len(weights) == 1
            and weights.keys() <= goats.keys()
        ):
            forced[car, pick] = [*weights, *(goats.keys() - weights.keys())]
    free: list[Claim] = [
        Coin(FREE_CHOICE, partial(_side, host, doors), chance) for chance, doors in options.items()
    ]
    if free or not forced:
        return free or [NothingToCheck(FREE_CHOICE, NO_FREE_CHOICE)]
    return [Coin(FORCED_CHOICE, partial(_side, host, forced), Fraction(1))]


def _side(host: hosts.Host, options: dict[tuple[int, int], list[int]], draw: Draw) -> int:
    return side_of(draw.opened, options.get((draw.car, NO_DOOR if host.goes_first else draw.pick), []))


def _picked_car(draw: Draw) -> int:
    return int(draw.pick != draw.car) if draw.pick else NEITHER


def _withheld(after_right_pick: bool, draw: Draw) -> int:
    return int(not draw.opened) if (draw.pick == draw.car) == after_right_pick else NEITHER
