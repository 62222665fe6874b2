"""What a page says about a game: its title, its story, the last round and the "Why?". Each is HTML."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup, escape

from montybox.languages.messages import gettext, lazy_gettext
from montybox.languages.numbers import chance
from montybox.puzzles.box_game import Deal, Sight, has_puzzle, on_box
from montybox.reports import phrases
from montybox.reports.statistics.likelihood import exact_rates, played_out
from montybox.views.html import render
from montybox_fw.formats.record import Round
from montybox_fw.games import MODES, game_of, hosts, is_known, rules
from montybox_fw.games.mystery import MYSTERY, SUSPECTS
from montybox_fw.games.rules import STICK, SWITCH

BUTTONS = {STICK: lazy_gettext("Stick"), SWITCH: lazy_gettext("Switch")}


class _Case(NamedTuple):
    """One way that a round can go."""

    chance: Fraction
    sights: tuple[Sight, ...]
    winner: str  # the choice that wins, or "" if none is offered


def mode_titles() -> dict[str, str]:
    return {mode: game_of(mode).title(mode) for mode in MODES}


def names_of(mode: str) -> dict[str, str]:
    """For each choice, its button's name, and what it stands for in this game if that is something else."""
    names = {}
    for choice, button in BUTTONS.items():
        bet = on_box(mode).WORDS.choice[choice] if has_puzzle(mode) else button
        if bet == button:
            names[choice] = str(button)
        else:
            names[choice] = gettext("{button} ({bet})", button=button, bet=str(bet).lower())
    return names


def title(mode: str, mystery_number: int | None) -> Markup:
    return escape(phrases.numbered(game_of(mode).title(mode), mystery_number))


def story(mode: str) -> Markup:
    if not has_puzzle(mode):
        return escape(gettext("This computer does not know this game. The tally is the box's own."))
    return escape(on_box(mode).story(mode))


def recount(played: Round | None, mode: str) -> Markup:
    """The last round, if there has been one."""
    if not (played and has_puzzle(mode)):
        return Markup()
    if played.choice == rules.LEFT:
        return escape(
            gettext(
                "Nobody chose in time, so the last round was dropped. Settings can allow longer, "
                "except on an exhibit."
            )
        )
    return escape(gettext("Last round: {story}", story=on_box(mode).recount(played, mode)))


def why(mode: str) -> Markup:
    if mode == MYSTERY:
        return render("web/game/suspects.html", suspects=[hosts.named(name) for name in SUSPECTS])
    if not (is_known(mode) and has_puzzle(mode)):
        return Markup("<p>{}</p>").format(story(mode))
    cases, names = _cases_of_door_one(mode), names_of(mode)
    sums = []
    for choice, exact in exact_rates(mode).items():
        terms = [str(case.chance) for case in cases if case.winner == choice]
        sums.append((names[choice], " + ".join(terms) or "0", chance(exact)))
    offered = sum(case.chance for case in cases if case.winner)
    return render("web/game/why.html", cases=cases, names=names, sums=sums, offered=offered)


def _cases_of_door_one(mode: str) -> list[_Case]:
    """Deals that look the same and have the same winner are one case."""
    game = on_box(mode)
    deals = [deal for deal in game.deals(mode) if deal.pick == 1]
    counts = Counter((game.sights(deal), _winner(mode, deal)) for deal in deals)
    return [_Case(Fraction(count, len(deals)), sights, winner) for (sights, winner), count in counts.items()]


def _winner(mode: str, deal: Deal) -> str:
    if not deal.offers_choice:
        return ""
    return STICK if played_out(mode, deal, STICK).won else SWITCH
