"""Monty Hall's JSON. Scripts rely on these keys, so they may only be added to."""

from typing import Any

from montybox.puzzles.monty import RANDOM
from montybox.puzzles.monty.exact import Case
from montybox.puzzles.monty.game import Game
from montybox.puzzles.monty.simulate import MontyResult
from montybox.puzzles.monty.spread import Repeats, Spread
from montybox.puzzles.monty.strategy import Best
from montybox.puzzles.score_text import fraction_field, score_fields


def fields(result: MontyResult) -> dict[str, Any]:
    by_opened = {
        str(door): {"stick": score_fields(scores.stick), "switch": score_fields(scores.switch)}
        for door, scores in result.by_opened.items()
    }
    hosts = {
        name: {
            "prior": str(host.prior),
            "exact": fraction_field(host.given_offer.exact),
            "chance": float(host.given_offer.exact),
            "offers": host.given_offer.wins,
        }
        for name, host in result.hosts.items()
    }
    if_any = {
        "by_opened": by_opened,
        "repeat": result.repeats and _repeats(result.repeats),
        "hosts": hosts,
        "plans": {plan: score_fields(score) for plan, score in result.plans.items()},
        "best": result.best and _best(result.best),
    }
    return {
        "game": _game(result.game),
        "trials": result.trials,
        "void": result.void,
        "void_chance": float(result.void_chance),
        "stick": score_fields(result.stick),
        "switch": score_fields(result.switch),
        "cases": [_case(case) for case in result.cases],
        **{key: value for key, value in if_any.items() if value},
        "seed": result.seed,
        "stopped_early": result.stopped_early,
    }


def _game(game: Game) -> dict[str, Any]:
    if_any = {
        "offer_if_right": fraction_field(game.offer_if_right),
        "offer_if_wrong": fraction_field(game.offer_if_wrong),
        "switch_to": game.switch_to != RANDOM and game.switch_to,
        "progressive": bool(game.plans),
    }
    return {
        **{name: getattr(game, name) for name in ("doors", "cars", "open", "host")},
        "bias": fraction_field(game.bias),
        "priors": game.priors and [str(prior) for prior in game.priors],
        "pick": game.pick,
        **{key: value for key, value in if_any.items() if value},
    }


def _case(case: Case) -> dict[str, Any]:
    chances = {"chance": float(case.chance), "probability": fraction_field(case.chance)}
    return {**vars(case), **chances, "stick": str(case.stick), "switch": str(case.switch)}


def _best(best: Best) -> dict[str, Any]:
    advice = [
        {
            "pick": view.pick,
            "opened": list(view.opened),
            "host_went_first": view.host_went_first,
            "take": door,
            "exact": str(chance),
        }
        for view, door, chance in best.advice
    ]
    return {**{name: str(value) for name, value in vars(best).items() if name != "advice"}, "advice": advice}


def _repeats(repeats: Repeats) -> dict[str, Any]:
    def spread(of: Spread) -> dict[str, Any]:
        summary = {name: value for name, value in vars(of).items() if name != "scores"}
        return {**summary, "played": [s.played for s in of.scores], "wins": [s.wins for s in of.scores]}

    return {**vars(repeats), "stick": spread(repeats.stick), "switch": spread(repeats.switch)}
