"""A question with its exact answer and its simulator, and how the simulator's totals become a result."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from montybox.puzzles.batches import Counts
from montybox.puzzles.monty import exact, progressive
from montybox.puzzles.monty.any_doors import AnyDoors
from montybox.puzzles.monty.any_host import AnyHost, LargeMix
from montybox.puzzles.monty.events import MIXED_WON, OFFERED, STICK_WON, SWITCH_WON, MontySimulator
from montybox.puzzles.monty.game import GameVariant, SwitchPlan
from montybox.puzzles.monty.mixed_player import WithMixedPlayer
from montybox.puzzles.monty.paths import Listing, TooManyCases, list_game
from montybox.puzzles.monty.question import Question
from montybox.puzzles.monty.result import DoorScores, HostScore, MontyResult
from montybox.puzzles.monty.spread import compare_runs
from montybox.puzzles.monty.strategy import Best, best_strategy
from montybox.puzzles.monty.three_doors import ThreeDoors
from montybox.puzzles.runner import Job, RunningTotals, curve_stops
from montybox.puzzles.score import RunningScore, SimulatedScore
from montybox_fw.games.rules import STICK, SWITCH

# A game that has formulas is listed too, to find the best strategy, if that takes no more than a moment.
QUICK_CASES = 4_000


class Strategy(NamedTuple):
    """Which of a simulator's events count a strategy's rounds and its wins, and its exact chance of a win."""

    played: int
    wins: int
    exact: Fraction


@dataclass(frozen=True)
class Solved(Job, ABC):
    """It is ready for the runner."""

    simulator: MontySimulator
    question: Question

    @abstractmethod
    def result(self, totals: RunningTotals) -> MontyResult: ...

    def unplayed(self) -> MontyResult:
        """A result of no rounds, for its exact chances."""
        game = self.question.game
        events = len(game.mix) * game.door_groups * self.simulator.events
        return self.result(RunningTotals(np.zeros(1, np.int64), np.zeros((1, events), np.int64)))


def solved(question: Question, seed: int) -> Solved:
    game, stops = question.game, curve_stops(question.trials, question.runs or 1)
    if game.plans:
        # These two are always played, to be the result's `stick` and `switch`.
        never, always = (STICK,) * (game.doors - 2), (SWITCH,) * (game.doors - 2)
        plans = list(dict.fromkeys([never, always, *game.plans]))
        strategies = {
            plan: Strategy(2 * index, 2 * index + 1, progressive.standings(game, plan)[-1].holds_car)
            for index, plan in enumerate(plans)
        }
        return DoorByDoor(progressive.Progressive(game, plans), stops, seed, question, strategies)
    listing = _listing(game)
    solution = exact.solve(game, listing)
    best = best_strategy(listing) if listing else None
    best_is_unknown = listing is None and _may_have_a_better_strategy(game)
    simulator = _fastest_simulator(game, listing)
    if game.switch_chance is not None:
        simulator = WithMixedPlayer(simulator, game.switch_chance)
    return OneChoice(simulator, stops, seed, question, solution, best, best_is_unknown)


@dataclass(frozen=True)
class OneChoice(Solved):
    solution: exact.Solution
    best: Best | None
    best_is_unknown: bool

    @property
    def strategies(self) -> list[Strategy]:
        """Sticking, switching, and then the mixed player's if there is one."""
        odds, chance = self.solution.odds, self.question.game.switch_chance
        found = [Strategy(OFFERED, STICK_WON, odds.stick), Strategy(OFFERED, SWITCH_WON, odds.switch)]
        if chance is not None:
            found.append(Strategy(OFFERED, MIXED_WON, (1 - chance) * odds.stick + chance * odds.switch))
        return found

    def result(self, totals: RunningTotals) -> MontyResult:
        game, counted = self.question.game, _Counted(self, totals)
        by_opened = {}
        for door, counts in zip(game.scored_doors, counted.by_door.tolist(), strict=False):
            if odds := self.solution.by_opened.get(door):
                by_opened[door] = DoorScores(
                    SimulatedScore(counts[OFFERED], counts[STICK_WON], odds.stick),
                    SimulatedScore(counts[OFFERED], counts[SWITCH_WON], odds.switch),
                )
        offer_chances = {name: odds.offered for name, odds in self.solution.by_host.items()}
        return replace(
            counted.result(offer_chances, *self.strategies, plans={}),
            by_opened=by_opened,
            cases=self.solution.cases,
            best=self.best,
            best_is_unknown=self.best_is_unknown,
        )


@dataclass(frozen=True)
class DoorByDoor(Solved):
    """The progressive game."""

    by_plan: dict[SwitchPlan, Strategy]  # Never switching comes first, and then always switching.

    def result(self, totals: RunningTotals) -> MontyResult:
        game, counted = self.question.game, _Counted(self, totals)
        never, always, *_ = self.by_plan
        offer_chances = {
            alone.host: hosting * progressive.standings(alone, never)[-1].goes_on
            for alone, hosting in game.by_host()
        }
        plans = {",".join(plan): self.by_plan[plan] for plan in game.plans}
        return counted.result(offer_chances, self.by_plan[never], self.by_plan[always], plans=plans)


class _Counted:
    """Reads scores from a simulator's totals. Of several runs, the first is the one in full."""

    def __init__(self, job: Solved, totals: RunningTotals) -> None:
        question, stops = job.question, totals.stops
        # By stop, by host, by scored door and by event.
        counts = totals.counts.reshape(stops.size, len(question.game.mix), -1, job.simulator.events)
        by_stop = counts.sum(axis=(1, 2))
        in_first_run = stops <= question.trials
        ends_a_run = stops % question.trials == 0

        self._question, self._seed = question, job.seed
        self._rounds = int(stops[in_first_run][-1])
        self._stopped_early = int(stops[-1]) < question.rounds
        self._curves = by_stop[in_first_run]
        self._by_run = np.diff(by_stop[ends_a_run], axis=0, prepend=0)
        # Each event's total at the end of the first run, in a row for each host, or each scored door.
        first_run = counts[in_first_run][-1]
        self._by_host: Counts = first_run.sum(axis=1)
        self.by_door: Counts = first_run.sum(axis=0)

    def score(self, strategy: Strategy) -> RunningScore:
        played, wins = self._curves[:, strategy.played], self._curves[:, strategy.wins]
        return RunningScore.at_end_of(played.tolist(), wins.tolist(), strategy.exact)

    def result(
        self,
        offer_chances: dict[str, Fraction],
        stick: Strategy,
        switch: Strategy,
        mixed: Strategy | None = None,
        *,
        plans: dict[str, Strategy],
    ) -> MontyResult:
        """The part that every kind of game has. `offer_chances` are those of each host with an offer."""
        game, sticking = self._question.game, self.score(stick)
        repeats = None
        if self._question.runs and self._by_run.size:  # It may have been stopped before the first run ended.
            repeats = compare_runs(
                self._each_run(stick),
                self._each_run(switch),
                self._each_run(mixed) if mixed else [],
                {plan: self._each_run(strategy) for plan, strategy in plans.items()},
            )
        return MontyResult(
            game=game,
            trials=self._rounds,
            seed=self._seed,
            void=self._rounds - sticking.played,
            void_chance=1 - sum(offer_chances.values(), Fraction(0)),
            stick=sticking,
            switch=self.score(switch),
            mixed=self.score(mixed) if mixed else None,
            plans={plan: self.score(strategy) for plan, strategy in plans.items()},
            by_opened={},
            repeats=repeats,
            cases=(),
            stopped_early=self._stopped_early,
            hosts=_host_scores(game, self._by_host[:, stick.played], offer_chances),
        )

    def _each_run(self, strategy: Strategy) -> list[SimulatedScore]:
        return [
            SimulatedScore(run[strategy.played], run[strategy.wins], strategy.exact)
            for run in self._by_run.tolist()
        ]


def _listing(game: GameVariant) -> Listing | None:
    if not game.has_formulas:
        return list_game(game)
    if game.has_several_hosts or _may_have_a_better_strategy(game):
        with suppress(TooManyCases):
            return list_game(game, QUICK_CASES)
    return None


def _may_have_a_better_strategy(game: GameVariant) -> bool:
    """Than always to stick, or always to switch at random. For a game that has formulas."""
    # Among three equal doors, switching is never the worse move, whichever goat a host prefers.
    is_plain = (
        game.has_three_doors and not (game.priors or game.has_several_hosts) and game.offer_if_right is None
    )
    return not (game.doors_are_alike or is_plain)


def _fastest_simulator(game: GameVariant, listing: Listing | None) -> MontySimulator:
    if game.has_formulas and not game.has_several_hosts:
        return ThreeDoors(game) if ThreeDoors.can_play(game) else AnyDoors(game)
    return AnyHost(listing) if listing else LargeMix(game)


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
