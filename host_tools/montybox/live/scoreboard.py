"""What is shown beside a box: its tally, its last round, and a simulation to compare them with."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from montybox.device.feed import last_round
from montybox.errors import ArgumentError
from montybox.languages.messages import Text, lazy_gettext
from montybox.live.box import LiveBox
from montybox.live.tally import RunningTally, TallyTracer
from montybox.puzzles.box_game import can_be_worked_out, on_box
from montybox.puzzles.inputs import whole
from montybox.puzzles.score import RunningScore
from montybox_fw.formats.memory import Score
from montybox_fw.formats.record import Round
from montybox_fw.games import hosts, mode_of
from montybox_fw.games.mystery import MYSTERY

MOST_SIMULATED = 10**9


class Simulation(NamedTuple):
    trials: int
    scores: Mapping[str, RunningScore]  # by choice


class Scoreboard:
    def __init__(self, box: LiveBox) -> None:
        self.rule = hosts.CLASSIC
        self.tally = RunningTally()
        self.last_round: Round | None = None
        self.simulation: Simulation | None = None
        self.why_not_simulated: Text = ""
        self._box = box
        self._tracer = TallyTracer(box.register.recorder.db)
        self._simulating: asyncio.Task[None] | None = None
        # What was last seen of the box, to notice when it changes.
        self._times_cleared = box.times_tally_cleared
        self._times_log_read = box.times_log_read
        self._last_line = ""
        self._totals: object = None

    @property
    def mode(self) -> str:
        return mode_of(self.rule)

    @property
    def can_simulate(self) -> bool:
        return not _why_no_simulation(self.mode)

    @property
    def mystery_number(self) -> int | None:
        # Rounds that are left on the box may get other numbers when they are pulled under a name.
        return self._box.register.mystery_number(self.rule) if self._box.is_collecting else None

    def follow_game(self) -> None:
        """Notice a change of game, a cleared tally, and the end of a round."""
        status = self._box.status
        if not status:
            return
        is_empty_on_box = not Score(*status["score"]).first_round
        was_cleared_from_menu = is_empty_on_box and any(self.tally.points.values())
        was_cleared_from_here = self._box.times_tally_cleared != self._times_cleared
        if status["rule"] != self.rule or was_cleared_from_menu or was_cleared_from_here:
            self._start_afresh(status["rule"])
        if status["last"] != self._last_line:
            self._last_line = status["last"]
            played = last_round(status)
            if played and played.rule == self.rule:
                self.last_round = played

    async def follow_tally(self) -> None:
        status = self._box.status
        if not status or status["rule"] != self.rule:
            return
        if self._box.times_log_read != self._times_log_read:
            self._times_log_read = self._box.times_log_read
            self._tracer.read_archive_again()
            self._totals = None
        totals = (status["box"], status["score"], status["voids"])
        if totals != self._totals:
            self.tally = await asyncio.to_thread(self._tracer.trace, status)
            self._totals = totals

    def simulate(self, typed_trials: str) -> None:
        """Start a simulation of the box's game. Any earlier one stays until this is ready."""
        if not self.can_simulate:
            return
        try:
            trials = whole("trials", typed_trials, 1, MOST_SIMULATED)
        except ArgumentError as error:
            self.hide_simulation()
            self.why_not_simulated = error.worded(lambda _: lazy_gettext("The number of rounds"))
        else:
            self._cancel_simulating()
            self._simulating = asyncio.create_task(self._simulate(trials))

    def hide_simulation(self) -> None:
        self._cancel_simulating()
        self.simulation = None
        self.why_not_simulated = _why_no_simulation(self.mode)

    async def _simulate(self, trials: int) -> None:
        scores = await asyncio.to_thread(on_box(self.mode).simulated, self.mode, trials)
        self.simulation = Simulation(trials, scores)
        self.why_not_simulated = ""

    def _cancel_simulating(self) -> None:
        if self._simulating:
            self._simulating.cancel()

    def _start_afresh(self, rule: str) -> None:
        self.rule = rule
        self.tally = RunningTally()
        self.last_round = None
        self._times_cleared = self._box.times_tally_cleared
        self._totals = None
        self.hide_simulation()  # The last class's would give the next class the answer.


def _why_no_simulation(mode: str) -> Text:
    """It is "" for a mode that can be simulated."""
    if mode == MYSTERY:
        return lazy_gettext("A simulation would give the mystery away.")
    if not can_be_worked_out(mode):
        return lazy_gettext("This computer cannot simulate a rule that it does not know.")
    return ""
