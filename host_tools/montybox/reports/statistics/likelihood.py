"""How likely is a rule to give a play? A round can begin in only a few ways, its deals, so all are tried."""

from fractions import Fraction
from functools import cache

from montybox.archive.sources import IMPORTED
from montybox.played.play import CHOICES, Play
from montybox.puzzles.box_game import Deal, on_box
from montybox_fw.games import rules


def deal_of(play: Play) -> Deal:
    return Deal(car=play.car, pick=play.pick, opened=play.opened, mixed=play.mixed, first=play.first)


@cache
def played_out(rule: str, deal: Deal, choice: str) -> Play:
    """The play that a deal becomes if the player makes this choice."""
    play = Play(
        source="",
        label="",
        rule=rule,
        car=deal.car,
        pick=deal.pick,
        opened=deal.opened,
        mixed=deal.mixed,
        first=deal.first,
        choice=choice,
    )
    return play.with_result()


@cache
def exact_rates(rule: str) -> dict[str, Fraction]:
    """The chance that each choice wins, in a round that offers one. `rule` is not a mystery."""
    offered = [deal for deal in on_box(rule).deals(rule) if deal.offers_choice]
    return {
        choice: Fraction(sum(played_out(rule, deal, choice).won for deal in offered), len(offered))
        for choice in CHOICES
    }


def likelihood(rule: str, play: Play) -> float:
    """The chance under `rule` of what `play` records. It is 0 if the rule forbids the play."""
    if play.source == IMPORTED and play.shows_the_car:
        # The players may have gone on, but the round was over.
        play = play._replace(choice=rules.VOID, final=rules.NO_DOOR)
    # These two make no difference, and without them more plays share a place in the cache.
    return _likelihood(rule, play._replace(label="", rule=""))


@cache
def _likelihood(rule: str, play: Play) -> float:
    deals = on_box(rule).deals(rule)
    return sum(_explains(rule, deal, play) for deal in deals) / len(deals)


def _explains(rule: str, deal: Deal, play: Play) -> bool:
    had_a_choice = play.choice != rules.VOID
    if had_a_choice != deal.offers_choice:
        return False
    if not had_a_choice and play.opened != deal.opened:  # Here no door means that the host opened none.
        return False
    if deal.picks_last and play.choice == rules.LEFT and not play.pick:
        deal = deal._replace(pick=rules.NO_DOOR)
    recorded_and_dealt: list[tuple[object, object]] = [
        (play.car, deal.car),
        (play.pick, deal.pick),
        (play.opened, deal.opened),
        (play.mixed, deal.mixed),
        (play.first, deal.first),
    ]
    if play.is_scored:
        result = played_out(rule, deal, play.choice if play.chose else rules.SWITCH)
        if play.won != result.won:
            return False
        recorded_and_dealt.append((play.final, result.final))
    # A box records every door. In someone's table, a missing door could have been any.
    may_be_missing = play.source == IMPORTED
    return all(
        recorded == dealt or (may_be_missing and not recorded) for recorded, dealt in recorded_and_dealt
    )
