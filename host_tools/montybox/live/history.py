"""How the tally on a box came to be what it is, for the page's chart."""

import json
from contextlib import suppress
from pathlib import Path

from montybox.archive import rounds
from montybox.archive.database import open_archive
from montybox.device.feed import Status
from montybox.errors import MontyboxError
from montybox_fw.formats.memory import Score
from montybox_fw.formats.record import Round
from montybox_fw.games.rules import STICK, SWITCH

TALLIES_KEPT = 20

Points = list[tuple[int, int]]  # played and won, both running totals


def add_point(points: dict[str, Points], played: Round) -> None:
    count, wins = (points[played.choice] or [(0, 0)])[-1]
    points[played.choice].append((count + 1, wins + played.won()))


class History:
    """The archive's rounds, and each tally that was seen. Rounds that are in neither leave a gap.

    What was seen is also kept in the file `notebook`, if there is one, so that it outlasts the command.
    """

    def __init__(self, db: Path, notebook: Path | None = None) -> None:
        self._db, self._notebook = db, notebook
        self._tally = ""
        self._archived: dict[str, Points] = {}
        self._seen: dict[str, dict[str, Points]] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):
            self._seen = {
                tally: {
                    choice: [(int(played), int(won)) for played, won in seen[choice]]
                    for choice in (STICK, SWITCH)
                }
                for tally, seen in json.loads(notebook.read_bytes() if notebook else "{}").items()
                if seen.keys() == {STICK, SWITCH}
            }

    def reread(self) -> None:
        """After a pull, the archive may fill a gap."""
        self._tally = ""

    def follow(self, status: Status) -> dict[str, Points]:
        score = Score(*status["score"])
        latest = {STICK: (score.sticks, score.stick_wins), SWITCH: (score.switches, score.switch_wins)}
        tally = " ".join((status["box"], status["log"], status["rule"], str(score.first_round)))
        if tally != self._tally:
            self._tally, self._archived = tally, self._read_archive(status, score.first_round)
        before = self._seen.pop(tally, {})
        self._seen[tally] = seen = {
            choice: [
                point for point in before.get(choice, []) if len(self._archived[choice]) < point[0] < now[0]
            ]
            + [now] * bool(now[0])
            for choice, now in latest.items()
        }
        if self._notebook:
            with suppress(OSError):
                self._notebook.write_text(json.dumps(dict(list(self._seen.items())[-TALLIES_KEPT:])))
        return {
            choice: self._archived[choice][: max(0, now[0] - 1)] + seen[choice]
            for choice, now in latest.items()
        }

    def _read_archive(self, status: Status, first: int) -> dict[str, Points]:
        points: dict[str, Points] = {STICK: [], SWITCH: []}
        # The chart can do without a busy or edited archive, and the game must not wait for one.
        with suppress(MontyboxError, ValueError, TypeError), open_archive(self._db, wait_s=0.2) as archive:
            rows = rounds.of_log(archive, status["box"], status["log"], first) if first else []
            for expected, row in enumerate(rows, start=first):
                if row.seq != expected:
                    break  # Past a missing round, the running totals would be wrong.
                if row.rule == status["rule"] and (played := row.as_round()).has_choice():
                    add_point(points, played)
        return points
