"""The wins with each choice, round by round, which is what a chart needs.

A box reports only its totals. The rounds behind them come from the archive.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from montybox.archive import rounds
from montybox.archive.database import open_archive
from montybox.device.feed import Status
from montybox.errors import MontyboxError
from montybox_fw.formats.memory import Score
from montybox_fw.formats.record import Round
from montybox_fw.games import GAMES, game_of
from montybox_fw.games.rules import STICK, SWITCH

ARCHIVE_WAIT_S = 0.2


class Point(NamedTuple):
    """The totals of one choice, after some round."""

    played: int
    won: int


def totals_of(score: Score) -> dict[str, Point]:
    """A box's own tally, by choice."""
    return {STICK: Point(score.sticks, score.stick_wins), SWITCH: Point(score.switches, score.switch_wins)}


@dataclass
class RunningTally:
    points: dict[str, list[Point]] = field(default_factory=lambda: {STICK: [], SWITCH: []})
    voids: int = 0  # rounds that had no choice

    def latest(self, choice: str) -> Point:
        points = self.points[choice]
        return points[-1] if points else Point(0, 0)

    def add(self, played: Round) -> None:
        if played.has_choice():
            before = self.latest(played.choice)
            self.points[played.choice].append(Point(before.played + 1, before.won + played.won()))
        else:
            self.voids += 1

    def copy(self) -> "RunningTally":
        return RunningTally({choice: list(points) for choice, points in self.points.items()}, self.voids)


class _TallyId(NamedTuple):
    """A box keeps a tally for each rule. One that is cleared starts again from a later round."""

    box: str
    log: str
    rule: str
    first_round: int


class TallyTracer:
    """Finds the points that lead up to a box's totals.

    The archive may lack the latest rounds, as when `watch` leaves them on the box. So the totals that the box
    reports are remembered while the command runs. A round that is in neither place leaves a gap.
    """

    def __init__(self, db: Path) -> None:
        self._db = db
        self._archived_id: _TallyId | None = None
        self._archived = RunningTally()
        self._reported: dict[_TallyId, RunningTally] = {}

    def read_archive_again(self) -> None:
        """After a pull, the archive may fill a gap."""
        self._archived_id = None

    def trace(self, status: Status) -> RunningTally:
        """It may wait for the archive, so call it in a thread."""
        score = Score(*status["score"])
        tally_id = _TallyId(status["box"], status["log"], status["rule"], score.first_round)
        if tally_id != self._archived_id:
            self._archived_id = tally_id
            self._archived = self._read_archive(tally_id)
        reported = self._reported.setdefault(tally_id, RunningTally())
        tally = RunningTally(voids=status["voids"])
        for choice, total in totals_of(score).items():
            if total.played == 0:
                continue
            archived = self._archived.points[choice][: total.played - 1]
            since = [
                point for point in reported.points[choice] if len(archived) < point.played < total.played
            ]
            reported.points[choice] = [*since, total]
            tally.points[choice] = [*archived, *since, total]
        return tally

    def _read_archive(self, tally_id: _TallyId) -> RunningTally:
        tally = RunningTally()
        if not tally_id.first_round:
            return tally  # Nothing has been played since it was cleared.
        if game_of(tally_id.rule) not in GAMES:
            return tally  # Only the box knows who won.
        # The chart can do without a busy or edited archive, and the game must not wait for one.
        with (
            suppress(MontyboxError, ValueError, TypeError),
            open_archive(self._db, wait_s=ARCHIVE_WAIT_S) as archive,
        ):
            stored = rounds.of_log(archive, tally_id.box, tally_id.log, tally_id.first_round)
            for expected, each in enumerate(stored, start=tally_id.first_round):
                if each.seq != expected:
                    break  # Past a missing round, the running totals would be wrong.
                if each.rule == tally_id.rule:
                    tally.add(each.as_round())
        return tally
