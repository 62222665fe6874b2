"""Every way that a round can go under a rule, worked out by playing the firmware's own rules."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from montybox.plays.archive import IMPORTED
from montybox.plays.rounds import CHOICES, Play
from montybox_fw.core import rules

COINS = (0, 1)


class Draw(NamedTuple):
    """All the draws of one rule are equally likely, given a player who picks at random."""

    car: int
    pick: int
    opened: int = rules.NO_DOOR
    mixed: int = rules.NO_DOOR
    first: str = ""

    def offers_choice(self) -> bool:
        return bool(self.mixed) or rules.offers_choice(self.car, self.opened)

    def final(self, choice: str) -> int:
        return rules.NO_DOOR if self.mixed else rules.final_door(self.pick, self.opened, choice)

    def wins(self, choice: str) -> bool:
        if self.mixed:
            return rules.bertrand_won(self.pick, self.mixed, choice)
        return self.final(choice) == self.car


@cache
def draws(rule: str) -> tuple[Draw, ...]:
    """`rule` is a host's name or BERTRAND."""
    return tuple(_bertrand_draws() if rule == rules.BERTRAND else _monty_draws(rule))


def _monty_draws(host: str) -> Iterator[Draw]:
    for car, pick, coin in product(rules.DOORS, rules.DOORS, COINS):
        opened = rules.host_opens(host, car, pick, coin)
        if opened != pick:  # The early host opens first, and nobody can pick an open door.
            yield Draw(car, pick, opened)


def _bertrand_draws() -> Iterator[Draw]:
    for car, pick, coin in product(rules.DOORS, rules.DOORS, COINS):
        for mixed in rules.other_doors(car):
            yield Draw(car, pick, mixed=mixed, first=rules.bertrand_prizes(pick, car, mixed, coin)[0])


@cache
def exact_rates(rule: str) -> dict[str, Fraction]:
    """The chance that each choice wins, in a round that offers one."""
    offered = [draw for draw in draws(rule) if draw.offers_choice()]
    return {choice: Fraction(sum(draw.wins(choice) for draw in offered), len(offered)) for choice in CHOICES}


def likelihood(rule: str, play: Play) -> float:
    """The chance under `rule` of what `play` records. It is 0 if the rule forbids the play."""
    return _likelihood(rule, play._replace(box="", log="", label="", rule=""))


@cache
def _likelihood(rule: str, play: Play) -> float:
    return sum(_explains(rule, draw, play) for draw in draws(rule)) / len(draws(rule))


def _explains(rule: str, draw: Draw, play: Play) -> bool:
    if draw.offers_choice() == (play.choice == rules.VOID):
        return False
    if rule == rules.EARLY and play.choice == rules.LEFT and not play.pick:
        draw = draw._replace(pick=rules.NO_DOOR)
    pairs = [(getattr(play, name), getattr(draw, name)) for name in Draw._fields]
    if play.chose:
        if play.won != draw.wins(play.choice):
            return False
        pairs.append((play.final, draw.final(play.choice)))
    # A box records every door. In someone's table, a missing door could have been any.
    return all(seen == drawn or (not seen and play.source == IMPORTED) for seen, drawn in pairs)
