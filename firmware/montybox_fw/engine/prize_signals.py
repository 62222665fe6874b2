"""For a box whose doors show no prize: the lamps and the display tell what each open door hides."""

from ..games import phases, rules
from .course import Course

FLASH_MS = 100
_PRIZES = (rules.CAR, rules.GOAT)
_RESULTS = (phases.WON, phases.LOST, phases.VOID)


def lamps_telling(play: Course, showing: list[str], usual_lamps: int) -> int:
    """An open door's lamp flashes for a car, and is dark for a goat. Nothing else flashes in a round."""
    lamps = 0 if play.phase in _RESULTS else usual_lamps
    for index, prize in enumerate(_opened_by(play, showing)):
        if prize in _PRIZES:
            lamps &= ~(1 << index)
        if prize == rules.CAR and play.phase_ms // FLASH_MS % 2 == 0:
            lamps |= 1 << index
    return lamps


def row_telling(play: Course, showing: list[str]) -> str:
    """There is room for one door: the car's if it is open, or else the player's, or else the host's."""
    showing = _opened_by(play, showing)
    doors = [door for door in rules.DOORS if showing[door - 1] == rules.CAR] + [play.held, play.opened]
    for door in doors:
        prize = showing[door - 1] if door else rules.CLOSED
        if prize in _PRIZES:
            return f"{door}: {play.prize_name(prize)}"
    return ""


def _opened_by(play: Course, showing: list[str]) -> list[str]:
    """A door that is only waiting its turn to close is left out, since its prize may be a show's."""
    return [prize if prize == wanted else rules.CLOSED for prize, wanted in zip(showing, play.doors)]
