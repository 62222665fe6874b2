"""What the kiosk says to a passer-by: the game, what to do now, and the win rates. Each is HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from montybox.languages.messages import Text, gettext, lazy_gettext
from montybox.live.tally import totals_of
from montybox.puzzles.box_game import has_puzzle, host_goes_first, on_box
from montybox.views.html import render
from montybox.web.game.chart_view import card_of
from montybox.web.game.game_view import names_of
from montybox_fw.formats.memory import Score
from montybox_fw.games import MODES, game_of, phases
from montybox_fw.games.rules import STICK, SWITCH


class Outcome(NamedTuple):
    choice: str
    won: bool


class _Prompt(NamedTuple):
    headline: Text
    detail: Text = ""


# These suit any game. Any other phase is taken for a show.
PROMPTS = {
    phases.READY: _Prompt(lazy_gettext("Pick a door"), lazy_gettext("Press its button on the box.")),
    phases.EARLY: _Prompt(lazy_gettext("The host's turn…")),
    phases.PICK: _Prompt(lazy_gettext("Pick a closed door"), lazy_gettext("Press its button on the box.")),
    phases.HOST: _Prompt(lazy_gettext("Watch the doors…")),
    phases.OFFER: _Prompt(lazy_gettext("Stick or switch?")),
    phases.REVEAL: _Prompt(lazy_gettext("Let's see…")),
    phases.WON: _Prompt(lazy_gettext("You win!")),
    phases.LOST: _Prompt(lazy_gettext("You lose")),
    phases.VOID: _Prompt(lazy_gettext("No choice this time"), lazy_gettext("This round does not count.")),
    phases.CLOSING: _Prompt(lazy_gettext("The doors are closing…")),
}
# By the game's name and the phase, where a game has more to say.
OWN_PROMPTS = {
    ("monty", phases.HOST): PROMPTS[phases.EARLY],
    ("monty", phases.OFFER): _Prompt(
        lazy_gettext("Stick or switch?"),
        lazy_gettext("Press Stick to keep your door, or Switch to take the other closed one."),
    ),
    ("bertrand", phases.OFFER): _Prompt(
        lazy_gettext("Same or different?"),
        lazy_gettext("Your door hides one more prize. Press Stick for the same, or Switch for different."),
    ),
}
# The page's own sentence is for telling hosts apart, and a visitor has met no other.
OWN_STORIES = {
    "classic": lazy_gettext("The host knows where the car is. He always opens another door, with a goat.")
}
IN_A_SHOW = _Prompt(lazy_gettext("Watch the doors…"), lazy_gettext("Or press a door's button to play."))
HOST_GOES_FIRST = _Prompt(lazy_gettext("Start a round"), lazy_gettext("Press any door's button on the box."))


def intro(mode: str) -> Markup:
    """Of a host or a game that is not known here, there is no story that a visitor could use."""
    if mode in MODES and has_puzzle(mode):
        question, story = on_box(mode).WORDS.question, OWN_STORIES.get(mode) or on_box(mode).story(mode)
    else:
        question, story = lazy_gettext("Stick or switch?"), ""
    return render("web/kiosk/intro.html", question=question, story=story)


def prompt(mode: str, phase: str, outcome: Outcome | None) -> Markup:
    headline, detail = OWN_PROMPTS.get((game_of(mode).name, phase), PROMPTS.get(phase, IN_A_SHOW))
    if phase == phases.READY and host_goes_first(mode):
        headline, detail = HOST_GOES_FIRST
    last_round = ""
    if not has_puzzle(mode):  # In a game that is not known here, both choices may win, or both lose.
        outcome = None
    if outcome and phase == phases.READY:
        last_round = gettext("Last round: {story}", story=_in_words(outcome, mode))
    elif outcome:
        detail = _in_words(outcome, mode)
    return render("web/kiosk/prompt.html", headline=headline, detail=detail, last_round=last_round)


def rates(mode: str, numbers: Sequence[int]) -> Markup:
    cards = [card_of(mode, choice, totals) for choice, totals in totals_of(Score(*numbers)).items()]
    return render("web/kiosk/rates.html", cards=cards)


def _in_words(outcome: Outcome, mode: str) -> str:
    names = names_of(mode)
    choice, other = names[outcome.choice], names[SWITCH if outcome.choice == STICK else STICK]
    if outcome.won:
        return gettext("“{choice}” won. “{other}” would have lost.", choice=choice, other=other)
    return gettext("“{choice}” lost. “{other}” would have won.", choice=choice, other=other)
