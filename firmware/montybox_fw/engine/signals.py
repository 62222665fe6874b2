"""What the lamps, the buzzer and the display say, from what the player already knows."""

from .. import words
from ..formats.envelope import Envelope
from ..formats.memory import WARN_PERCENT, Score
from ..games import MODES, game_of, phases
from ..words import say
from .course import Course
from .menu import CLEAR_TALLY, KEEP_TALLY, NEW_MYSTERY, Menu

COLUMNS = 16
ROWS = 8
SCREENSAVER_MS = 180_000
DRIFT_MS = 4000
ALL_LAMPS = 0b111
# For each place in the menu, two patterns that take turns. The first seven count steadily in binary.
MODE_LAMPS = [(lamps, lamps) for lamps in range(1, 8)] + [(0b101, 0b010)]
MODE_LAMPS += [(high, low) for high in range(2, 8) for low in range(1, high) if (high, low) != (0b101, 0b010)]

_BEFORE_THE_CAR = (phases.CLOSING, phases.READY, phases.EARLY, phases.HOST)

# Notes as (Hz, ms), played as a phase begins.
CUES = {
    phases.EARLY: ((660, 70),),
    phases.HOST: ((660, 70),),
    phases.PICK: ((784, 90),),
    phases.OFFER: ((659, 90), (880, 130)),
    phases.REVEAL: ((660, 70),),
    phases.WON: ((523, 110), (659, 110), (784, 110), (1047, 350)),
    phases.LOST: ((392, 200), (330, 200), (262, 400)),
    phases.VOID: ((330, 140), (0, 70), (330, 140)),
    phases.MENU: ((880, 60), (0, 60), (880, 60)),
}


def game_lamps(play: Course, log_nearly_full: bool) -> int:
    """One bit for each lamp, door 1 lowest."""
    phase, ms = play.phase, play.phase_ms
    if phase == phases.READY:
        return _blink(ALL_LAMPS, ms, 700) if log_nearly_full else 1 << ms // 500 % 3
    if phase == phases.EARLY:
        return ALL_LAMPS
    if phase == phases.PICK:
        return ALL_LAMPS ^ _lamp(play.opened)
    if phase == phases.WON:
        return _blink(ALL_LAMPS, ms, 200)
    if phase == phases.LOST:
        return _blink(_lamp(play.held), ms, 600)
    if phase == phases.VOID:
        return _lamp(play.held) ^ _blink(ALL_LAMPS, ms, 300)
    return _lamp(play.held)


def menu_lamps(menu: Menu) -> int:
    """Which game is chosen, for a box with no display. They blink if saving would clear something."""
    lamps = MODE_LAMPS[MODES.index(menu.mode)][menu.idle_ms // 500 % 2]
    return lamps if menu.action == KEEP_TALLY else _blink(lamps, menu.idle_ms, 200)


def game_screen(play: Course, score: Score, warning: str, news: str = "") -> "list[str | int]":
    """Eight rows. A number stands for a bar of that percentage. `news` is of the envelope, or a prize."""
    rows: list[str | int] = [""] * ROWS
    rows[0] = play.game.title(play.rule)
    rows[3] = (warning or news) if play.phase == phases.READY else (news or warning)
    prompt = play.game.prompt(play).split("\n")
    rows[1 : 1 + len(prompt)] = list(prompt)
    rows[4:6] = _tally_rows(say(words.STICK), score.stick_wins, score.sticks)
    rows[6:8] = _tally_rows(say(words.SWITCH), score.switch_wins, score.switches)
    return rows


def screensaver(drift: int, warning: str) -> "list[str | int]":
    rows: list[str | int] = [""] * ROWS
    row, indent = drift % (ROWS - 1), " " * (drift % 5)
    upper, lower = say(words.PRESS_A_DOOR).split("\n")
    rows[row], rows[row + 1] = indent + upper, warning or indent + lower
    return rows


def drift_of(play: Course) -> int:
    """0 while the box is in use. After that the words wander, so that they do not burn in."""
    idle = play.phase == phases.READY and play.phase_ms > SCREENSAVER_MS
    return play.phase_ms // DRIFT_MS if idle else 0


def menu_screen(menu: Menu) -> "list[str | int]":
    action = {KEEP_TALLY: words.KEEP_TALLY, CLEAR_TALLY: words.CLEAR_TALLY, NEW_MYSTERY: words.NEW_MYSTERY}
    game, sound = game_of(menu.mode).title(menu.mode), words.SOUND_ON if menu.sound else words.SOUND_OFF
    return list(say(words.MENU, game=game, action=say(action[menu.action]), sound=say(sound)).split("\n"))


def warning(percent_full: int, settings_are_damaged: bool) -> str:
    if percent_full >= WARN_PERCENT:
        return say(words.LOG_FULL) if percent_full == 100 else say(words.LOG_FILLING, percent=percent_full)
    return say(words.SETTINGS_DAMAGED) if settings_are_damaged else ""


def envelope_row(play: Course, envelope: Envelope, sealed: int) -> str:
    """`sealed` is the number of the round in play, which it gets once the host has begun to move."""
    if not (play.game.uses_envelope and envelope.cars):
        return ""
    between_rounds = play.phase in (phases.CLOSING, phases.READY)
    if between_rounds and not envelope.left():
        return say(words.ENVELOPE_USED)
    number = sealed or (envelope.begun + 1 if envelope.left() and play.phase in _BEFORE_THE_CAR else 0)
    return say(words.ENVELOPE, number=number, rounds=len(envelope.cars)) if number else ""


def _tally_rows(name: str, wins: int, played: int) -> "list[str | int]":
    counts = f" {wins}/{played}"
    rounded_percent = (200 * wins + played) // (2 * played) if played else ""
    return [(name + " " * COLUMNS)[: max(0, COLUMNS - len(counts))] + counts, rounded_percent]


def _lamp(door: int) -> int:
    return 1 << door - 1 if door else 0


def _blink(lamps: int, ms: int, half_period_ms: int) -> int:
    return 0 if ms // half_period_ms % 2 else lamps
