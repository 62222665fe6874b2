"""A Monty Hall game solved, simulated, and the two put side by side."""

from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.batches import Counts
from montybox.puzzles.inputs import Chance, Weights, Whole, whole
from montybox.puzzles.monty import RANDOM, exact, progressive
from montybox.puzzles.monty.any_doors import AnyDoors
from montybox.puzzles.monty.any_host import AnyHost, LargeMix
from montybox.puzzles.monty.arguments import GivenPlans, make_game
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.host_mix import GivenHosts
from montybox.puzzles.monty.paths import Listing, TooManyCases, list_game
from montybox.puzzles.monty.spread import Repeats, compare_runs
from montybox.puzzles.monty.strategy import Best, best_strategy
from montybox.puzzles.monty.three_doors import ThreeDoors
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.runner import MOST_TRIALS, Progress, Runner, Simulator, curve_stops
from montybox.puzzles.score import RunningScore, SimulatedScore
from montybox_fw.games.hosts import CLASSIC
from montybox_fw.games.rules import STICK, SWITCH

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block

MOST_REPEATS = 100_000
MOST_SCORES = 500_000  # Each run keeps one for every host and scored door, or plan.
# A game that has formulas is listed too, to find the best strategy, if that takes no more than a moment.
QUICK_CASES = 4_000


@dataclass(frozen=True)
class DoorScores:
    """The rounds in which the host opened one particular door."""

    stick: SimulatedScore
    switch: SimulatedScore


@dataclass(frozen=True)
class HostScore:
    """One host of a mix. `given_offer` counts his rounds, as wins, among those that came to a choice."""

    prior: Fraction
    given_offer: SimulatedScore


@dataclass(frozen=True)
class MontyResult(PuzzleResult):
    """Each round that is not `void` scores both strategies. With `repeats`, the rest is the first run.

    `best` is None where the choice of door makes no difference, or where the game is too large to work it
    out. In that case `best_is_unknown`.
    """

    game: GameVariant
    trials: int
    seed: int
    void: int
    void_chance: Fraction = field(repr=False)
    stick: RunningScore
    switch: RunningScore
    by_opened: dict[int, DoorScores]
    repeats: Repeats | None
    cases: tuple[exact.Case, ...] = field(repr=False)
    stopped_early: bool
    hosts: dict[str, HostScore] = field(default_factory=dict)
    plans: dict[str, RunningScore] = field(default_factory=dict)
    best: Best | None = None
    best_is_unknown: bool = False

    def blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.monty.text import blocks

        return blocks(self, explain)

    def json_fields(self) -> dict[str, Any]:
        from montybox.puzzles.monty.data import fields

        return fields(self)

    def figure(self, axes: "Axes | None" = None) -> "Figure":
        from montybox.puzzles.monty.plot import draw

        return draw(self, axes)


def simulate(
    trials: Whole = 10_000,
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
    progressive: bool = False,
    plan: GivenPlans | None = None,
    repeat: Whole | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> MontyResult:
    """Play `trials` rounds of Monty Hall, and work out the exact answer beside them.

    The arguments are the flags of `montybox simulate`. One seed gives one result on any `workers` or
    `executor`. `progress(played, total)` is called now and then, and ends the run by returning True.
    """
    game = make_game(
        doors=doors,
        cars=cars,
        open=open,
        host=host,
        bias=bias,
        priors=priors,
        pick=pick,
        offer_if_right=offer_if_right,
        offer_if_wrong=offer_if_wrong,
        switch_to=switch_to,
        progressive=progressive,
        plan=plan,
    )
    trials = whole("trials", trials, 1, MOST_TRIALS)
    runs = None if repeat is None else _runs(repeat, trials, game)
    runner = Runner(seed, workers, executor, progress)
    if game.plans:
        return _progressive_game(game, runner, trials, runs)
    return _game_with_one_choice(game, runner, trials, runs)


class _Columns(NamedTuple):
    """Which of a simulator's events count a strategy's rounds, and its wins."""

    played: int
    wins: int


class _Simulation:
    """Runs a simulator, and reads scores from its totals. With `runs`, the first run is the one in full."""

    def __init__(
        self,
        game: GameVariant,
        simulator: Simulator,
        events: int,
        runner: Runner,
        trials: int,
        runs: int | None,
    ) -> None:
        totals = runner.run(simulator, curve_stops(trials, runs or 1))
        stops = totals.stops
        # By stop, by host, by scored door and by event.
        counts = totals.counts.reshape(stops.size, len(game.mix), -1, events)
        by_stop = counts.sum(axis=(1, 2))
        in_first_run = stops <= trials
        ends_a_run = stops % trials == 0

        self._game, self._seed, self._has_repeats = game, runner.seed, runs is not None
        self._rounds = int(stops[in_first_run][-1])
        self._stopped_early = int(stops[-1]) < trials * (runs or 1)
        self._curves = by_stop[in_first_run]
        self._by_run = np.diff(by_stop[ends_a_run], axis=0, prepend=0)
        # Each event's total at the end of the first run, in a row for each host, or each scored door.
        first_run = counts[in_first_run][-1]
        self.by_host: Counts = first_run.sum(axis=1)
        self.by_door: Counts = first_run.sum(axis=0)

    def score(self, columns: _Columns, chance: Fraction) -> RunningScore:
        played, wins = self._curves[:, columns.played], self._curves[:, columns.wins]
        return RunningScore.at_end_of(played.tolist(), wins.tolist(), chance)

    def result(self, odds: exact.Odds, stick: _Columns, switch: _Columns) -> MontyResult:
        """The part of the result that every kind of game has."""
        sticking = self.score(stick, odds.stick)
        repeats = None
        if self._has_repeats and self._by_run.size:  # It may have been stopped before the first run ended.
            repeats = compare_runs(self._each_run(stick, odds.stick), self._each_run(switch, odds.switch))
        return MontyResult(
            game=self._game,
            trials=self._rounds,
            seed=self._seed,
            void=self._rounds - sticking.played,
            void_chance=1 - odds.offered,
            stick=sticking,
            switch=self.score(switch, odds.switch),
            by_opened={},
            repeats=repeats,
            cases=(),
            stopped_early=self._stopped_early,
        )

    def _each_run(self, columns: _Columns, chance: Fraction) -> list[SimulatedScore]:
        return [
            SimulatedScore(run[columns.played], run[columns.wins], chance) for run in self._by_run.tolist()
        ]


def _game_with_one_choice(game: GameVariant, runner: Runner, trials: int, runs: int | None) -> MontyResult:
    listing = _listing(game)
    solution = exact.solve(game, listing)
    # Each of these simulators counts three events: an offer, a win by sticking and a win by switching.
    stick, switch = _Columns(played=0, wins=1), _Columns(played=0, wins=2)
    simulation = _Simulation(game, _simulator(game, listing), 3, runner, trials, runs)
    by_opened = {}
    for rank, door in enumerate(game.scored_doors):
        if odds := solution.by_opened.get(door):
            played, stick_wins, switch_wins = simulation.by_door[rank].tolist()
            by_opened[door] = DoorScores(
                SimulatedScore(played, stick_wins, odds.stick),
                SimulatedScore(played, switch_wins, odds.switch),
            )
    offer_chances = {name: odds.offered for name, odds in solution.by_host.items()}
    return replace(
        simulation.result(solution.odds, stick, switch),
        by_opened=by_opened,
        cases=solution.cases,
        hosts=_host_scores(game, simulation.by_host[:, stick.played], offer_chances),
        best=best_strategy(listing) if listing else None,
        best_is_unknown=listing is None and not game.doors_are_alike,
    )


def _progressive_game(game: GameVariant, runner: Runner, trials: int, runs: int | None) -> MontyResult:
    # These two are always played, to be the result's `stick` and `switch`.
    never, always = (STICK,) * (game.doors - 2), (SWITCH,) * (game.doors - 2)
    plans = [never, always, *(plan for plan in game.plans if plan not in (never, always))]
    columns = {plan: _Columns(played=2 * index, wins=2 * index + 1) for index, plan in enumerate(plans)}
    ends = {plan: progressive.standings(game, plan)[-1] for plan in plans}
    simulation = _Simulation(game, progressive.Progressive(game, plans), 2 * len(plans), runner, trials, runs)
    odds = exact.Odds(ends[never].goes_on, stick=ends[never].holds_car, switch=ends[always].holds_car)
    offer_chances = {
        alone.host: hosting * progressive.standings(alone, never)[-1].goes_on
        for alone, hosting in game.by_host()
    }
    return replace(
        simulation.result(odds, columns[never], columns[always]),
        hosts=_host_scores(game, simulation.by_host[:, columns[never].played], offer_chances),
        plans={",".join(plan): simulation.score(columns[plan], ends[plan].holds_car) for plan in game.plans},
    )


def _listing(game: GameVariant) -> Listing | None:
    if not game.has_formulas:
        return list_game(game)
    if game.has_several_hosts or not game.doors_are_alike:
        with suppress(TooManyCases):
            return list_game(game, QUICK_CASES)
    return None


def _simulator(game: GameVariant, listing: Listing | None) -> Simulator:
    """The fastest that can play this game."""
    if game.has_formulas and not game.has_several_hosts:
        return ThreeDoors(game) if ThreeDoors.can_play(game) else AnyDoors(game)
    return AnyHost(listing) if listing else LargeMix(game)


def _runs(repeat: Whole, trials: int, game: GameVariant) -> int:
    scores_a_run = len(game.mix) * (len(game.scored_doors) or len(game.plans) or 1)
    runs = whole("repeat", repeat, 1, min(MOST_REPEATS, MOST_SCORES // scores_a_run))
    if runs * trials > MOST_TRIALS:
        raise ArgumentError(
            lazy_gettext(
                "{trials_flag} times {repeat_flag} can be at most {most_trials}, not {runs}.",
                trials_flag=Flag("trials"),
                repeat_flag=Flag("repeat"),
                most_trials=MOST_TRIALS,
                runs=runs * trials,
            )
        )
    return runs


def _host_scores(
    game: GameVariant, offers: Counts, offer_chances: dict[str, Fraction]
) -> dict[str, HostScore]:
    """From how many offers each host made, and the exact chance that a round has him and an offer."""
    if not game.has_several_hosts:
        return {}
    all_offers, any_offer = int(offers.sum()), sum(offer_chances.values())
    scores = {}
    for (host, prior), his_offers in zip(game.mix, offers.tolist(), strict=True):
        given_offer = offer_chances.get(host.name, Fraction(0)) / any_offer
        scores[host.name] = HostScore(prior, SimulatedScore(all_offers, his_offers, given_offer))
    return scores
