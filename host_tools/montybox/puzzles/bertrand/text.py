"""Bertrand's box worked step by step, in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.languages.messages import gettext, ngettext
from montybox.languages.numbers import chance, fraction, number
from montybox.puzzles.bertrand.boxes import CLASSIC_BOXES
from montybox.puzzles.bertrand.exact import BoxSteps
from montybox.puzzles.bertrand.phrases import box_name, metal
from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.score_text import agreement, how_scaled, score_cells, score_headers
from montybox.views.blocks import Block, Section, Table, Verdict

MOST_TERMS = 6


def blocks(result: BertrandResult, explain: bool) -> Iterator[Block]:
    """The working is the point of this puzzle, so it is shown whatever `explain` says."""
    words = _Words(result)
    yield _question(words)
    yield Verdict(gettext("Answer: {chance}", chance=chance(result.exact)))
    yield from _boxes(result, words)
    yield from _workings(result, words)
    yield from _simulation(result, words)


def page_blocks(result: BertrandResult, explain: bool) -> Iterator[Block]:
    words = _Words(result)
    meaning = gettext("After {seen}, that is the chance that the next coin is {coin}.", **words.coins)
    yield Verdict(meaning, heading=gettext("Answer: {chance}", chance=chance(result.exact)))
    yield _question(words)
    counting, *harder = map(_as_section, _workings(result, words))
    yield counting  # It needs none of the table's long words.
    yield from _boxes(result, words)
    yield from harder
    yield Section(gettext("The simulation"), list(_simulation(result, words)))


def _as_section(working: str) -> Section:
    heading, *lines = working.split("\n")
    return Section(heading, [line.strip() for line in lines])


def _question(words: "_Words") -> str:
    return ngettext(
        "Bertrand's box: choose a box at random and draw a coin. It is {coin}. What is the chance that a "
        "second coin, from the same box, is {coin} too?",
        "Bertrand's box: choose a box at random and draw {count} coins. They are {seen}, in that order. "
        "What is the chance that the next coin from the same box is {coin}?",
        words.count,
        **words.coins,
    )


def _boxes(result: BertrandResult, words: "_Words") -> Iterator[Block]:
    steps = result.working.steps
    if result.puzzle.scaled_from:
        yield how_scaled(result.puzzle.scaled_from)
    yield _table_of_boxes(steps, words)
    marginal = _sum([(step.prior, step.likelihood) for step in steps], result.marginal)
    yield gettext("Marginal: {event} = {sum}", event=words.p_seen, sum=marginal)


def _workings(result: BertrandResult, words: "_Words") -> list[str]:
    """The first line of each is its heading."""
    return [working(result, words) for working in (_counting, _conditioning, _bayes, _temptation)]


def _simulation(result: BertrandResult, words: "_Words") -> Iterator[Block]:
    score = result.score
    yield ngettext(
        "Simulation: {count} draw, seed {seed}. Only those that began with {seen} are counted.",
        "Simulation: {count} draws, seed {seed}. Only those that began with {seen} are counted.",
        result.trials,
        seed=str(result.seed),
        seen=metal(result.puzzle.observed),
    )
    headers = (
        gettext("First\n{seen}", **words.coins),
        ngettext("Both\n{coin}", "Then\n{coin}", words.count, **words.coins),
        *score_headers(),
    )
    yield Table(headers, [(number(score.played), number(score.wins), *score_cells(score))])
    yield agreement([score])
    yield gettext(
        "Compared with Monty Hall: in the classic form of each, a clue rules out one of three cases, and the "
        "two that are left look equal but are not. Box GG always shows gold, and GS half the time. Pick door "
        "1, and the host always opens 3 if the car is behind 2, but half the time if it is behind 1. Either "
        "way the odds are 2 to 1. Here they favour the same metal again; there they favour the other door."
    )


class _Words:
    """What many sentences share.

    `coins` fills the gaps `seen`, for the coins so far, and `coin`, for the one that is asked about.
    `count` is how many were seen, which chooses between a sentence's two forms.
    """

    def __init__(self, result: BertrandResult) -> None:
        self.count = len(result.puzzle.observed)
        self.coins = {"seen": metal(result.puzzle.observed), "coin": metal(result.puzzle.wanted)}
        self.p_seen = ngettext("P(first is {coin})", "P({seen})", self.count, **self.coins)
        self.p_both = ngettext("P(both {coin})", "P({seen}, then {coin})", self.count, **self.coins)


def _table_of_boxes(steps: tuple[BoxSteps, ...], words: _Words) -> Table:
    headers = (
        gettext("Box"),
        gettext("Prior"),
        gettext("Likelihood\nof {seen}", **words.coins),
        gettext("Prior x\nlikelihood"),
        gettext("Posterior"),
        ngettext("Second\nis {coin}", "Next\nis {coin}", words.count, **words.coins),
    )
    rows = [
        (
            box_name(step.box),
            fraction(step.prior),
            fraction(step.likelihood),
            fraction(step.seen),
            fraction(step.posterior),
            fraction(step.second) if step.ways else "-",
        )
        for step in steps
    ]
    return Table(headers, rows)


def _sum(products: list[tuple[Fraction, ...]], total: Fraction) -> str:
    """Such as "1/3 x 1 + 1/3 x 1/2 = 1/2". Terms that come to 0 are left out of a long sum."""
    if len(products) > MOST_TERMS:
        products = [factors for factors in products if all(factors)] or products[:1]
    terms = [" x ".join(map(fraction, factors)) for factors in products]
    if len(terms) > MOST_TERMS:
        terms = [*terms[: MOST_TERMS - 2], "...", terms[-1]]
    written_out = " + ".join(terms)
    if written_out == fraction(total):
        return written_out
    return f"{written_out} = {fraction(total)}"


def _method(heading: str, lines: list[str], *endings: str) -> str:
    """A heading, then a line for each box, as far as there is room, and then the sums."""
    if len(lines) > MOST_TERMS:
        lines = [*lines[: MOST_TERMS - 1], gettext("... and so on, as in the table.")]
    return "\n  ".join([heading, *lines, *endings])


def _counting(result: BertrandResult, words: _Words) -> str:
    working, even = result.working, result.puzzle.is_even
    holders = [step for step in working.steps if step.seen]
    lines = [_count_in_box(step, words, even) for step in holders]
    weights: list[tuple[Fraction, ...]] = [
        (Fraction(step.ways),) if even else (Fraction(step.ways), step.way_weight) for step in holders
    ]
    matching = [(*weight, step.second) for weight, step in zip(weights, holders, strict=True)]
    if even:
        heading = ngettext(
            "1. Counting coins\nEach {coin} coin is as likely as any other to be the one in your hand.",
            "1. Counting draws\nEach way to draw {seen} is as likely as any other to be yours.",
            words.count,
            **words.coins,
        )
        seen, both = Fraction(working.all_ways), working.ways_matched
    else:
        heading = ngettext(
            "1. Counting coins, weighted\nSome coins are more likely to be drawn than others. Each weighs "
            "its box's prior, divided by the number of coins in that box.",
            "1. Counting draws, weighted\nSome draws are more likely than others. Each weighs its box's "
            "prior, divided by the number of ways to draw {count} coins from that box.",
            words.count,
            **words.coins,
        )
        seen, both = working.marginal, working.both
    return _method(
        heading,
        lines,
        ngettext(
            "All {coin} coins: {sum}",
            "All ways to draw {seen}: {sum}",
            words.count,
            **words.coins,
            sum=_sum(weights, seen),
        ),
        gettext("Those followed by {coin}: {sum}", **words.coins, sum=_sum(matching, both)),
        gettext(
            "{part} out of {whole} is {chance}",
            part=fraction(both),
            whole=fraction(seen),
            chance=fraction(working.by_counting),
        ),
    )


def _count_in_box(step: BoxSteps, words: _Words, even: bool) -> str:
    if words.count == 1:
        ways = ngettext("{count} {seen} coin", "{count} {seen} coins", step.ways, **words.coins)
    else:
        ways = ngettext("{count} way to draw {seen}", "{count} ways to draw {seen}", step.ways, **words.coins)
    if not even:
        ways = gettext("{ways} of weight {weight}", ways=ways, weight=fraction(step.way_weight))
    gaps = {**words.coins, "box": box_name(step.box), "ways": ways}
    if step.second == 0:
        return gettext("{box}: {ways}, never followed by {coin}", **gaps)
    if step.second == 1:
        return gettext("{box}: {ways}, always followed by {coin}", **gaps)
    return gettext(
        "{box}: {ways}, followed by {coin} {chance} of the time", **gaps, chance=fraction(step.second)
    )


def _conditioning(result: BertrandResult, words: _Words) -> str:
    working = result.working
    both = _sum(
        [(step.prior, step.likelihood, step.second) for step in working.steps if step.seen], working.both
    )
    ratio = (
        f"({fraction(working.both)}) / ({fraction(working.marginal)}) = {fraction(working.by_conditioning)}"
    )
    return _method(
        gettext("2. Conditional probability"),
        [f"{words.p_both} = {both}", f"{words.p_both} / {words.p_seen} = {ratio}"],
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
    heading = gettext("3. Bayes' theorem\nA box's posterior is its prior x its likelihood / the marginal.")
    return _method(
        heading,
        lines,
        ngettext(
            "P(second is {coin}) = {sum}", "P(next is {coin}) = {sum}", words.count, **words.coins, sum=total
        ),
    )


def _temptation(result: BertrandResult, words: _Words) -> str:
    tempting = fraction(result.working.tempting)
    has_classic_boxes = sorted(result.puzzle.boxes) == sorted(CLASSIC_BOXES)
    if has_classic_boxes and result.puzzle.is_even and words.count == 1:
        return gettext(
            "Why not {tempting}?\nTwo boxes are left, {pure} and GS, so it feels like an even chance. But "
            "{pure} shows {coin} every time, and GS only half the time. Seeing {coin} makes {pure} twice as "
            "likely as GS.",
            **words.coins,
            tempting=tempting,
            pure=result.puzzle.observed * 2,
        )
    if result.working.tempting == result.exact:
        return gettext(
            "The tempting shortcut\nHere, crossing out the boxes that cannot show {seen}, and leaving the "
            "others' odds as they were, happens to give the right answer. With GG GS SS it gives 1/2, which "
            "is wrong: it ignores how likely each box was to show that coin.",
            **words.coins,
        )
    return gettext(
        "Why not {tempting}?\nThat comes from crossing out the boxes that cannot show {seen}, and leaving "
        "the others' odds as they were. But some boxes show {seen} more often than others, and seeing it "
        "counts in their favour.",
        **words.coins,
        tempting=tempting,
    )
