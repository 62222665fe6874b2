"""Monty Hall as the box plays it: what can happen, what the audit tests, and the report's words for it."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, partial
from itertools import product

from montybox.languages.messages import from_firmware, gettext, lazy_gettext
from montybox.puzzles.box_game import (
    HEADS,
    HIDDEN,
    NEITHER,
    NO_FREE_CHOICE,
    TAILS,
    UNKNOWN_HOST,
    CheckWords,
    Claim,
    Coin,
    Deal,
    EvenDoors,
    GameWords,
    NothingToCheck,
    Sight,
    Unguessable,
    game_title,
    host_goes_first,
    side_of,
)
from montybox.puzzles.monty.host_mix import offer_chance
from montybox.puzzles.monty.simulate import simulate
from montybox.puzzles.score import RunningScore
from montybox_fw.formats.record import Round
from montybox_fw.games import hosts, is_known, rules
from montybox_fw.games.mystery import MYSTERY, SUSPECTS
from montybox_fw.games.rules import DOORS, NO_DOOR, STICK, SWITCH, other_doors

# From the car's door and the pick, to the two doors that the host has to choose between.
_TwoDoors = dict[tuple[int, int], tuple[int, int]]

WORDS = GameWords(
    question=lazy_gettext("Is switching better?"),
    vote=lazy_gettext("Which is better?"),
    vote_for_neither=lazy_gettext("No difference"),
    choice={STICK: lazy_gettext("Stick"), SWITCH: lazy_gettext("Switch")},
    was_right={
        STICK: lazy_gettext("Sticking won, or would have won, in {hits} of {rounds} ({share})."),
        SWITCH: lazy_gettext("Switching won, or would have won, in {hits} of {rounds} ({share})."),
    },
    is_better={
        STICK: lazy_gettext("No, sticking is better."),
        SWITCH: lazy_gettext("Yes, switching is better."),
    },
    did_better={
        STICK: lazy_gettext("Sticking did better in these plays."),
        SWITCH: lazy_gettext("Switching did better in these plays."),
    },
    in_the_long_run={
        STICK: lazy_gettext("In the long run, sticking wins {chance} of the time in this game."),
        SWITCH: lazy_gettext("In the long run, switching wins {chance} of the time in this game."),
    },
    always={
        STICK: lazy_gettext("In this game, sticking wins every time."),
        SWITCH: lazy_gettext("In this game, switching wins every time."),
    },
    share_right={
        STICK: lazy_gettext("Rounds in which sticking was the winning move"),
        SWITCH: lazy_gettext("Rounds in which switching was the winning move"),
    },
    pooling=lazy_gettext(
        "Whenever sticking loses, switching would have won. So every round counts, whichever was chosen."
    ),
    legal=CheckWords(lazy_gettext("Every reveal follows the host's rule"), lazy_gettext("legal")),
    same_car=lazy_gettext("Car behind the same door"),
    first_plays=lazy_gettext(
        "For comparison, about 12% of people switch on a first play (Granberg & Brown, 1995)."
    ),
)
CAR_UNIFORM = CheckWords(
    lazy_gettext("The car is behind each door equally often"),
    lazy_gettext("behind door {door}"),
    lazy_gettext(
        "The car was behind door {door} in {hits} of {rounds}, and a fair game gives about {expected}."
    ),
)
CAR_VS_PICK = CheckWords(
    lazy_gettext("The car ignores the first pick"),
    lazy_gettext("behind the pick"),
    lazy_gettext(
        "The first pick was the car's door in {hits} of {rounds}, and a fair game gives about {expected}."
    ),
)
CAR_VS_PREVIOUS = CheckWords(
    lazy_gettext("The car ignores the last round"),
    lazy_gettext("same door again"),
    lazy_gettext(
        "The car was behind the same door as last time in {hits} of {rounds}, and a fair game gives "
        "about {expected}."
    ),
)
FREE_CHOICE = CheckWords(
    lazy_gettext("The host's free choices follow his rule"),
    lazy_gettext("lower door"),
    lazy_gettext(
        "With two doors to choose from, the host opened the lower one in {hits} of {rounds}, and his "
        "rule gives about {expected}."
    ),
)
FORCED_CHOICE = CheckWords(
    lazy_gettext("The host takes the door that his rule names"),
    lazy_gettext("that door"),
    lazy_gettext("The host opened the door that his rule names in only {hits} of {rounds}."),
)
# By the choice, and whether it won.
ENDINGS = {
    (STICK, True): lazy_gettext("You stuck, and won the car."),
    (STICK, False): lazy_gettext("You stuck, and the car was behind door {car}."),
    (SWITCH, True): lazy_gettext("You switched to door {car}, and won the car."),
    (SWITCH, False): lazy_gettext("You switched, and the car was behind your first pick."),
}
# A host's own rule is worded for any number of doors. These are for someone in front of the box's three.
RULES_FOR_THREE_DOORS = {
    "classic": lazy_gettext(
        "The host knows where the car is, and always opens another door with a goat. If he has two to choose "
        "from, he takes one at random."
    ),
    "lazy": lazy_gettext(
        "The host always opens another door with a goat. If he has two to choose from, he takes the lower "
        "number."
    ),
    "ignorant": lazy_gettext(
        "The host does not know where the car is, and opens another door at random. If he finds the car, the "
        "round does not count."
    ),
    "devil": lazy_gettext(
        "The host shows a goat and offers a switch only when your pick is right. Other rounds do not count."
    ),
    "angel": lazy_gettext(
        "The host shows a goat and offers a switch only when your pick is wrong. Other rounds do not count."
    ),
    "early": lazy_gettext("The host goes first, and opens a door with a goat before you have picked."),
}
# By whether the pick was right.
OFFERS = {
    True: CheckWords(
        lazy_gettext("After a right pick, he offers as often as his rule says"),
        lazy_gettext("offers"),
        lazy_gettext(
            "After a right pick, the host offered a switch in {hits} of {rounds}, and his rule gives "
            "about {expected}."
        ),
    ),
    False: CheckWords(
        lazy_gettext("After a wrong pick, he offers as often as his rule says"),
        lazy_gettext("offers"),
        lazy_gettext(
            "After a wrong pick, the host offered a switch in {hits} of {rounds}, and his rule gives "
            "about {expected}."
        ),
    ),
}


def title(mode: str) -> str:
    return gettext("Monty Hall: {host}", host=game_title(mode))


def story(mode: str) -> str:
    prizes = gettext("One door hides a car and two hide goats.")
    if host_goes_first(mode):
        after_him = gettext("Then pick one of the other two, and stick or switch.")
        to_start = gettext("Any door's button starts a round, and is not yet your pick.")
        return f"{prizes} {to_start} {rule(mode)} {after_him}"
    course = gettext("Pick one, let the host have his turn, then stick or switch.")
    return f"{prizes} {course} {rule(mode)}"


def rule(mode: str) -> str:
    if mode == MYSTERY:
        return gettext(
            "The box has secretly chosen one of {count} hosts, and what he does is the only clue.",
            count=len(SUSPECTS),
        )
    if not is_known(mode):
        return gettext("This computer does not know this host's rule, so it gives no exact answer.")
    return str(RULES_FOR_THREE_DOORS.get(mode) or from_firmware(hosts.named(mode).rule))


def example(mode: str) -> tuple[str, list[Deal]]:
    if not host_goes_first(mode):
        return gettext("Say that you pick door 1."), [deal for deal in deals(mode) if deal.pick == 1]
    # A round in which he shows the car has no pick, and no choice to explain.
    with_a_pick = [deal for deal in deals(mode) if deal.pick] or deals(mode)
    opened = max(deal.opened for deal in with_a_pick)
    pick = other_doors(opened)[0]
    supposing = gettext(
        "Say that the host opens door {opened}, and you then pick door {pick}.", opened=opened, pick=pick
    )
    return supposing, [deal for deal in with_a_pick if deal.opened == opened and deal.pick in (pick, NO_DOOR)]


def recount(played: Round, mode: str) -> str:
    doors = {"pick": played.pick, "opened": played.opened, "car": played.car}
    if played.choice == rules.VOID and played.opened:
        return gettext(
            "The host opened door {opened} and found the car, so there was nothing to choose.", **doors
        )
    if played.choice == rules.VOID:
        what = gettext(
            "You picked door {pick}, the car was behind door {car}, and the host made no offer.", **doors
        )
        return f"{what} {rule(mode)}" if mode in hosts.NAMES else what
    if host_goes_first(mode):
        before = gettext("The host opened door {opened}, and then you picked door {pick}.", **doors)
    else:
        before = gettext("You picked door {pick}, and the host opened door {opened}.", **doors)
    return f"{before} {ENDINGS[played.choice, played.won()].format(**doors)}"


def sights(deal: Deal) -> tuple[Sight, ...]:
    captions = {deal.opened: gettext("host opens"), deal.pick: gettext("your pick")}
    return tuple(
        Sight(rules.CAR if door == deal.car else rules.GOAT, captions.get(door, ""), door == deal.pick)
        for door in DOORS
    )


@cache
def deals(rule: str) -> list[Deal]:
    host = hosts.named(rule)
    die = hosts.Die(host)
    if not host.goes_first:
        return [
            Deal(car, pick, die.opens(car, pick, throw))
            for car, pick, throw in product(DOORS, DOORS, range(die.sides))
        ]
    found = []
    for car, throw in product(DOORS, range(die.sides)):
        opened = die.opens(car, NO_DOOR, throw)
        for pick in other_doors(opened):
            # If he shows the car, the round ends before the pick. It still counts twice, to weigh the same.
            found.append(Deal(car, NO_DOOR if opened == car else pick, opened, picks_last=True))
    return found


def claims(mode: str) -> dict[str, Claim]:
    found: dict[str, Claim] = {
        "car_uniform": EvenDoors(CAR_UNIFORM, lambda deal: deal.car),
        "car_vs_pick": Unguessable(CAR_VS_PICK, lambda deal: deal.car, lambda deal: deal.pick),
        "car_vs_previous": Unguessable(CAR_VS_PREVIOUS, lambda deal: deal.car),
    }
    if mode == MYSTERY:
        return found | {"host_choice": NothingToCheck(FREE_CHOICE, HIDDEN)}
    if not is_known(mode):  # He may go first, and his door is then a clue by which to pick the car's.
        return found | {
            "car_vs_pick": NothingToCheck(CAR_VS_PICK, UNKNOWN_HOST),
            "host_choice": NothingToCheck(FREE_CHOICE, UNKNOWN_HOST),
        }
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
            found[name] = Coin(OFFERS[right], partial(_made_offer, right), offer_chance(host, right))
    return found


def simulated(mode: str, trials: int) -> dict[str, RunningScore]:
    result = simulate(trials, host=mode)
    return {STICK: result.stick, SWITCH: result.switch}


def _choices(host: hosts.Host) -> list[Claim]:
    """What can be checked about which door he opens.

    That is a coin for each chance with which he takes the lower of two doors. If he leaves nothing to chance,
    it is that he takes the door that his rule names, where two goats were open to him.
    """
    free: dict[Fraction, _TwoDoors] = defaultdict(dict)
    forced: _TwoDoors = {}
    picks = [NO_DOOR] if host.goes_first else DOORS
    for car, pick in product(DOORS, picks):
        weights = {door: weight for door, weight in host.weights((car,), pick, DOORS).items() if weight}
        if not offer_chance(host, pick_is_right=car == pick):
            continue
        goats = set(hosts.any_goat((car,), pick, DOORS))
        if len(weights) == 2:
            lower, higher = sorted(weights)
            chance = Fraction(weights[lower], weights[lower] + weights[higher])
            free[chance][car, pick] = (lower, higher)
        elif len(weights) == 1 and len(goats) == 2:
            (named,) = weights
            if named in goats:
                (other,) = goats - {named}
                forced[car, pick] = (named, other)
    if free:
        return [Coin(FREE_CHOICE, partial(_side, host, doors), chance) for chance, doors in free.items()]
    if forced:
        return [Coin(FORCED_CHOICE, partial(_side, host, forced), Fraction(1))]
    return [NothingToCheck(FREE_CHOICE, NO_FREE_CHOICE)]


def _side(host: hosts.Host, two_doors: _TwoDoors, deal: Deal) -> int:
    """Which of his two doors he opened."""
    pick = NO_DOOR if host.goes_first else deal.pick
    return side_of(deal.opened, two_doors.get((deal.car, pick), ()))


def _picked_car(deal: Deal) -> int:
    if not deal.pick:
        return NEITHER
    return HEADS if deal.pick == deal.car else TAILS


def _made_offer(after_right_pick: bool, deal: Deal) -> int:
    pick_is_right = deal.pick == deal.car
    if pick_is_right != after_right_pick:
        return NEITHER
    return HEADS if deal.opened else TAILS
