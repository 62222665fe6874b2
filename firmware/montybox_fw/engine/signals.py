"""What the lamps and the buzzer say, from what the player already knows."""

from ..games import phases
from .course import Course

ALL_LAMPS = 0b111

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
    if phase in (phases.READY, phases.INVITE):
        return blink(ALL_LAMPS, ms, 700) if log_nearly_full else 1 << ms // 500 % 3
    if phase == phases.EARLY:
        return ALL_LAMPS
    if phase == phases.PICK:
        return ALL_LAMPS ^ _lamp(play.opened)
    if phase == phases.WON:
        return blink(ALL_LAMPS, ms, 200)
    if phase == phases.LOST:
        return blink(_lamp(play.held), ms, 600)
    if phase == phases.VOID:
        return _lamp(play.held) ^ blink(ALL_LAMPS, ms, 300)
    return _lamp(play.held)


def _lamp(door: int) -> int:
    return 1 << door - 1 if door else 0


def blink(lamps: int, ms: int, half_period_ms: int) -> int:
    return 0 if ms // half_period_ms % 2 else lamps
