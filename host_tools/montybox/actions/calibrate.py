"""Let a builder set each door's positions by eye."""

from collections.abc import Callable
from functools import partial

from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import visiting
from montybox.device.box import Box
from montybox.device.calibration import DoorPulses
from montybox.device.changes import apply_changes
from montybox.device.rewiring import damaged_wiring
from montybox.device.settings import read_settings
from montybox.device.workbench import Workbench, workbench
from montybox.errors import MontyboxError
from montybox.languages.messages import Text, lazy_gettext
from montybox_fw.games import rules

_HINGED_GOALS = {
    rules.CLOSED: lazy_gettext("the door is just shut"),
    rules.GOAT: lazy_gettext("the door is wide open"),
}
_TURNING_GOALS = {
    rules.CLOSED: lazy_gettext("the door is closed, midway between its two prizes"),
    rules.GOAT: lazy_gettext("the whole goat shows"),
    rules.CAR: lazy_gettext("the whole car shows"),
}
# `adjust(pulses, position, move)` lets the builder change one position, and calls `move()` to show it on the
# door. It returns True when the builder accepts the position, and False when they quit.
Adjust = Callable[[DoorPulses, str, Callable[[], None]], bool]


def goal_of(pulses: DoorPulses, position: str) -> Text:
    return (_HINGED_GOALS if pulses.is_hinged else _TURNING_GOALS)[position]


def calibrate(device: str | None, ui: UserInterface, adjust: Adjust) -> bool:
    """Each position is saved as it is accepted. Returns whether all were."""
    with visiting(device, ui) as box:
        box.require_new_firmware()
        stored = read_settings(box.files)
        if stored.wiring.faults:
            raise MontyboxError(*damaged_wiring(stored.wiring))
        if not stored.wiring.pins("servos"):
            raise MontyboxError(lazy_gettext("By its wiring settings, this box has no servos."))
        with workbench(box.pico) as bench:
            for door in rules.DOORS:
                pulses = DoorPulses(stored, door)
                bench.light(door)
                all_accepted = _calibrate_door(box, bench, pulses, adjust)
                bench.park(door, pulses.pulses[rules.CLOSED])
                if not all_accepted:
                    return False
                ui.announce(lazy_gettext("Door {door}'s positions are saved.", door=door))
    return True


def _calibrate_door(box: Box, bench: Workbench, pulses: DoorPulses, adjust: Adjust) -> bool:
    def move_to(position: str) -> None:
        bench.move(pulses.door, pulses.pulses[position])

    for position in pulses.pulses:
        if not adjust(pulses, position, partial(move_to, position)):
            return False
        apply_changes(box.files, pulses.changes(), box.accepts)
    return True
