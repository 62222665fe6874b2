"""The best that a player can do, where the closed doors are not all alike."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from montybox.puzzles.monty.paths import Listing, View
from montybox_fw.games.rules import STICK, SWITCH

DEPENDS = "depends"


class Advice(NamedTuple):
    """After seeing `view`, take `door`, which then hides a car with this chance."""

    view: View
    door: int
    chance: Fraction


@dataclass(frozen=True)
class Best:
    """Always take the likeliest closed door, your own included. That comes to STICK, SWITCH or DEPENDS."""

    move: str
    exact: Fraction
    switch_at_random: Fraction
    switch_to_likeliest: Fraction
    advice: tuple[Advice, ...] = field(repr=False)


def best_strategy(listing: Listing) -> Best | None:
    """None where it has nothing to add to a plain choice between sticking and switching."""
    game, advice = listing.game, []
    offered = stick = at_random = to_likeliest = best = Fraction(0)
    for view, chances in sorted(listing.car_chances.items()):
        seen, other = sum(chances.values(), Fraction(0)) / game.cars, listing.likeliest[view]
        own, others = chances.get(view.pick, Fraction(0)), chances.get(other, Fraction(0))
        offered, stick, to_likeliest = offered + seen, stick + own, to_likeliest + others
        at_random += (seen * game.cars - own) / game.alternatives
        best += max(own, others)
        advice.append(Advice(view, view.pick if own > others else other, max(own, others) / seen))
    if to_likeliest == at_random and best in (stick, at_random):
        return None
    move = STICK if best == stick else SWITCH if best == to_likeliest else DEPENDS
    return Best(move, best / offered, at_random / offered, to_likeliest / offered, tuple(advice))
