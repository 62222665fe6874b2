"""The sealed envelope: cars that were drawn and printed before anyone played. See docs/formats.md."""

import json

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Rounds in a row: a log, their first and last numbers in it, then an envelope's id and size, and the
    # number that the first of them has in the envelope.
    Run = tuple[str, int, int, str, int, int]

VERSION = 1
FILE = "envelope.txt"
MOST_ROUNDS = 999  # "Envelope 999/999" fills a row of the display.
_RUNS_KEPT = 40


class Envelope:
    """A damaged file is read as no envelope, so the box draws as usual and shows no number."""

    def __init__(self, text: "bytes | None" = None) -> None:
        stored, self.too_new = record.read_sealed(text, VERSION)
        self.id: str = stored.get("id", "")
        self.cars: str = stored.get("cars", "")  # a door's digit for each round
        self.begun: int = stored.get("begun", 0)  # how many cars are used, whether or not their rounds ended
        self.runs: list[Run] = [tuple(run) for run in stored.get("runs", ())]

    def text(self) -> bytes:
        stored = {"version": VERSION, "id": self.id, "cars": self.cars, "begun": self.begun}
        stored["runs"] = self.runs[-_RUNS_KEPT:]
        return record.seal(json.dumps(stored)).encode()

    def left(self) -> int:
        return len(self.cars) - self.begun

    def empty(self) -> None:
        """Its runs stay, for rounds that have not been pulled."""
        self.cars, self.begun = "", 0

    def note_logged(self, log: str, seq: int) -> None:
        """The round that was begun last has this number in the log."""
        first, number = seq, self.begun
        if self.runs:
            run = self.runs[-1]
            if (run[0], run[2], run[3], run[5] - run[1]) == (log, seq - 1, self.id, number - seq):
                first, number = run[1], run[5]
                self.runs.pop()
        self.runs.append((log, first, seq, self.id, len(self.cars), number))
