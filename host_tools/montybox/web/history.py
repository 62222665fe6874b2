"""How the tally on the box came to be what it is, for the page's chart."""

from contextlib import suppress
from pathlib import Path

from montybox.device.feed import Status
from montybox.errors import MontyboxError
from montybox.plays.archive.database import open_archive
from montybox_fw.formats import record
from montybox_fw.formats.memory import Score
from montybox_fw.games import rules

STRATEGIES = (rules.STICK, rules.SWITCH)
# Points lie at least this factor apart, which is about two pixels on the chart's logarithmic axis.
SPACING = 1.02
_ROUNDS = """SELECT car, mixed, pick, opened, choice FROM rounds
    WHERE box = ? AND log = ? AND rule = ? AND seq >= ? AND choice IN (?, ?) ORDER BY seq"""

Points = list[tuple[int, int]]  # played and won, both running totals


class History:
    """Starts from the archive's rounds, and adds each tally that is seen. A gap between them stays a gap."""

    def __init__(self, db: Path) -> None:
        self._db = db
        self._tally: tuple[str, str, str, int] | None = None
        self._points: dict[str, Points] = {}

    def follow(self, status: Status) -> dict[str, Points]:
        score = Score(*status["score"])
        latest = {
            rules.STICK: (score.sticks, score.stick_wins),
            rules.SWITCH: (score.switches, score.switch_wins),
        }
        tally = (status["box"], status["log"], status["rule"], score.first_round)
        if tally != self._tally:
            self._tally, self._points = tally, self._archived(tally)
        for strategy, point in latest.items():
            earlier = [before for before in self._points[strategy] if before[0] < point[0]]
            self._points[strategy] = _extended(earlier, point) if point[0] else []
        return dict(self._points)

    def _archived(self, tally: tuple[str, str, str, int]) -> dict[str, Points]:
        points: dict[str, Points] = {strategy: [] for strategy in STRATEGIES}
        # The chart can do without a busy or edited archive, and the game must not wait for one.
        with suppress(MontyboxError, ValueError, TypeError), open_archive(self._db, wait_s=0.2) as archive:
            for car, mixed, *play in archive.connection.execute(_ROUNDS, (*tally, *STRATEGIES)):
                played = record.Round(tally[2], car, mixed)
                played.pick, played.opened, played.choice = play
                count, wins = (points[played.choice] or [(0, 0)])[-1]
                points[played.choice] = _extended(points[played.choice], (count + 1, wins + played.won()))
        return points


def _extended(points: Points, point: tuple[int, int]) -> Points:
    if len(points) > 1 and points[-1][0] < SPACING * points[-2][0]:
        points.pop()
    points.append(point)
    return points
