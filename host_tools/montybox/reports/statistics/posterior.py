"""Which host fits these plays?

Bayes' rule suits, because there are only a few hosts and the chance of any play under each is known. They
start equally likely, and each round multiplies a host's chance by how likely he was to play it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from montybox.played.coded import Ints
from montybox.played.play import Play
from montybox.played.rounds import Place, Rounds
from montybox.puzzles.confidence import Floats
from montybox.reports.statistics.likelihood import likelihood
from montybox.reports.statistics.rates import curve_steps

LEAST_CHANCE = 1e-300


@dataclass(frozen=True)
class Posterior:
    """`chances[i]` holds each host's chance after `steps[i]` rounds, starting with none."""

    hosts: Sequence[str]
    steps: Ints
    chances: Floats
    ruled_out: dict[str, Place]  # the first round that a host could not have played
    impossible: Sequence[str]  # out from the start, for a reason that the plays do not show
    slips: int  # rounds that were left out

    @property
    def final(self) -> dict[str, float]:
        return dict(zip(self.hosts, self.chances[-1].tolist(), strict=True))

    @property
    def fits_none(self) -> bool:
        return len(self.ruled_out) == len(self.hosts)


def posterior(
    rounds: Rounds, hosts: Sequence[str], impossible: Sequence[str] = (), slips: Collection[Play] = ()
) -> Posterior:
    def chance_of(play: Play, host: str) -> float:
        if host in impossible:
            return 0.0
        return 1.0 if play in slips else likelihood(host, play)  # A slip counts against nobody.

    steps = curve_steps(len(rounds))
    # A product of many chances would round to 0, so their logarithms are added instead.
    log_products = np.zeros((len(steps) + 1, len(hosts)))
    ruled_out = {}
    for column, host in enumerate(hosts):
        with np.errstate(divide="ignore"):  # The logarithm of 0 is minus infinity.
            log_of_each_play = np.log([chance_of(play, host) for play in rounds.plays])
        so_far = np.cumsum(log_of_each_play[rounds.codes])
        log_products[1:, column] = so_far[steps - 1]
        is_ruled_out = np.isinf(so_far)
        if is_ruled_out.any():
            ruled_out[host] = rounds.place(int(is_ruled_out.argmax()))
    return Posterior(
        hosts,
        steps=np.append(0, steps),
        chances=_as_chances(log_products),
        ruled_out=ruled_out,
        impossible=impossible,
        slips=int(rounds.where(lambda play: play in slips).sum()),
    )


def _as_chances(log_products: Floats) -> Floats:
    """Scales each row to add up to 1, or to 0 once every host is ruled out."""
    is_possible = np.isfinite(log_products)
    has_a_host = is_possible.any(axis=1)
    rows = log_products[has_a_host]
    # Taking off the largest first keeps the tiny products of many rounds from all rounding to 0.
    weights = np.exp(rows - rows.max(axis=1, keepdims=True))
    chances = np.zeros_like(log_products)
    chances[has_a_host] = weights / weights.sum(axis=1, keepdims=True)
    # However unlikely, a host whom no round rules out keeps a chance above zero.
    return np.where(is_possible, np.maximum(chances, LEAST_CHANCE), 0)
