"""Monty Hall's JSON. Scripts rely on these keys, so they may only be added to."""

from typing import Any

from montybox.puzzles.monty import RANDOM
from montybox.puzzles.monty.exact import Case
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.result import HostScore, MontyResult
from montybox.puzzles.monty.spread import Repeats, Spread
from montybox.puzzles.monty.strategy import Advice, Best
from montybox.puzzles.score_data import fraction_field, score_fields


def fields(result: MontyResult) -> dict[str, Any]:
    data: dict[str, Any] = {
        "game": _game(result.game),
        "trials": result.trials,
        "void": result.void,
        "void_chance": float(result.void_chance),
        **{key: score_fields(score) for key, score in result.by_score.items()},
        "cases": [_case(case) for case in result.cases],
    }
    if result.by_opened:
        data["by_opened"] = {
            str(door): {"stick": score_fields(scores.stick), "switch": score_fields(scores.switch)}
            for door, scores in result.by_opened.items()
        }
    if result.repeats:
        data["repeat"] = _repeats(result.repeats)
    if result.hosts:
        data["hosts"] = {name: _host(host) for name, host in result.hosts.items()}
    if result.plans:
        data["plans"] = {plan: score_fields(score) for plan, score in result.plans.items()}
    if result.best:
        data["best"] = _best(result.best)
    return {**data, "seed": result.seed, "stopped_early": result.stopped_early}


def _game(game: GameVariant) -> dict[str, Any]:
    data: dict[str, Any] = {
        "doors": game.doors,
        "cars": game.cars,
        "open": game.open,
        "host": game.host,
        "bias": fraction_field(game.bias),
        "priors": [str(prior) for prior in game.priors] if game.priors else None,
        "pick": game.pick,
    }
    if game.offer_if_right is not None:
        data["offer_if_right"] = fraction_field(game.offer_if_right)
        data["offer_if_wrong"] = fraction_field(game.offer_if_wrong)
    if game.switch_to != RANDOM:
        data["switch_to"] = game.switch_to
    if game.switch_chance is not None:
        data["switch_chance"] = fraction_field(game.switch_chance)
    if game.plans:
        data["progressive"] = True
    return data


def _case(case: Case) -> dict[str, Any]:
    return {
        "chance": float(case.chance),
        "picked_car": case.picked_car,
        "void": case.void,
        "stick": str(case.stick),
        "switch": str(case.switch),
        "pick": case.pick,
        "car": case.car,
        "opened": case.opened,
        "host": case.host,
        "shows_car": case.shows_car,
        "probability": fraction_field(case.chance),
    }


def _host(host: HostScore) -> dict[str, Any]:
    return {
        "prior": str(host.prior),
        "exact": fraction_field(host.given_offer.exact),
        "chance": float(host.given_offer.exact),
        "offers": host.given_offer.wins,
    }


def _best(best: Best) -> dict[str, Any]:
    return {
        "move": best.move,
        "exact": str(best.exact),
        "switch_at_random": str(best.switch_at_random),
        "switch_to_likeliest": str(best.switch_to_likeliest),
        "advice": [_advice(advice) for advice in best.advice],
    }


def _advice(advice: Advice) -> dict[str, Any]:
    return {
        "pick": advice.view.pick,
        "opened": list(advice.view.opened),
        "host_went_first": advice.view.host_went_first,
        "take": advice.door,
        "exact": str(advice.chance),
    }


def _repeats(repeats: Repeats) -> dict[str, Any]:
    plans = {plan: _spread(spread) for plan, spread in repeats.plans.items()}
    return {
        "runs": repeats.runs,
        **{name: _spread(spread) for name, spread in repeats.by_score.items()},
        "stick_ahead": repeats.stick_ahead,
        "level": repeats.level,
        "switch_ahead": repeats.switch_ahead,
        **({"plans": plans} if plans else {}),
    }


def _spread(spread: Spread) -> dict[str, Any]:
    return {
        "lowest": spread.lowest,
        "median": spread.median,
        "highest": spread.highest,
        "covering_exact": spread.covering_exact,
        "played": [score.played for score in spread.scores],
        "wins": [score.wins for score in spread.scores],
    }
