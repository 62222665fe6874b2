"""Who hosts a game. A mix is several hosts, each with a chance of hosting, and a lone host is a mix of one.

Each may be one of the box's hosts, the biased host, or one that the user's program has written.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from montybox.errors import ArgumentError, Flag, InputError
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.inputs import mixes_percentages, weight_from
from montybox.puzzles.monty import BIASED, BIASED_RULE, HOST_RULES, always_offers
from montybox_fw.games import hosts
from montybox_fw.games.hosts import Host, any_door, any_goat, lowest_goat
from montybox_fw.games.mystery import MYSTERY, SUSPECTS

MOST_HOSTS = 20
# From the car's door and the pick, to a weight for every door in turn, or for some doors by their numbers.
HostFunction: TypeAlias = Callable[[int, int], Sequence[Any] | Mapping[int, Any]]
GivenHost: TypeAlias = str | Host | HostFunction
GivenHosts: TypeAlias = GivenHost | Mapping[GivenHost, Any]

_BETWEEN_HOSTS = re.compile(
    r"""\s*[;+]\s*
    | \s*,(?!\d)\s*                 # A comma that a digit follows is a decimal comma.
    | (?<=[\w%])\s+(?=[^\W\d])      # spaces alone, if a name follows them
    """,
    re.VERBOSE,
)
_BEFORE_WEIGHT = re.compile(r"\s*[:=]\s*")


class HostChance(NamedTuple):
    """A host, and his chance of hosting a round."""

    host: Host
    chance: Fraction


@dataclass(frozen=True)
class BiasedWeights:
    """The biased host's weights, for three doors."""

    bias: Fraction  # his chance of opening the higher of two goat doors

    def __call__(self, cars: Sequence[int], pick: int, closed: Sequence[int]) -> dict[int, int]:
        goats = any_goat(cars, pick, closed)
        if len(goats) == 1:
            return goats
        lower, higher = sorted(goats)
        times, out_of = self.bias.as_integer_ratio()
        return {lower: out_of - times, higher: times}


def is_tuned(host: Host) -> bool:
    """Whether `formulas` and the fast simulators are written for the way that he opens doors."""
    if host.goes_first:
        return host.weights is any_goat
    return host.weights in (any_goat, lowest_goat, any_door) or is_biased(host)


def offer_chance(host: Host, pick_is_right: bool) -> Fraction:
    return Fraction(*host.offers(pick_is_right))


def read_mix(given: GivenHosts, doors: int, bias: Fraction) -> tuple[HostChance, ...]:
    shares: dict[object, Fraction] = defaultdict(Fraction)
    for who, typed_weight in _entries(given):
        weight = weight_from("host", typed_weight)
        if isinstance(who, str):
            who = who.strip().lower()
        if who == MYSTERY:
            for suspect in SUSPECTS:
                shares[suspect] += weight / len(SUSPECTS)
        else:
            shares[who] += weight
    if not any(shares.values()) or min(shares.values()) < 0 or len(shares) > MOST_HOSTS:
        raise ArgumentError(
            lazy_gettext(
                "{host_flag} takes 1 to {most_hosts} hosts, with one weight above 0 and none below.",
                host_flag=Flag("host"),
                most_hosts=MOST_HOSTS,
            )
        )
    total = sum(shares.values())
    mix = [HostChance(_host(who, doors, bias), share / total) for who, share in shares.items()]
    names = {each.host.name for each in mix}
    if len(names) < len(mix):
        raise InputError("Two of the hosts have one name. Give each his own.")
    return tuple(each for each in mix if each.chance)


def weights_of_hosts(given: GivenHosts) -> list[object]:
    return [weight for _, weight in _entries(given)]


def mix_name(mix: Sequence[HostChance]) -> str:
    """As it could be typed after --host."""
    if len(mix) == 1:
        return mix[0].host.name
    return ",".join(f"{host.name}:{chance}" for host, chance in mix)


def is_biased(host: Host) -> bool:
    return isinstance(host.weights, BiasedWeights)


def with_offers(host: Host, if_right: Fraction, if_wrong: Fraction) -> Host:
    if not always_offers(host):
        raise ArgumentError(
            lazy_gettext(
                "{offer_if_right_flag} and {offer_if_wrong_flag} cannot go with the {name} host, "
                "who has his own rule for making offers. Leave out one or the other.",
                offer_if_right_flag=Flag("offer_if_right"),
                offer_if_wrong_flag=Flag("offer_if_wrong"),
                name=host.name,
            )
        )
    return Host(
        host.name,
        host.title,
        host.rule,
        host.weights,
        offers_if_right=if_right.as_integer_ratio(),
        offers_if_wrong=if_wrong.as_integer_ratio(),
        goes_first=host.goes_first,
    )


def _entries(given: GivenHosts) -> list[tuple[object, object]]:
    """Each host with his weight, neither of them checked yet."""
    if isinstance(given, Mapping):
        return list(given.items())
    if not isinstance(given, str):
        return [(given, 1)]
    items = _BETWEEN_HOSTS.split(given.strip())
    if mixes_percentages(items):
        raise ArgumentError(
            lazy_gettext(
                "{host_flag} mixes percentages with other weights. Put % after all of them, or none.",
                host_flag=Flag("host"),
            )
        )
    entries: list[tuple[object, object]] = []
    for item in items:
        name, *weight = _BEFORE_WEIGHT.split(item, maxsplit=1)
        entries.append((name, weight[0] if weight else 1))
    return entries


def _is_a_chance(pair: object) -> bool:
    """Whether it is a pair such as (1, 4), for one time in four."""
    if not isinstance(pair, tuple) or [type(each) for each in pair] != [int, int]:
        return False
    times, out_of = pair
    return bool(out_of > 0 and 0 <= times <= out_of)


def _host(who: object, doors: int, bias: Fraction) -> Host:
    if isinstance(who, Host):
        for chance in (who.offers_if_right, who.offers_if_wrong):
            if not _is_a_chance(chance):
                raise InputError(
                    f"The host {who.name} needs chances of an offer such as (1, 4), not {chance}."
                )
        return who
    if callable(who):
        return _from_function(who, doors)
    if who == BIASED:
        return Host(BIASED, "Biased host", BIASED_RULE.english, BiasedWeights(bias))
    if who not in hosts.NAMES:
        raise ArgumentError(
            lazy_gettext(
                "There is no {host_flag} called '{who}'. Choose from {host_rules}.",
                host_flag=Flag("host"),
                who=who,
                host_rules=", ".join(HOST_RULES),
            )
        )
    return hosts.named(str(who))


def _from_function(function: Callable[..., Any], doors: int) -> Host:
    """A host whose name is the function's, and whose rule is the first line of its docstring."""
    name = getattr(function, "__name__", "own").replace("<lambda>", "own")

    def weights(cars: Sequence[int], pick: int, closed: Sequence[int]) -> dict[int, int]:
        if len(cars) > 1:
            raise InputError(
                "A host that is a function of the car and the pick cannot play with several cars."
            )
        given = function(cars[0], pick)
        if not isinstance(given, Mapping):
            if isinstance(given, str) or not hasattr(given, "__len__") or len(given) != doors:
                raise ValueError(
                    f"it must give {doors} weights, or a dict from doors to weights, not {given!r:.60}"
                )
            given = dict(enumerate(given, start=1))
        # Doors that he has opened already drop out. One that does not exist stays, to be refused by name.
        return {
            door: weight
            for door, weight in given.items()
            if door in closed or door not in range(1, doors + 1)
        }

    # A callable with no name, such as a `partial`, has only its class's docstring.
    docstring = function.__doc__ if hasattr(function, "__name__") else None
    first_line = (docstring or "").strip().partition("\n")[0]
    return Host(name, name, first_line or "He opens doors by the weights that his function gives.", weights)
