"""Bertrand's box worked step by step, in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.puzzles.bertrand.boxes import CLASSIC_BOXES
from montybox.puzzles.bertrand.phrases import box_name, metal
from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.score_text import agreement, score_cells, score_headers
from montybox.views.blocks import Block, Table, Verdict
from montybox.words import chance, fraction, number, say, say_n, told

MOST_TERMS = 6


def blocks(result: BertrandResult, explain: bool) -> Iterator[Block]:
    """The working is the point of this puzzle, so it is shown whatever `explain` says."""
    steps, score, words = result.working.steps, result.score, _Words(result)
    yield words.by_coins_seen(
        "Bertrand's box: choose a box at random and draw a coin. It is {coin}. What is the chance that a "
        "second coin, from the same box, is {coin} too?",
        "Bertrand's box: choose a box at random and draw {count} coins. They are {seen}, in that order. "
        "What is the chance that the next coin from the same box is {coin}?",
    )
    yield Verdict(say("Answer: {chance}", chance=chance(result.exact)))
    yield Table(
        (
            *(
                say("Box"),
                say("Prior"),
                words.say("Likelihood\nof {seen}"),
                say("Prior x\nlikelihood"),
                say("Posterior"),
            ),
            words.by_coins_seen("Second\nis {coin}", "Next\nis {coin}"),
        ),
        [
            (
                box_name(step.box),
                *map(fraction, (step.prior, step.likelihood, step.seen, step.posterior)),
                fraction(step.second) if step.alike else "-",
            )
            for step in steps
        ],
    )
    marginal = _sum([(step.prior, step.likelihood) for step in steps], result.marginal)
    yield say("Marginal: {event} = {sum}", event=words.seen, sum=marginal)
    yield from (part(result, words) for part in (_counting, _conditioning, _bayes, _temptation))
    yield say_n(
        "Simulation: {count} draw, seed {seed}. Only those that began with {seen} are counted.",
        "Simulation: {count} draws, seed {seed}. Only those that began with {seen} are counted.",
        result.trials,
        seed=str(result.seed),
        seen=metal(result.puzzle.observed),
    )
    headers = (
        words.say("First\n{seen}"),
        words.by_coins_seen("Both\n{coin}", "Then\n{coin}"),
        *score_headers(),
    )
    yield Table(headers, [(number(score.played), number(score.wins), *score_cells(score))])
    yield agreement([score])
    yield say(
        "Compared with Monty Hall: in the classic form of each, a clue rules out one of three cases, and the "
        "two that are left look equal but are not. Box GG always shows gold, and GS half the time. Pick door "
        "1, and the host always opens 3 if the car is behind 2, but half the time if it is behind 1. Either "
        "way the odds are 2 to 1. Here they favour the same metal again; there they favour the other door."
    )


class _Words:
    """Fills the gaps `seen`, for the coins so far, and `coin`, for the one that is asked about."""

    def __init__(self, result: BertrandResult) -> None:
        self._count = len(result.puzzle.observed)
        self._coins = {"seen": metal(result.puzzle.observed), "coin": metal(result.puzzle.wanted)}
        self.seen = self.by_coins_seen("P(first is {coin})", "P({seen})")
        self.both = self.by_coins_seen("P(both {coin})", "P({seen}, then {coin})")

    def say(self, sentence: str, **gaps: object) -> str:
        return say(sentence, **self._coins, **gaps)

    def by_coins_seen(self, one: str, several: str, **gaps: object) -> str:
        return say_n(one, several, self._count, **self._coins, **gaps)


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
        lines = [*lines[: MOST_TERMS - 1], say("... and so on, as in the table.")]
    return "\n  ".join([heading, *lines, *endings])


def _counting(result: BertrandResult, words: _Words) -> str:
    working, even = result.working, result.puzzle.is_even
    holders = [step for step in working.steps if step.seen]
    lines = []
    for step in holders:
        gaps = {"seen": metal(result.puzzle.observed)}
        if len(result.puzzle.observed) == 1:
            ways = say_n("{count} {seen} coin", "{count} {seen} coins", step.alike, **gaps)
        else:
            ways = say_n("{count} way to draw {seen}", "{count} ways to draw {seen}", step.alike, **gaps)
        ways = (
            ways if even else say("{ways} of weight {weight}", ways=ways, weight=fraction(step.coin_weight))
        )
        certain = {
            Fraction(0): told("{box}: {ways}, never followed by {coin}"),
            Fraction(1): told("{box}: {ways}, always followed by {coin}"),
        }
        sentence = certain.get(step.second, told("{box}: {ways}, followed by {coin} {chance} of the time"))
        lines.append(words.say(sentence, box=box_name(step.box), ways=ways, chance=fraction(step.second)))
    weights: list[tuple[Fraction, ...]] = [
        (Fraction(step.alike),) if even else (Fraction(step.alike), step.coin_weight) for step in holders
    ]
    matching = [(*weight, step.second) for weight, step in zip(weights, holders, strict=True)]
    if even:
        heading = words.by_coins_seen(
            "1. Counting coins\nEach {coin} coin is as likely as any other to be the one in your hand.",
            "1. Counting draws\nEach way to draw {seen} is as likely as any other to be yours.",
        )
        seen, both = Fraction(working.coins_alike), working.coins_matched
    else:
        heading = words.by_coins_seen(
            "1. Counting coins, weighted\nSome coins are more likely to be drawn than others. Each weighs "
            "its box's "
            "prior, divided by the number of coins in that box.",
            "1. Counting draws, weighted\nSome draws are more likely than others. Each weighs its box's "
            "prior, "
            "divided by the number of ways to draw {count} coins from that box.",
        )
        seen, both = working.marginal, working.both
    return _steps(
        heading,
        lines,
        words.by_coins_seen(
            "All {coin} coins: {sum}", "All ways to draw {seen}: {sum}", sum=_sum(weights, seen)
        ),
        words.say("Those followed by {coin}: {sum}", sum=_sum(matching, both)),
        say(
            "{part} out of {whole} is {chance}",
            part=fraction(both),
            whole=fraction(seen),
            chance=fraction(working.by_counting),
        ),
    )


def _conditioning(result: BertrandResult, words: _Words) -> str:
    working = result.working
    both = _sum(
        [(step.prior, step.likelihood, step.second) for step in working.steps if step.seen], working.both
    )
    ratio = (
        f"({fraction(working.both)}) / ({fraction(working.marginal)}) = {fraction(working.by_conditioning)}"
    )
    return _steps(
        say("2. Conditional probability"),
        [f"{words.both} = {both}", f"{words.both} / {words.seen} = {ratio}"],
    )


def _bayes(result: BertrandResult, words: _Words) -> str:
    working = result.working
    holders = [step for step in working.steps if step.seen]
    lines = [
        f"P({box_name(step.box)} | {metal(result.puzzle.observed)}) = {fraction(step.prior)} x "
        f"{fraction(step.likelihood)} / ({fraction(working.marginal)}) = {fraction(step.posterior)}"
        for step in holders
    ]
    total = _sum([(step.posterior, step.second) for step in holders], working.by_bayes)
    heading = say("3. Bayes' theorem\nA box's posterior is its prior x its likelihood / the marginal.")
    return _steps(
        heading,
        lines,
        words.by_coins_seen("P(second is {coin}) = {sum}", "P(next is {coin}) = {sum}", sum=total),
    )


def _temptation(result: BertrandResult, words: _Words) -> str:
    tempting = fraction(result.working.tempting)
    if (
        sorted(result.puzzle.boxes) == sorted(CLASSIC_BOXES)
        and result.puzzle.is_even
        and not result.puzzle.observed[1:]
    ):
        return words.say(
            "Why not {tempting}?\nTwo boxes are left, {pure} and GS, so it feels like an even chance. But "
            "{pure} shows "
            "{coin} every time, and GS only half the time. Seeing {coin} makes {pure} twice as likely as GS.",
            tempting=tempting,
            pure=result.puzzle.observed * 2,
        )
    if result.working.tempting == result.exact:
        return words.say(
            "The tempting shortcut\nHere, crossing out the boxes that cannot show {seen}, and leaving the "
            "others' odds "
            "as they were, happens to give the right answer. With GG GS SS it gives 1/2, which is wrong: it "
            "ignores how likely each box was to show that coin."
        )
    return words.say(
        "Why not {tempting}?\nThat comes from crossing out the boxes that cannot show {seen}, and leaving "
        "the others' "
        "odds as they were. But some boxes show {seen} more often than others, and seeing it counts in "
        "their favour.",
        tempting=tempting,
    )
