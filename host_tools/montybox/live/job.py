"""Runs an action for someone who is watching a page, such as checking a box's wires.

The action runs in a thread. What it says is kept in `Job.state` for the page to show, and a question blocks
the thread until the page calls `Job.answer`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from montybox.actions.calibrate import goal_of
from montybox.actions.user_interface import UserInterface
from montybox.device.calibration import DoorPulses
from montybox.device.checkup import FAULT, NOTE, OK
from montybox.errors import MontyboxError, Notice, cause_of
from montybox.languages.messages import Text, lazy_gettext
from montybox.views.blocks import BAD, GOOD, UNSURE, Block, Verdict
from montybox_fw.formats.wiring import MAX_PULSE, MIN_PULSE

ANSWER_WAIT_S = 600  # The game is stopped meanwhile, so a page that was closed must not hold it for ever.
REVERSE, ACCEPT = "reverse", "accept"  # the answers to a slider, besides a number
LONGEST_PULSE_DIGITS = 9
STOPPED = lazy_gettext("Stopped before the end. No play is lost.")
_FINDINGS = {
    OK: (lazy_gettext("OK: {what}"), GOOD),
    NOTE: (lazy_gettext("Note: {what}"), UNSURE),
    FAULT: (lazy_gettext("Fault: {what}"), BAD),
}
_ANSWER_NAMES = {
    "yes": lazy_gettext("Yes"),
    "no": lazy_gettext("No"),
    "none": lazy_gettext("None"),
    "goat": lazy_gettext("Goat"),
    "car": lazy_gettext("Car"),
    "neither": lazy_gettext("Neither"),
    "stick": lazy_gettext("Stick"),
    "switch": lazy_gettext("Switch"),
}


class Slider(NamedTuple):
    least: int
    value: int
    most: int


@dataclass(frozen=True)
class Step:
    """What a job is doing or asking just now."""

    news: Text = ""
    progress: float | None = None  # from 0 to 1
    answers: Mapping[str, Text] = field(default_factory=dict)  # the name of each answer that can be given
    slider: Slider | None = None


class JobState(NamedTuple):
    """It is replaced whole, so that the page never sees half of a change from the job's thread."""

    results: tuple[Block, ...]
    step: Step | None  # None once the job has ended


class Job(UserInterface):
    def __init__(self, title: Text, work: Callable[["Job"], Text]) -> None:
        """`work` returns the sentence with which the job ends."""
        self.title = title
        self.state = JobState((), Step(lazy_gettext("Waiting for this round to end.")))
        self._work = work
        self._answers: SimpleQueue[str] = SimpleQueue()
        self._is_stopped = False

    @property
    def is_running(self) -> bool:
        """One that is waiting for its turn counts as running."""
        return self.state.step is not None

    @property
    def news(self) -> Text:
        step = self.state.step
        return step.news if step else ""

    def run(self) -> None:
        """It blocks, unless the job has been stopped already."""
        try:
            self.tell("")
            outcome = Verdict(self._work(self))
        except (MontyboxError, OSError) as error:
            outcome = Verdict(cause_of(error), UNSURE if self._is_stopped else BAD)
        except Exception as error:  # A thread has nobody else to tell.
            failure = lazy_gettext(
                "That went wrong in a way that Montybox did not expect: {error}", error=repr(error)
            )
            outcome = Verdict(failure, BAD)
        self.state = JobState((*self.state.results, outcome), step=None)

    def answer(self, answer: str) -> None:
        self._answers.put(answer)

    def stop(self) -> None:
        self._is_stopped = True
        self._answers.put("")  # This wakes a question that is waiting.

    def check_for_stop(self) -> None:
        if self._is_stopped:
            raise MontyboxError(STOPPED)

    def tell(self, news: Text) -> None:
        self._begin(Step(news))

    def announce(self, result: Text) -> None:
        self._add_result(result)

    def warn(self, notice: Notice) -> None:
        self.add_finding(NOTE, notice.what)

    def add_finding(self, verdict: str, what: Text) -> None:
        wording, tone = _FINDINGS[verdict]
        self._add_result(Verdict(wording.with_gaps(what=what), tone))

    def track(self, job: Text, steps: list[Any]) -> Iterable[Any]:
        for done, step in enumerate(steps):
            self._begin(Step(job, progress=done / len(steps)))
            yield step

    def choose(self, question: Text, answers: Sequence[str]) -> str:
        names = {answer: _ANSWER_NAMES.get(answer, answer.capitalize()) for answer in answers}
        while True:
            answer = self._ask(Step(question, answers=names))
            if answer in answers:
                self.state = self.state._replace(step=Step())
                return answer

    def adjust(self, door: DoorPulses, position: str, move: Callable[[], None]) -> bool:
        """Let the user drag a door to one of its positions, for `calibrate`."""
        goal = lazy_gettext(
            "Door {door}: move the slider until {goal}.", door=door.door, goal=goal_of(door, position)
        )
        while True:
            move()
            answer = self._ask(Step(goal, slider=Slider(MIN_PULSE, door.pulses[position], MAX_PULSE)))
            # The slider is not drawn again as it is dragged, or it would slip from under the finger.
            while answer.isdecimal():
                wanted = int(answer[:LONGEST_PULSE_DIGITS])
                door.nudge(position, wanted - door.pulses[position])
                if self._answers.empty():  # The door goes straight to where the slider is by now.
                    move()
                answer = self._next_answer()
            if answer == ACCEPT:
                return True
            if answer == REVERSE:
                door.reverse()

    def _begin(self, step: Step) -> None:
        self.check_for_stop()
        self.state = self.state._replace(step=step)

    def _add_result(self, result: Block) -> None:
        self.state = JobState((*self.state.results, result), Step())

    def _ask(self, question: Step) -> str:
        while not self._answers.empty():  # A double click must not answer the next question too.
            self._answers.get()
        self._begin(question)
        return self._next_answer()

    def _next_answer(self) -> str:
        try:
            answer = self._answers.get(timeout=ANSWER_WAIT_S)
        except Empty:
            raise MontyboxError(lazy_gettext("Nobody answered, so the game was started again.")) from None
        self.check_for_stop()
        return answer
