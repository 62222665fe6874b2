"""Bertrand's box worked step by step, in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.puzzles.bertrand.boxes import CLASSIC_BOXES
from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.views.puzzles.phrases import box_name, fraction, metal
from montybox.views.puzzles.tables import SCORE_HEADERS, Block, Grid, score_cells, verdict
from montybox.views.words import chance, counted

MOST_TERMS = 6
HOW_OFTEN = {Fraction(0): "never", Fraction(1): "always"}


def blocks(result: BertrandResult) -> Iterator[Block]:
    coin, steps = metal(result.puzzle.observed), result.working.steps
    yield (
        f"Bertrand's box: choose a box at random and draw a coin. It is {coin}. What is the chance that "
        f"a second coin, from the same box, is {coin} too?"
    )
    yield f"Answer: {chance(result.exact)}"
    yield Grid(
        ("Box", "Prior", f"Likelihood\nof {coin}", "Prior x\nlikelihood", "Posterior", f"Second\nis {coin}"),
        [
            (
                box_name(step.box),
                *map(fraction, (step.prior, step.likelihood, step.seen, step.posterior)),
                fraction(step.second) if step.alike else "-",
            )
            for step in steps
        ],
    )
    yield f"Marginal: P(first is {coin}) = {_sum([(s.prior, s.likelihood) for s in steps], result.marginal)}"
    yield _counting(result, coin)
    yield _conditioning(result, coin)
    yield _bayes(result, coin)
    yield _temptation(result, coin)
    score = result.score
    yield (
        f"Simulation: {counted(result.trials, 'draw')}, seed {result.seed}. "
        f"Only those that began with {coin} are counted."
    )
    yield Grid(
        (f"First\n{coin}", f"Both\n{coin}", *SCORE_HEADERS),
        [(f"{score.played:,}", f"{score.wins:,}", *score_cells(score))],
    )
    yield verdict([score])
    yield (
        "Compared with Monty Hall: in the classic form of each, a clue rules out one of three cases, and the "
        "two that are left look equal but are not. Box GG always shows gold, and GS half the time. Pick door "
        "1, and the host always opens 3 if the car is behind 2, but half the time if it is behind 1. Either "
        "way the odds are 2 to 1. Here they favour the same metal again; there they favour the other door."
    )


def _sum(products: list[tuple[Fraction, ...]], total: Fraction) -> str:
    """Such as "1/3 x 1 + 1/3 x 1/2 = 1/2". Terms that come to 0 are left out of a long sum."""
    if len(products) > MOST_TERMS:
        products = [factors for factors in products if all(factors)] or products[:1]
    terms = [" x ".join(map(fraction, factors)) for factors in products]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = ["..."]
    return " = ".join(dict.fromkeys([" + ".join(terms), fraction(total)]))


def _steps(heading: str, lines: list[str], *endings: str) -> str:
    """A heading, then a line for each box, as far as there is room, and then the sums."""
    if len(lines) > MOST_TERMS:
        lines = [*lines[: MOST_TERMS - 1], "... and so on, as in the table."]
    return "\n  ".join([heading, *lines, *endings])


def _counting(result: BertrandResult, coin: str) -> str:
    working, even = result.working, result.puzzle.is_even
    holders = [step for step in working.steps if step.seen]
    lines = [
        f"{box_name(step.box)}: {counted(step.alike, f'{coin} coin')}"
        + ("" if even else f" of weight {fraction(step.coin_weight)}")
        + f", followed by {coin} {HOW_OFTEN.get(step.second, f'{fraction(step.second)} of the time')}"
        for step in holders
    ]
    weights: list[tuple[Fraction, ...]] = [
        (Fraction(step.alike),) if even else (Fraction(step.alike), step.coin_weight) for step in holders
    ]
    matching = [(*weight, step.second) for weight, step in zip(weights, holders, strict=True)]
    if even:
        heading = f"1. Counting coins\nEach {coin} coin is as likely as any other to be the one in your hand."
        seen, both = Fraction(working.coins_alike), working.coins_matched
    else:
        heading = (
            "1. Counting coins, weighted\nSome coins are more likely to be drawn than others. Each weighs "
            "its box's prior, divided by the number of coins in that box."
        )
        seen, both = working.marginal, working.both
    return _steps(
        heading,
        lines,
        f"All {coin} coins: {_sum(weights, seen)}",
        f"Those followed by {coin}: {_sum(matching, both)}",
        f"{fraction(both)} out of {fraction(seen)} is {fraction(working.by_counting)}",
    )


def _conditioning(result: BertrandResult, coin: str) -> str:
    working = result.working
    both = _sum(
        [(step.prior, step.likelihood, step.second) for step in working.steps if step.seen], working.both
    )
    return (
        f"2. Conditional probability\n  P(both {coin}) = {both}\n"
        f"  P(both {coin}) / P(first is {coin}) = ({fraction(working.both)}) "
        f"/ ({fraction(working.marginal)}) = {fraction(working.by_conditioning)}"
    )


def _bayes(result: BertrandResult, coin: str) -> str:
    working = result.working
    holders = [step for step in working.steps if step.seen]
    lines = [
        f"P({box_name(step.box)} | {coin}) = {fraction(step.prior)} x {fraction(step.likelihood)} "
        f"/ ({fraction(working.marginal)}) = {fraction(step.posterior)}"
        for step in holders
    ]
    second = _sum([(step.posterior, step.second) for step in holders], working.by_bayes)
    heading = "3. Bayes' theorem\nA box's posterior is its prior x its likelihood / the marginal."
    return _steps(heading, lines, f"P(second is {coin}) = {second}")


def _temptation(result: BertrandResult, coin: str) -> str:
    tempting = result.working.tempting
    if sorted(result.puzzle.boxes) == sorted(CLASSIC_BOXES) and result.puzzle.is_even:
        pure = result.puzzle.observed * 2
        return (
            f"Why not {tempting}?\nTwo boxes are left, {pure} and GS, so it feels like an even chance. But "
            f"{pure} shows {coin} every time, and GS only half the time. Seeing {coin} makes {pure} twice as "
            "likely as GS."
        )
    shortcut = f"crossing out the boxes with no {coin} and leaving the others' odds as they were"
    if tempting == result.exact:
        return (
            f"The tempting shortcut\nHere, {shortcut} happens to give the right answer. With GG GS SS it "
            "gives 1/2, which is wrong: it ignores how likely each box was to show that coin."
        )
    return (
        f"Why not {fraction(tempting)}?\nThat comes from {shortcut}. But a box with a larger share of {coin} "
        f"shows it more often, so seeing {coin} counts in that box's favour."
    )
