"""A box with nobody to look after it invites people, and explains itself. It is loaded for `exhibit=on`."""

from ..games import phases, rules
from ..words import later, shown
from . import explanations
from .course import STICK_BUTTON, SWITCH_BUTTON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .course import Course

_MINUTE_MS = 60_000
_DAY_MS = 24 * 60 * _MINUTE_MS
# The pause doubles after each invitation that nobody takes up, so a night costs the servos little.
FIRST_PAUSE_MS, LONGEST_PAUSE_MS = 3 * _MINUTE_MS, 30 * _MINUTE_MS
MOST_INVITATIONS_A_DAY = 100
HINT_MS = 4000

# The car is in sight meanwhile, and nobody should think that it stays there.
INVITATION = shown("Can you win it?\nIt moves before\nevery round")
HINT = shown("To see why press\nStick or Switch")


class Exhibit:
    def __init__(self, course: "Course") -> None:
        self._course = course
        self._can_explain = explanations.has_explanation(course.rule)
        self._hint = (later(HINT),) if self._can_explain else ()
        self._pause_ms = FIRST_PAUSE_MS
        self._idle_ms = self._day_ms = self._invitations = 0

    def step(self, elapsed_ms: int, press: int) -> None:
        course = self._course
        self._day_ms += elapsed_ms
        if self._day_ms >= _DAY_MS:
            self._day_ms = self._invitations = 0
        if press:
            self._idle_ms, self._pause_ms = 0, FIRST_PAUSE_MS
        if press in (STICK_BUTTON, SWITCH_BUTTON) and course.phase in (phases.READY, phases.INVITE):
            if self._can_explain:
                course.begin_show(phases.EXPLAIN, explanations.explain(course))
        elif course.phase == phases.READY:
            course.caption = self._hint if course.phase_ms // HINT_MS % 2 else ()
            self._idle_ms += elapsed_ms
            if self._idle_ms >= self._pause_ms and self._invitations < MOST_INVITATIONS_A_DAY:
                self._idle_ms, self._pause_ms = 0, min(2 * self._pause_ms, LONGEST_PAUSE_MS)
                self._invitations += 1
                course.begin_show(phases.INVITE, self._invite())

    def _invite(self) -> "Iterator[None]":
        """Its car goes from door to door in turn, and has nothing to do with any round's."""
        course, car = self._course, rules.DOORS[self._invitations % 3]
        course.caption = (later(INVITATION),)
        yield from course.move(rules.DOORS, rules.prizes_with(car))
        yield from course.wait(2 * phases.RESULT_MS)
        yield from course.close_doors()
