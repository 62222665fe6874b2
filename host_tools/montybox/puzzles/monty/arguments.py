"""Read the arguments of `simulate`, and refuse a game that has no agreed meaning."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import Message, lazy_gettext
from montybox.puzzles.inputs import (
    Chance,
    Weights,
    Whole,
    listed_weights,
    priors_from,
    probability,
    scaled_from,
    whole,
    words_in,
)
from montybox.puzzles.monty import BIASED, LIKELIEST, RANDOM, always_offers
from montybox.puzzles.monty.game import GameVariant, SwitchPlan
from montybox.puzzles.monty.host_mix import (
    GivenHosts,
    HostChance,
    is_biased,
    is_tuned,
    mix_name,
    offer_chance,
    read_mix,
    weights_of_hosts,
    with_offers,
)
from montybox_fw.games.hosts import CLASSIC, any_door
from montybox_fw.games.rules import STICK, SWITCH

DEFAULT_BIAS = Fraction(3, 4)
MOST_DOORS = 1_000_000
MOST_CARS = 1_000
# For games in which each door has a prior or a result of its own.
MOST_SEPARATE_DOORS = 1_000
MOST_PROGRESSIVE_DOORS = 100
MOST_PLANS = 16

GivenPlans: TypeAlias = str | Iterable[str | Iterable[str]]


def make_game(
    *,
    doors: Whole | None = None,
    cars: Whole = 1,
    open: Whole | None = None,
    host: GivenHosts = CLASSIC,
    bias: Chance | None = None,
    priors: Weights | None = None,
    pick: Whole | None = None,
    offer_if_right: Chance | None = None,
    offer_if_wrong: Chance | None = None,
    switch_to: str = RANDOM,
    switch_chance: Chance | None = None,
    progressive: bool = False,
    plan: GivenPlans | None = None,
) -> GameVariant:
    weights = [] if priors is None else listed_weights(priors)
    chances = None if priors is None else priors_from(weights)
    plans = _read_plans(plan or ())
    if doors is None:
        doors = _implied_doors(chances, plans)
    doors = whole("doors", doors, 3, MOST_PROGRESSIVE_DOORS if progressive or plans else MOST_DOORS)
    cars = whole("cars", cars, 1, min(doors - 1, MOST_CARS))
    if chances:
        _check_priors(len(chances), doors, cars)
    checked_bias = probability("bias", DEFAULT_BIAS if bias is None else bias)
    mix = read_mix(host, doors, checked_bias)
    name = mix_name(mix)
    has_biased_host = any(is_biased(each.host) for each in mix)
    if bias is not None and not has_biased_host:
        raise ArgumentError(
            lazy_gettext(
                "{bias_flag} means nothing to the {name} host. Add {host_flag} {biased}, or leave it out.",
                bias_flag=Flag("bias"),
                host_flag=Flag("host"),
                name=name,
                biased=BIASED,
            )
        )
    if_right = if_wrong = None
    if offer_if_right is not None or offer_if_wrong is not None:
        if_right = probability("offer_if_right", 1 if offer_if_right is None else offer_if_right)
        if_wrong = probability("offer_if_wrong", 1 if offer_if_wrong is None else offer_if_wrong)
        mix = tuple(HostChance(with_offers(each, if_right, if_wrong), chance) for each, chance in mix)
    switch_to = _read_switch_to(switch_to)
    if progressive and not plans:
        plans = _usual_plans(moves=doors - 2)
    if open is not None:
        open = whole("open", open, 0, MOST_DOORS)
    elif plans:
        open = 1
    else:
        open = doors - cars - 1
    game = GameVariant(
        doors=doors,
        cars=cars,
        open=open,
        host=name,
        bias=checked_bias if has_biased_host else None,
        priors=chances if chances and len(set(chances)) > 1 else None,
        pick=None if pick is None else whole("pick", pick, 1, doors),
        offer_if_right=if_right,
        offer_if_wrong=if_wrong,
        switch_to=switch_to,
        switch_chance=None if switch_chance is None else probability("switch_chance", switch_chance),
        plans=plans,
        mix=mix,
        scaled_from=tuple(filter(None, [scaled_from(weights), scaled_from(weights_of_hosts(host))])),
    )
    for alone, _ in game.by_host():
        if plans:
            _check_progressive(alone)
        _check_host(alone)
    return game


def _read_switch_to(given: str) -> str:
    how = str(given).strip().lower()
    if how not in (RANDOM, LIKELIEST):
        raise ArgumentError(
            lazy_gettext(
                "{switch_to_flag} must be {random} or {likeliest}, not '{switch_to}'.",
                switch_to_flag=Flag("switch_to"),
                random=RANDOM,
                likeliest=LIKELIEST,
                switch_to=given,
            )
        )
    return how


def _usual_plans(moves: int) -> tuple[SwitchPlan, ...]:
    never = (STICK,) * moves
    always = (SWITCH,) * moves
    at_the_end = (STICK,) * (moves - 1) + (SWITCH,)
    if at_the_end == always:
        return never, always
    return never, always, at_the_end


def _read_plans(given: GivenPlans) -> tuple[SwitchPlan, ...]:
    """A plan that is given twice counts once."""
    if isinstance(given, str):
        given = [given]
    plans = []
    for each in given:
        text = each if isinstance(each, str) else ",".join(each)
        moves = tuple(words_in(text.lower().replace("stay", STICK)))
        plans.append(moves)
        if not moves or set(moves) - {STICK, SWITCH}:
            raise ArgumentError(
                lazy_gettext(
                    "{plan_flag} is a list of moves such as stick,switch, not '{text}'.",
                    plan_flag=Flag("plan"),
                    text=text[:60],
                )
            )
    if len(plans) > MOST_PLANS:
        raise ArgumentError(
            lazy_gettext(
                "{plan_flag} can be given at most {most_plans} times, not {plans}.",
                plan_flag=Flag("plan"),
                most_plans=MOST_PLANS,
                plans=len(plans),
            )
        )
    return tuple(dict.fromkeys(plans))


def _check_progressive(game: GameVariant) -> None:
    moves = game.doors - 2
    for plan in game.plans:
        if len(plan) != moves:
            raise ArgumentError(
                lazy_gettext(
                    "With {doors} {doors_flag}, a {plan_flag} needs {moves} moves, not {plan}.",
                    doors_flag=Flag("doors"),
                    plan_flag=Flag("plan"),
                    doors=game.doors,
                    moves=moves,
                    plan=len(plan),
                )
            )
    if other := _clash_with_progressive(game):
        raise ArgumentError(
            lazy_gettext(
                "{progressive_flag} has no agreed meaning with {other}. Leave one of them out.",
                progressive_flag=Flag("progressive"),
                other=other,
            )
        )


def _clash_with_progressive(game: GameVariant) -> Message | None:
    if game.cars > 1:
        return lazy_gettext("several {cars_flag}", cars_flag=Flag("cars"))
    if game.open != 1:
        return lazy_gettext("{open_flag}, since one door opens at a time", open_flag=Flag("open"))
    if game.switch_to != RANDOM:
        return lazy_gettext(
            "{switch_to_flag} {likeliest}, since its switcher takes a door at random",
            switch_to_flag=Flag("switch_to"),
            likeliest=LIKELIEST,
        )
    if game.switch_chance is not None:
        return lazy_gettext("{flag}, which could be for a stage or a round", flag=Flag("switch_chance"))
    if game.offer_if_right is not None:
        return lazy_gettext(
            "{offer_if_right_flag} or {offer_if_wrong_flag}, which could be for a stage or a round",
            offer_if_right_flag=Flag("offer_if_right"),
            offer_if_wrong_flag=Flag("offer_if_wrong"),
        )
    host = game.only_host
    if host.goes_first or not is_tuned(host) or not always_offers(host):
        return lazy_gettext(
            "{host_flag} {name}, whose rule is made for a single choice",
            host_flag=Flag("host"),
            name=host.name,
        )
    return None


def _implied_doors(priors: tuple[Fraction, ...] | None, plans: tuple[SwitchPlan, ...]) -> int:
    """How many doors there are, if the user has not said."""
    if not priors:
        return len(plans[0]) + 2 if plans else 3
    # 0,2,0,3,0,5 is more likely three decimals than six weights.
    every_other_is_0 = len(priors) % 2 == 0 and not any(priors[::2])
    if len(priors) >= 6 and every_other_is_0:
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} could be {priors} weights, or half as many with decimal commas. Add "
                "{doors_flag} {priors}, or write it like 0.2,0.3,0.5.",
                priors_flag=Flag("priors"),
                doors_flag=Flag("doors"),
                priors=len(priors),
            )
        )
    return max(3, len(priors))


def _check_priors(count: int, doors: int, cars: int) -> None:
    if count > MOST_SEPARATE_DOORS:
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} takes at most {most_listed_doors} doors, not {count}.",
                priors_flag=Flag("priors"),
                most_listed_doors=MOST_SEPARATE_DOORS,
                count=count,
            )
        )
    if count != doors:
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} needs a weight for each of the {doors} doors, but has {count}.",
                priors_flag=Flag("priors"),
                doors=doors,
                count=count,
            )
        )
    if cars > 1:
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} with several {cars_flag} has no agreed meaning: a chance for each "
                "door does not say which doors hide cars together. Leave one of them out.",
                priors_flag=Flag("priors"),
                cars_flag=Flag("cars"),
            )
        )


def _check_host(game: GameVariant) -> None:
    host = game.only_host
    if game.bias is not None and not game.has_three_doors:
        raise ArgumentError(
            lazy_gettext(
                "{host_flag} biased has an agreed meaning only with 3 {doors_flag}, 1 car and 1 "
                "door opened. For a host with a favourite in a larger game, try {host_flag} lazy.",
                host_flag=Flag("host"),
                doors_flag=Flag("doors"),
            )
        )
    if host.goes_first and game.pick is not None:
        raise ArgumentError(
            lazy_gettext(
                "{host_flag} {name} with {pick_flag} has no agreed meaning: he may already have opened that "
                "door. Leave one of them out.",
                host_flag=Flag("host"),
                pick_flag=Flag("pick"),
                name=host.name,
            )
        )
    # A player who has picked a goat takes that door from the host, unless he makes no offer then.
    loses_a_goat = (
        is_tuned(host)
        and host.weights is not any_door
        and not host.goes_first
        and offer_chance(host, pick_is_right=False) > 0
    )
    goats = game.doors - game.cars
    if loses_a_goat:
        goats -= 1
    most = min(goats, game.doors - 2)
    if game.open > most:
        raise ArgumentError(
            lazy_gettext(
                "{open_flag} can be at most {most} in this game, not {open}: the host must find that many "
                "goats and still leave a door to switch to.",
                open_flag=Flag("open"),
                most=most,
                open=game.open,
            )
        )
    if game.doors > MOST_SEPARATE_DOORS and game.pick is not None and game.open == 1:
        raise ArgumentError(
            lazy_gettext(
                "{pick_flag} with {open_flag} 1 gives a result for each door, so it takes at most "
                "{most_listed_doors} {doors_flag}. Leave out {pick_flag}.",
                pick_flag=Flag("pick"),
                open_flag=Flag("open"),
                doors_flag=Flag("doors"),
                most_listed_doors=MOST_SEPARATE_DOORS,
            )
        )
