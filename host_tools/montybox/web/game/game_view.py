"""What a page says about a game: its title, its story, the last round and the "Why?". Each is HTML."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup, escape

from montybox.languages.messages import gettext, lazy_gettext
from montybox.languages.numbers import chance
from montybox.puzzles.box_game import Deal, Sight, can_be_worked_out, game_title, has_puzzle, on_box
from montybox.reports import phrases
from montybox.reports.statistics.likelihood import played_out
from montybox.views.html import render
from montybox_fw.formats.record import Round
from montybox_fw.games import MODES, rules
from montybox_fw.games.mystery import MYSTERY, SUSPECTS
from montybox_fw.games.rules import STICK, SWITCH

# What is written on the real box's two buttons, whatever the game.
_LETTERING = {STICK: lazy_gettext("Stick"), SWITCH: lazy_gettext("Switch")}


class _Case(NamedTuple):
    """One way that a round can go."""

    chance: Fraction
    sights: tuple[Sight, ...]
    winner: str  # the choice that wins, or "" if none is offered


class GameChoice(NamedTuple):
    title: str
    rule: str


def game_choices() -> dict[str, GameChoice]:
    """By mode, for a list of games to choose from."""
    return {
        mode: GameChoice(game_title(mode), on_box(mode).rule(mode) if has_puzzle(mode) else "")
        for mode in MODES
    }


def names_of(mode: str) -> dict[str, str]:
    """What each choice is called in this game."""
    names = on_box(mode).WORDS.choice if has_puzzle(mode) else _LETTERING
    return {choice: str(name) for choice, name in names.items()}


def buttons(mode: str) -> dict[str, dict[str, str]]:
    """For `showButtons` in box.js. The box's display still speaks of a button by its lettering."""
    return {
        choice: {
            "name": name,
            "lettering": "" if name == str(_LETTERING[choice]) else f"({_LETTERING[choice]!s})",
        }
        for choice, name in names_of(mode).items()
    }


def title(mode: str, mystery_number: int | None) -> Markup:
    return escape(phrases.numbered(game_title(mode), mystery_number))


def story(mode: str) -> Markup:
    if not has_puzzle(mode):
        return escape(gettext("This computer does not know this game. The tally is the box's own."))
    return escape(on_box(mode).story(mode))


def recount(played: Round | None, mode: str) -> Markup:
    """The last round, if there has been one."""
    if not (played and has_puzzle(mode)):
        return Markup()
    if played.choice == rules.LEFT:
        return escape(gettext("Nobody chose in time, so the last round was dropped."))
    return escape(gettext("Last round: {story}", story=on_box(mode).recount(played, mode)))


def why(mode: str) -> Markup:
    if mode == MYSTERY:
        choices = game_choices()
        return render("web/game/suspects.html", suspects=[choices[name] for name in SUSPECTS])
    if not can_be_worked_out(mode):
        return Markup("<p>{}</p>").format(story(mode))
    supposing, deals = on_box(mode).example(mode)
    cases, names = _cases_in(deals, mode), names_of(mode)
    offered = sum(case.chance for case in cases if case.winner)
    sums = []
    for choice, name in names.items():
        terms = [case.chance for case in cases if case.winner == choice]
        exact = Fraction(sum(terms), offered or 1)
        sums.append((name, " + ".join(map(str, terms)) or "0", chance(exact)))
    return render(
        "web/game/why.html", supposing=supposing, cases=cases, names=names, sums=sums, offered=offered
    )


def _cases_in(deals: Sequence[Deal], mode: str) -> list[_Case]:
    """Deals that look the same and have the same winner are one case."""
    counts = Counter((on_box(mode).sights(deal), _winner(mode, deal)) for deal in deals)
    return [_Case(Fraction(count, len(deals)), sights, winner) for (sights, winner), count in counts.items()]


def _winner(mode: str, deal: Deal) -> str:
    if not deal.offers_choice:
        return ""
    return STICK if played_out(mode, deal, STICK).won else SWITCH
