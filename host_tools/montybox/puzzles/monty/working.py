"""Why a Monty Hall answer is what it is: the cases, and the sums."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.languages.messages import gettext, listed, ngettext
from montybox.languages.numbers import chance, fraction
from montybox.puzzles.monty import LIKELIEST
from montybox.puzzles.monty.exact import Case
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.phrases import choice_name, host_name, plan_name
from montybox.puzzles.monty.progressive import standings
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.strategy import Advice, Best
from montybox.views.blocks import MOST_ROWS, Block, Table, Tip, ends_of
from montybox_fw.games.rules import STICK, SWITCH

MOST_DOORS_NAMED = 4


def working(result: MontyResult) -> Iterator[Block]:
    if result.plans:
        yield from _move_by_move(result.game)
        return
    game, cases = result.game, result.cases
    yield _introduction(game, cases)
    with_pick = len({case.pick for case in cases}) > 1
    rows = [
        (
            _case_name(case, with_pick, with_host=game.has_several_hosts),
            fraction(case.chance),
            _outcome(case, case.stick),
            _outcome(case, case.switch),
        )
        for case in cases
    ]
    yield Table((gettext("Case"), gettext("Chance"), choice_name(STICK), choice_name(SWITCH)), rows)
    offered = 1 - result.void_chance
    lines = []
    if offered < 1:
        lines.append(
            gettext(
                "Only rounds with a choice count, so divide by their chance, {chance}.",
                chance=fraction(offered),
            )
        )
    stick = _sum([(case.chance, case.stick) for case in cases], offered, result.stick.exact)
    switch = _sum([(case.chance, case.switch) for case in cases], offered, result.switch.exact)
    lines.append(gettext("Stick wins: {sum}", sum=stick))
    lines.append(gettext("Switch wins: {sum}", sum=switch))
    if result.mixed and game.switch_chance is not None:
        terms = [(1 - game.switch_chance, result.stick.exact), (game.switch_chance, result.switch.exact)]
        lines.append(
            gettext("Sometimes switching wins: {sum}", sum=_sum(terms, Fraction(1), result.mixed.exact))
        )
    yield "\n".join(lines)
    if result.best:
        yield from advice_table(result.best)


def advice_table(best: Best) -> Iterator[Block]:
    yield gettext("The best move after each thing that you might see:")
    rows = [_advice_row(advice) for advice in best.advice]
    headers = (gettext("You picked"), gettext("He opened"), gettext("Best move"), gettext("It wins"))
    yield Table(headers, ends_of(rows), text_columns=3)
    if len(rows) > MOST_ROWS:
        yield Tip("--json lists them all.")


def _advice_row(advice: Advice) -> tuple[str, ...]:
    view = advice.view
    opened = str(listed(view.opened, MOST_DOORS_NAMED))
    if view.host_went_first:
        opened = gettext("{doors}, before the pick", doors=opened)
    move = gettext("Stick") if advice.door == view.pick else gettext("Switch to {door}", door=advice.door)
    return str(view.pick), opened, move, chance(advice.chance)


def _introduction(game: GameVariant, cases: tuple[Case, ...]) -> str:
    picks = {case.pick for case in cases}
    follows_doors = picks != {None}
    if not follows_doors and game.switch_to == LIKELIEST and not game.has_formulas:
        return gettext(
            "Why: the first pick is right or wrong, and the likeliest other door hides a car or does not."
        )
    if not follows_doors:
        return ngettext(
            "Why: the first pick is right or wrong. Any car that was not picked is behind the one other "
            "closed door.",
            "Why: the first pick is right or wrong. Any car that was not picked is behind one of the "
            "{count} other closed doors.",
            game.alternatives,
        )
    if len(picks) > 1:
        return gettext("Why: these are all the ways that a round can go.")
    if game.pick:
        return gettext(
            "Why: these are all the ways that a round can go after picking door {door}.", door=game.pick
        )
    return gettext(
        "Why: suppose that you pick door {door}. Any other pick comes to the same totals.", door=picks.pop()
    )


def _case_name(case: Case, with_pick: bool, with_host: bool) -> str:
    name = _what_happened(case)
    if with_pick:
        name = gettext("Pick {pick}. {case}", pick=case.pick, case=name)
    if with_host:
        name = f"{host_name(case.host)}: {name}"
    return name


def _what_happened(case: Case) -> str:
    if case.car and case.opened:
        return gettext("Car behind {car}, host opens {opened}", car=case.car, opened=case.opened)
    if case.car:
        return gettext("Car behind {car}, no offer", car=case.car)
    if case.shows_car and case.picked_car:
        return gettext("Picked a car, host shows a car")
    if case.shows_car:
        return gettext("Picked a goat, host shows a car")
    if case.void:
        return gettext("Picked a car, no offer") if case.picked_car else gettext("Picked a goat, no offer")
    return gettext("Picked a car") if case.picked_car else gettext("Picked a goat")


def _outcome(case: Case, win: Fraction) -> str:
    if case.void:
        return gettext("void")
    if win == 0:
        return gettext("loses")
    if win == 1:
        return gettext("wins")
    return gettext("wins {chance}", chance=fraction(win))


def _sum(cases: list[tuple[Fraction, Fraction]], offered: Fraction, exact: Fraction) -> str:
    """Such as "1/6 + 1/3 x 1/2 = 1/3 (33.3%)", from each case's chance and the chance of a win in it."""
    terms = []
    for case_chance, win in cases:
        if win == 1:
            terms.append(fraction(case_chance))
        elif win > 0:
            terms.append(f"{fraction(case_chance)} x {fraction(win)}")
    total = " + ".join(terms)
    if terms and offered < 1:
        total = f"({total}) / ({fraction(offered)})"
    has_arithmetic = " " in total
    return f"{total} = {chance(exact)}" if has_arithmetic else chance(exact)


def _move_by_move(game: GameVariant) -> Iterator[Block]:
    yield gettext(
        "Why: follow the chance that your door hides the car. It stays the same when you stick, unless the "
        "host might have shown the car. When you switch, you win it only if you held a goat and then take "
        "the right one of the other closed doors."
    )
    for plan in game.plans:
        first, *later = standings(game, plan)
        rows = [(gettext("First pick"), str(first.closed), "", fraction(first.holds_car))]
        for move, after in zip(plan, later, strict=True):
            product = ""
            if move == SWITCH:
                other_doors = after.closed - 1
                held_a_goat = after.holds_car * other_doors
                product = f"{fraction(held_a_goat)} x 1/{other_doors}"
            rows.append((choice_name(move), str(after.closed), product, fraction(after.holds_car)))
        headers = (
            plan_name(",".join(plan)),
            gettext("Doors\nclosed"),
            gettext("Held a goat x\nright door"),
            gettext("You hold\nthe car"),
        )
        yield Table(headers, ends_of(rows))
