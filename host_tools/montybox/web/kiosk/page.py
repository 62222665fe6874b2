"""Which parts the kiosk shows. They are made from the box's latest status alone, so nothing piles up."""

import asyncio

from montybox.device.feed import Status
from montybox.live.box import FRAME_S, LiveBox
from montybox.web.game.box_view import box_view
from montybox.web.kiosk import words
from montybox.web.kiosk.words import Outcome
from montybox.web.server.parts import Parts
from montybox_fw.formats.memory import Score
from montybox_fw.games import mode_of, phases
from montybox_fw.games.rules import STICK, SWITCH

# A result is gone from the box in a few seconds, so the kiosk keeps it until the box does something else.
KEEPS_THE_OUTCOME = (phases.WON, phases.LOST, phases.CLOSING, phases.READY)


class KioskPage:
    def __init__(self, box: LiveBox) -> None:
        self.parts = Parts()
        self._box = box
        self._before: Status | None = None
        self._outcome: Outcome | None = None

    async def run(self) -> None:
        while True:
            self.show(self._box.status)
            await asyncio.sleep(FRAME_S)

    def show(self, status: Status | None) -> None:
        if status and status["phase"] == phases.MENU:
            status = None  # It is for the staff.
        self._follow_outcome(status)
        self.parts.show_value("present", status is not None)
        if not status:
            return
        mode, phase = mode_of(status["rule"]), status["phase"]
        # Only the display can say what a show means. At other times it can hold a message for the staff.
        shows_display = phase in phases.SHOWS
        appearance = status.copy()
        if not shows_display:
            appearance["screen"] = [""] * len(status["screen"])
        self.parts.show("box", box_view, appearance)
        self.parts.show_value("shows_display", shows_display)
        self.parts.show("#intro", words.intro, mode)
        self.parts.show("#prompt", words.prompt, mode, phase, self._outcome)
        self.parts.show("#rates", words.rates, mode, status["score"])

    def _follow_outcome(self, status: Status | None) -> None:
        before, self._before = self._before, status
        if (
            not (before and status and before["rule"] == status["rule"])
            or status["phase"] not in KEEPS_THE_OUTCOME
        ):
            self._outcome = None
        elif status["score"] != before["score"]:
            self._outcome = _round_between(Score(*before["score"]), Score(*status["score"]))


def _round_between(before: Score, after: Score) -> Outcome | None:
    """The tally tells, even of a round that the log had no room for, or of a game that is unknown here."""
    added = (after.sticks - before.sticks, after.switches - before.switches)
    if added == (1, 0):
        return Outcome(STICK, won=after.stick_wins > before.stick_wins)
    if added == (0, 1):
        return Outcome(SWITCH, won=after.switch_wins > before.switch_wins)
    return None
