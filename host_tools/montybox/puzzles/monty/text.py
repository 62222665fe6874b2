"""A Monty Hall result in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.languages.messages import from_firmware, gettext, lazy_gettext, listed, ngettext
from montybox.languages.numbers import chance, fraction, number, percent, so_many_rounds
from montybox.puzzles.monty import RANDOM
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.phrases import (
    game_extras,
    game_name,
    host_name,
    plan_name,
    score_name,
)
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.spread import Repeats, Spread
from montybox.puzzles.monty.strategy import DEPENDS, Best
from montybox.puzzles.monty.working import advice_table, working
from montybox.puzzles.score import RunningScore
from montybox.puzzles.score_text import agreement, score_cells, score_headers
from montybox.views.blocks import MOST_ROWS, Block, Table, Tip, Verdict, ends_of
from montybox_fw.games.rules import STICK, SWITCH

MOST_IN_A_HEADLINE = 3
BEST_STRATEGIES = {
    STICK: lazy_gettext("The best strategy is to stick, which wins {chance}."),
    SWITCH: lazy_gettext("The best strategy is to switch to the likeliest door, which wins {chance}."),
    DEPENDS: lazy_gettext(
        "The best strategy is to stick or switch by what you have seen, which wins {chance}."
    ),
}


def blocks(result: MontyResult, explain: bool) -> Iterator[Block]:
    yield from _simulation(result)
    yield Verdict("\n".join(_conclusions(result)))
    yield from _details(result, explain)


def page_blocks(result: MontyResult, explain: bool) -> Iterator[Block]:
    *advice, how_it_agrees = _conclusions(result)
    are_in_the_advice = result.best_is_unknown and result.game.alternatives > 1
    yield Verdict("" if are_in_the_advice else _exact_chances(result), heading=advice[0] if advice else "")
    yield from _simulation(result)
    yield "\n".join([*advice[1:], how_it_agrees])
    yield from _details(result, explain)


def _simulation(result: MontyResult) -> Iterator[Block]:
    yield _introduction(result.game)
    yield _played(result)
    rows = [
        (name, number(score.wins), *score_cells(score)) for name, score in _scores_by_name(result).items()
    ]
    yield Table(("", gettext("Wins"), *score_headers()), rows)


def _conclusions(result: MontyResult) -> list[str]:
    scores = _scores_by_name(result)
    return [*(_best_plan(scores) if result.plans else _advice(result)), agreement(scores.values())]


def _exact_chances(result: MontyResult) -> str:
    """Of each way to play, and of switching after each door if a host's favourite makes those differ."""
    scores = list(_scores_by_name(result).items())[:MOST_IN_A_HEADLINE]
    sentences = [
        gettext("{choice} wins {chance}.", choice=name, chance=chance(score.exact)) for name, score in scores
    ]
    by_door = {door: after.switch.exact for door, after in result.by_opened.items()}
    if len(set(by_door.values())) > 1 and len(by_door) < MOST_IN_A_HEADLINE:
        sentences += [
            gettext("After he opens door {door}, switching wins {chance}.", door=door, chance=chance(exact))
            for door, exact in by_door.items()
        ]
    return " ".join(sentences)


def _details(result: MontyResult, explain: bool) -> Iterator[Block]:
    # With `explain`, the working ends with this table.
    if result.best and result.best.move == DEPENDS and not explain:
        yield from advice_table(result.best)
    if result.hosts:
        yield from _hosts(result)
    if result.by_opened:
        yield from _by_opened(result)
    if result.repeats:
        yield from _repeats(result.repeats, result.trials)
    if explain:
        yield from working(result)


def _introduction(game: GameVariant) -> str:
    lines = [gettext("Monty Hall: {game}.", game=game_name(game))]
    if not game.has_several_hosts:
        lines.append(str(from_firmware(game.only_host.rule)))
    return "\n".join(lines + game_extras(game))


def _scores_by_name(result: MontyResult) -> dict[str, RunningScore]:
    if not result.plans:
        return {score_name(key): score for key, score in result.by_score.items()}
    named = {plan_name(plan): score for plan, score in result.plans.items()}
    # Long plans can share a shortened name. Then all are written out.
    return named if len(named) == len(result.plans) else result.plans


def _played(result: MontyResult) -> str:
    seed = str(result.seed)
    if result.repeats:
        played = ngettext(
            "First run: {count} round, seed {seed}.",
            "First run: {count} rounds, seed {seed}.",
            result.trials,
            seed=seed,
        )
    else:
        played = ngettext(
            "{count} round, seed {seed}.", "{count} rounds, seed {seed}.", result.trials, seed=seed
        )
    if not result.void_chance:
        return played
    gaps = {"void": result.void, "chance": chance(result.void_chance), "played": result.stick.played}
    if result.plans:
        void = gettext(
            "Void when never switching: {void}, with an exact chance of {chance}. Each plan has its own "
            "void rounds.",
            **gaps,
        )
    else:
        void = gettext(
            "Void: {void}, with an exact chance of {chance}. That leaves {played} to score.", **gaps
        )
    return f"{played}\n{void}"


def _advice(result: MontyResult) -> list[str]:
    stick, switch, game = result.stick.exact, result.switch.exact, result.game
    if result.best:
        is_worse = game.switch_to == RANDOM and result.best.switch_to_likeliest > switch
        return _best(result.best, stick, random_switch_is_worse=is_worse)
    if result.best_is_unknown and game.alternatives > 1:
        return [
            gettext(
                "Sticking wins {stick}, and switching at random {switch}.",
                stick=chance(stick),
                switch=chance(switch),
            ),
            gettext(
                "Choosing the door with care may do better, but this game is too large to work that out here."
            ),
        ]
    if stick == switch:
        return [gettext("Switching makes no difference.")]
    if stick == 0:
        return [gettext("Switching is better: sticking never wins.")]
    if switch == 0:
        return [gettext("Sticking is better: switching never wins.")]
    ratio = max(stick, switch) / min(stick, switch)
    often = gettext("twice") if ratio == 2 else gettext("{ratio} times", ratio=fraction(ratio))
    if switch > stick:
        return [gettext("Switching is better: it wins {often} as often as sticking.", often=often)]
    return [gettext("Sticking is better: it wins {often} as often as switching.", often=often)]


def _best(best: Best, stick: Fraction, random_switch_is_worse: bool) -> list[str]:
    sentences = [BEST_STRATEGIES[best.move].format(chance=chance(best.exact))]
    if best.move == STICK and best.switch_to_likeliest == stick:
        sentences.append(gettext("Switching to the likeliest door does just as well."))
    elif random_switch_is_worse and best.move != SWITCH:
        sentences.append(
            gettext(
                "Always switching to the likeliest door would win {chance}.",
                chance=chance(best.switch_to_likeliest),
            )
        )
    if random_switch_is_worse:
        sentences.append(gettext("The switcher in the table does worse, because he takes a door at random."))
    return sentences


def _best_plan(scores: dict[str, RunningScore]) -> list[str]:
    if len(scores) == 1:
        return []
    highest = max(score.exact for score in scores.values())
    best = [name for name, score in scores.items() if score.exact == highest]
    if len(best) == len(scores):
        return [gettext("These plans do equally well.")]
    return [
        gettext("Best of these plans: {plans}, with {chance}.", plans=listed(best), chance=chance(highest))
    ]


def _hosts(result: MontyResult) -> Iterator[Block]:
    yield gettext("An offer is a clue to who the host is. Once a switch has been offered, it was:")
    rows = []
    for name, host in result.hosts.items():
        after_offer = score_cells(host.given_offer)
        rows.append((host_name(name), chance(host.prior), after_offer.exact, after_offer.share))
    yield Table(
        (
            gettext("Host"),
            gettext("Before\nthe round"),
            gettext("After an offer,\nexact"),
            gettext("After an offer,\nsimulated"),
        ),
        rows,
    )


def _by_opened(result: MontyResult) -> Iterator[Block]:
    yield gettext("By the door that the host opened:")
    rows = []
    for door, scores in result.by_opened.items():
        name, rounds = gettext("Door {door}", door=door), number(scores.stick.played)
        stick, switch = score_cells(scores.stick), score_cells(scores.switch)
        rows.append((name, rounds, stick.share, stick.exact, switch.share, switch.exact))
    headers = (
        "",
        gettext("Rounds"),
        gettext("Stick\nwon"),
        gettext("Stick\nexact"),
        gettext("Switch\nwon"),
        gettext("Switch\nexact"),
    )
    yield Table(headers, ends_of(rows))
    if len(rows) > MOST_ROWS:
        yield Tip("--json lists every door.")


def _repeats(repeats: Repeats, trials: int) -> Iterator[Block]:
    # One decimal place up to 99,999 rounds, and another for each hundred times as many.
    places = max(1, len(str(trials)) // 2 - 1)

    def cell(rate: float | None) -> str:
        return "-" if rate is None else percent(rate, places)

    def row(name: str, spread: Spread) -> tuple[str, ...]:
        covering = gettext("{hits} of {total}", hits=spread.covering_exact, total=repeats.runs)
        return name, cell(spread.lowest), cell(spread.median), cell(spread.highest), covering

    rounds = so_many_rounds(trials)
    yield ngettext(
        "The share won in {count} run of {rounds}:",
        "The share won in {count} runs of {rounds}:",
        repeats.runs,
        rounds=rounds,
    )
    yield Table(
        (
            "",
            gettext("Lowest"),
            gettext("Median"),
            gettext("Highest"),
            gettext("Intervals that hold\nthe exact answer"),
        ),
        [row(plan_name(plan), spread) for plan, spread in repeats.plans.items()]
        or [row(score_name(key), spread) for key, spread in repeats.by_score.items()],
    )
    if repeats.plans:
        return
    yield ngettext(
        "Switching came out ahead in {count} run, sticking in {stick}, and neither in {level}.",
        "Switching came out ahead in {count} runs, sticking in {stick}, and neither in {level}.",
        repeats.switch_ahead,
        stick=repeats.stick_ahead,
        level=repeats.level,
    )
