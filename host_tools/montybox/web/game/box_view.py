"""A box's doors, lamps and display, as box.js draws them."""

from collections.abc import Callable, Sequence

from montybox.device.feed import Appearance, Lights, Status
from montybox.languages.messages import gettext
from montybox.virtual.panel import SWINGS
from montybox.web.server.parts import Json
from montybox_fw.games import phases, rules

PROMPT_ROWS = 4  # of the display: the title, and what to do. The rest is the tally.


def box_view(box: Appearance, swings: Sequence[float] = ()) -> Json:
    """A swing runs from -1, open on the goat, to 1, open on the car.

    With no `swings`, each door is where the box is sending it.
    """
    swings = swings or [SWINGS.get(position, 0.0) for position in box["doors"]]
    return {
        "phase": box["phase"],
        "swings": list(swings),
        "sights": [_sight(door, swing) for door, swing in zip(rules.DOORS, swings, strict=True)],
        "narration": _narration(box, swings),
        "lamps": [_is_lit(door, box["lamps"]) for door in rules.DOORS],
        "screen": box["screen"],
    }


def live_box_view(
    status: Status,
    screen_of: Callable[[Status], list[str | int]],
    swings: Sequence[float],
    is_audible: bool,
    is_playable: bool,
) -> Json:
    """With what game.js needs too."""
    translated = status.copy()
    translated["screen"] = screen_of(status)
    return box_view(translated, swings) | {
        "audible": is_audible,
        "playable": is_playable,
        "lights": _lights_view(status.get("lights")),
    }


def _lights_view(lights: Lights | None) -> Json | None:
    """Each pixel of the strip is named by the choice whose bar it is in, or is "" if it is dark."""
    if not lights:
        return None
    full, stick, switch = lights["bars"]
    left = [""] * (full - stick) + [rules.STICK] * stick
    right = [rules.SWITCH] * switch + [""] * (full - switch)
    return {"choose": lights["choose"], "pixels": [*left, "", *right] if full else []}


def _is_lit(door: int, lamps: int) -> bool:
    """`lamps` has a bit for each door, and the lowest is door 1's."""
    return bool(lamps & (1 << (door - 1)))


def _is_open(swing: float) -> bool:
    return abs(swing) > 0.5


def _sight(door: int, swing: float) -> str:
    if not _is_open(swing):
        return gettext("Door {door} is closed", door=door)
    if swing < 0:
        return gettext("Door {door} shows a goat", door=door)
    return gettext("Door {door} shows a car", door=door)


def _narration(box: Appearance, swings: Sequence[float]) -> str:
    """What a screen reader says: what the open doors show, and then the display without its title."""
    sentences = []
    if box["phase"] != phases.CLOSING:
        for door, swing in zip(rules.DOORS, swings, strict=True):
            if _is_open(swing):
                sentences.append(f"{_sight(door, swing)}.")
    _title, *rows = box["screen"] if box["phase"] == phases.MENU else box["screen"][:PROMPT_ROWS]
    sentences += [str(row) for row in rows]
    return " ".join(sentences).strip()
