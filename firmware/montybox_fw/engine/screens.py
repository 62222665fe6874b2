"""What the display says, from what the player already knows. `layout.py` decides where, and how large."""

from .. import words
from ..formats.memory import WARN_PERCENT
from ..games import phases, rules
from ..words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..formats.envelope import Envelope
    from ..formats.memory import Score
    from .course import Course

COLUMNS = 16
ROWS = 8
MOST_LINES = 3
# From here on a count is in thousands, so that two of them and a percentage fit in one row.
LONG_COUNT = 100_000

_BEFORE_THE_CAR = (phases.CLOSING, phases.READY, phases.EARLY, phases.HOST)


class Tally:
    """One choice's part of the score, as text."""

    def __init__(self, name: str, wins: int, played: int) -> None:
        self.name = say(name)
        self.counts = _count(wins) + "/" + _count(played)
        self.percent = (200 * wins + played) // (2 * played) if played else None
        self.rate = f"{self.percent}%" if played else ""


class Screen:
    """`news` is a warning, the envelope's number, or the prize behind a door."""

    def __init__(self, play: "Course", score: "Score", news: str = "") -> None:
        lines = [play.game.title(play.rule)] + wrapped(_text(play))
        # With one line too many, the first takes the title's place.
        self.title, *self.lines = lines[-1 - MOST_LINES :]
        self.news = news
        names = play.game.choice_names
        self.tallies = [
            Tally(names[rules.STICK], score.stick_wins, score.sticks),
            Tally(names[rules.SWITCH], score.switch_wins, score.switches),
        ]


def wrapped(text: str) -> list[str]:
    """Its lines. One that is too long, as a choice's name can make it, goes on in the next."""
    lines = []
    for line in text.split("\n") if text else ():
        space = line.rfind(" ", 0, COLUMNS + 1) if len(line) > COLUMNS else -1
        lines += [line] if space < 0 else [line[:space]] + wrapped(line[space + 1 :])
    return lines


def warning(percent_full: int, settings_are_damaged: bool) -> str:
    if percent_full >= WARN_PERCENT:
        return say(words.LOG_FULL) if percent_full == 100 else say(words.LOG_FILLING, percent=percent_full)
    return say(words.SETTINGS_DAMAGED) if settings_are_damaged else ""


def envelope_row(play: "Course", envelope: "Envelope", sealed: int) -> str:
    """`sealed` is the number of the round in play, which it gets once the host has begun to move."""
    if not (play.game.uses_envelope and envelope.cars):
        return ""
    between_rounds = play.phase in (phases.CLOSING, phases.READY)
    if between_rounds and not envelope.left():
        return say(words.ENVELOPE_USED)
    number = sealed or (envelope.begun + 1 if envelope.left() and play.phase in _BEFORE_THE_CAR else 0)
    return say(words.ENVELOPE, number=number, rounds=len(envelope.cars)) if number else ""


def _text(play: "Course") -> str:
    if play.caption:
        return "\n".join([line() for line in play.caption])
    prompt = play.game.prompt(play)
    if not play.other_choice:
        return prompt
    sentence = words.WOULD_WIN if play.other_would_win else words.WOULD_LOSE
    lesson = say(sentence, choice=say(play.game.choice_names[play.other_choice])).replace("\n", " ")
    return prompt + "\n" + lesson if prompt else lesson


def _count(number: int) -> str:
    return str(number) if number < LONG_COUNT else f"{number // 1000}k"
