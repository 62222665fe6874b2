"""A Monty Hall result in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.puzzles.monty.exact import Case
from montybox.puzzles.monty.game import BIASED
from montybox.puzzles.monty.simulate import MontyResult
from montybox.puzzles.monty.spread import Repeats, Spread
from montybox.views.puzzles.phrases import fraction, game_extras, game_name
from montybox.views.puzzles.tables import MOST_ROWS, SCORE_HEADERS, Block, Grid, ends_of, score_cells, verdict
from montybox.views.words import chance, counted, percent
from montybox_fw.core.rules import ANGEL, CLASSIC, DEVIL, EARLY, IGNORANT, LAZY

HOST_RULES = {
    CLASSIC: "He opens goat doors that were not picked, at random.",
    LAZY: "He opens the lowest-numbered goat doors that were not picked.",
    BIASED: "Given two goat doors to choose from, he opens the higher as often as his bias says.",
    IGNORANT: "He opens unpicked doors at random. If he shows a car, the round is void.",
    DEVIL: "He offers a switch only when the pick is right. Other rounds are void.",
    ANGEL: "He offers a switch only when the pick is wrong. Other rounds are void.",
    EARLY: "He opens goat doors before the player picks.",
}


def blocks(result: MontyResult, explain: bool) -> Iterator[Block]:
    game = result.game
    yield "\n".join([f"Monty Hall: {game_name(game)}.", HOST_RULES[game.host], *game_extras(game)])
    played = (
        f"{'First run: ' if result.repeats else ''}{counted(result.trials, 'round')}, seed {result.seed}."
    )
    if result.void_chance:
        played += (
            f"\nVoid: {result.void:,}, with an exact chance of {chance(result.void_chance)}. "
            f"That leaves {result.stick.played:,} to score."
        )
    yield played
    scores = {"Stick": result.stick, "Switch": result.switch}
    yield Grid(("", "Wins", *SCORE_HEADERS), [(n, f"{s.wins:,}", *score_cells(s)) for n, s in scores.items()])
    yield f"{_advice(result.stick.exact, result.switch.exact)}\n{verdict(scores.values())}"
    if result.by_opened:
        yield from _by_opened(result)
    if result.repeats:
        yield from _repeats(result.repeats, result.trials)
    if explain:
        yield from _explanation(result)


def _advice(stick: Fraction, switch: Fraction) -> str:
    if stick == switch:
        return "Switching makes no difference."
    better, worse = ("Switching", "sticking") if switch > stick else ("Sticking", "switching")
    if not min(stick, switch):
        return f"{better} is better: {worse} never wins."
    ratio = max(stick, switch) / min(stick, switch)
    often = "twice" if ratio == 2 else f"{fraction(ratio)} times"
    return f"{better} is better: it wins {often} as often as {worse}."


def _by_opened(result: MontyResult) -> Iterator[Block]:
    yield "By the door that the host opened:"
    rows = [
        (
            f"Door {door:,}",
            f"{scores.stick.played:,}",
            *(cell for score in (scores.stick, scores.switch) for cell in score_cells(score)[::2]),
        )
        for door, scores in result.by_opened.items()
    ]
    yield Grid(("", "Rounds", "Stick\nwon", "Stick\nexact", "Switch\nwon", "Switch\nexact"), ends_of(rows))
    if len(rows) > MOST_ROWS:
        yield "--json lists every door."


def _repeats(repeats: Repeats, trials: int) -> Iterator[Block]:
    def row(name: str, spread: Spread) -> tuple[str, ...]:
        rates = (spread.lowest, spread.median, spread.highest)
        covering = f"{spread.covering_exact:,} of {repeats.runs:,}"
        return name, *("-" if rate is None else percent(rate, places) for rate in rates), covering

    places = max(1, len(str(trials)) // 2 - 1)
    yield f"The share won in {counted(repeats.runs, 'run')} of {counted(trials, 'round')}:"
    yield Grid(
        ("", "Lowest", "Median", "Highest", "Intervals that hold\nthe exact answer"),
        [row("Stick", repeats.stick), row("Switch", repeats.switch)],
    )
    yield (
        f"Switching came out ahead in {counted(repeats.switch_ahead, 'run')}, sticking in "
        f"{repeats.stick_ahead:,}, and neither in {repeats.level:,}."
    )


def _explanation(result: MontyResult) -> Iterator[Block]:
    game, pick = result.game, result.cases[0].pick
    if pick is None:
        left = game.alternatives
        closed = "the one other closed door" if left == 1 else f"one of the {left:,} other closed doors"
        yield f"Why: the first pick is right or wrong. Any car that was not picked is behind {closed}."
    elif game.pick:
        yield f"Why: these are all the ways that a round can go after picking door {pick}."
    else:
        yield f"Why: suppose that you pick door {pick}. Any other pick comes to the same totals."
    rows = [
        (
            _case_name(case, game.host),
            fraction(case.chance),
            _outcome(case, case.stick),
            _outcome(case, case.switch),
        )
        for case in result.cases
    ]
    yield Grid(("Case", "Chance", "Stick", "Switch"), rows)
    offered = 1 - result.void_chance
    lines = [f"Only rounds with a choice count, so divide by their chance, {fraction(offered)}."] * (
        offered < 1
    )
    for name, exact, wins in (
        ("Stick", result.stick.exact, [(case.chance, case.stick) for case in result.cases]),
        ("Switch", result.switch.exact, [(case.chance, case.switch) for case in result.cases]),
    ):
        terms = " + ".join(
            fraction(weight) + ("" if win == 1 else f" x {fraction(win)}") for weight, win in wins if win
        )
        if terms and offered < 1:
            terms = f"({terms}) / ({fraction(offered)})"
        lines.append(f"{name} wins: {terms + ' = ' if ' ' in terms else ''}{chance(exact)}")
    yield "\n".join(lines)


def _case_name(case: Case, host: str) -> str:
    if case.car:
        return f"Car behind {case.car}, " + (f"host opens {case.opened}" if case.opened else "no offer")
    ending = "host shows a car" if host == IGNORANT else "no offer"
    return f"Picked a {'car' if case.picked_car else 'goat'}" + (f", {ending}" if case.void else "")


def _outcome(case: Case, win: Fraction) -> str:
    return "void" if case.void else "wins" if win == 1 else f"wins {fraction(win)}" if win else "loses"
