"""Every way that a round can go, found by running the firmware's own game with each draw and each press.

The result is a tree: a list of steps, whose last may fork into more lists. Whatever plays it back, as the
file from `montybox share` does, needs to know no rule of any game.
"""

from collections.abc import Generator, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import TypeAlias

from montybox.device.feed import Appearance
from montybox_fw.drivers.doors import RAMP_MS, SETTLE_MS
from montybox_fw.engine import layout, screens
from montybox_fw.engine.course import Course
from montybox_fw.formats.memory import Score
from montybox_fw.formats.record import Round
from montybox_fw.games import phases, rules


@dataclass(frozen=True)
class Show:
    """The box looks like this for so long."""

    box: Appearance
    ms: int


@dataclass(frozen=True)
class Log:
    """The round is decided, though the doors may not show it yet."""

    played: Round


@dataclass(frozen=True)
class RandomFork:
    """Each branch is as likely as any other."""

    branches: list[list["Step"]]


@dataclass(frozen=True)
class ButtonFork:
    """The box waits for one of these buttons."""

    branches: dict[int, list["Step"]]


Step: TypeAlias = Show | Log | RandomFork | ButtonFork


def round_tree(rule: str, decisions: Sequence[int] = ()) -> list[Step]:
    """All that can follow these draws and presses.

    A running game cannot be copied at a fork, so each branch plays the round again from its start.
    """
    course = _ScriptedCourse(rule, decisions)
    try:
        course.play_round()
    except _NeedsDraw as needed:
        by_number = [round_tree(rule, [*decisions, number]) for number in range(needed.limit)]
        return [*course.steps, RandomFork(by_number)]
    except _NeedsPress as needed:
        by_button = {button: round_tree(rule, [*decisions, button]) for button in needed.buttons}
        return [*course.steps, ButtonFork(by_button)]
    return course.steps


@dataclass
class _NeedsDraw(Exception):
    limit: int


@dataclass
class _NeedsPress(Exception):
    buttons: Sequence[int]


class _ScriptedCourse(Course):
    """Plays one round in no time, with the given draws and presses, and raises if it needs one more.

    `steps` has what happened after the last of them.
    """

    def __init__(self, rule: str, decisions: Sequence[int]) -> None:
        # No random byte is ever asked for, since `draw` is replaced.
        super().__init__(rule, random_byte=lambda: 0, keep=self._log)
        self.steps: list[Step] = []
        self._decisions = list(decisions)

    def play_round(self) -> None:
        self.enter(phases.READY)
        button = self._wait_for(rules.DOORS)
        played = Round(self.rule, car=rules.DOORS[self.draw(len(rules.DOORS))])
        for _pause in self.game.play(self, played, button):
            pass
        self.enter(phases.CLOSING)
        self.held = rules.NO_DOOR
        self.move(rules.DOORS, [rules.CLOSED] * len(rules.DOORS))

    # A game calls these four. On a box they use its random bytes, its buttons, its servos and its clock.

    def draw(self, limit: int) -> int:
        if not self._decisions:
            raise _NeedsDraw(limit)
        return self._next_decision()

    def ask(self, phase: str, buttons: Sequence[int]) -> Generator[None, None, int]:
        self.enter(phase)
        yield
        return self._wait_for(buttons)

    def move(self, doors: Sequence[int], positions: Sequence[str]) -> Iterator[None]:
        for door, position in zip(doors, positions, strict=True):
            self.doors[door - 1] = position
        return self.wait(RAMP_MS + SETTLE_MS)

    def wait_until(self, phase_ms: int) -> Iterator[None]:
        self._show(phase_ms - self.phase_ms)
        self.phase_ms = phase_ms
        return iter(())

    def _wait_for(self, buttons: Sequence[int]) -> int:
        self._show(0)
        if not self._decisions:
            raise _NeedsPress(buttons)
        return self._next_decision()

    def _next_decision(self) -> int:
        self.steps = []  # Those so far come before the fork, and are in the tree already.
        return self._decisions.pop(0)

    def _show(self, ms: int) -> None:
        # Each lamp is one bit. Only the held door's is lit, and it does not blink as it would on a box.
        lamps = 0 if self.held == rules.NO_DOOR else 1 << (self.held - 1)
        no_score = Score()
        box = Appearance(
            rule=self.rule,
            phase=self.phase,
            doors=list(self.doors),
            lamps=lamps,
            screen=layout.for_the_feed(screens.Screen(self, no_score)),
            score=no_score.numbers(),
        )
        self.steps.append(Show(box, ms))

    def _log(self, played: Round) -> None:
        self.steps.append(Log(copy(played)))
