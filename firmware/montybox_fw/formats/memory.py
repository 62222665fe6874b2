"""What the box remembers across power cuts besides its log and settings. See docs/formats.md."""

import json

from ..games import rules
from ..games.mystery import is_mystery
from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    Boot = tuple[str, int, int, int]

VERSION = 1
FILE = "memory.txt"
CRASH_FILE = "crashes.txt"
WARN_PERCENT = 80
_TICKS_PERIOD = 1 << 30
_CLOCK_SLACK_MS = 5000
_KEYS = (
    "scores voids written pulled also_pulled pulled_packed held unlogged boot percent_full clock_mark "
    "undated boots"
)
# A reset puts the clock at the start of 2021. A time before that is the box's own, made up by `App`,
# and only a time after the start of 2025 can be real.
YEAR_2021 = 1_609_459_200
YEAR_2025 = 1_735_689_600
_UNDATED_BOOTS_KEPT = 4


class Score:
    """The tally of one rule, since the round `first_round`."""

    def __init__(
        self,
        first_round: int = 0,
        stick_wins: int = 0,
        sticks: int = 0,
        switch_wins: int = 0,
        switches: int = 0,
    ) -> None:
        self.first_round = first_round
        self.stick_wins, self.sticks = stick_wins, sticks
        self.switch_wins, self.switches = switch_wins, switches

    def numbers(self) -> list[int]:
        """As the memory and the live feed hold it."""
        return [self.first_round, self.stick_wins, self.sticks, self.switch_wins, self.switches]


class Memory:
    """A damaged file is read as empty: that loses the score, and never a round."""

    def __init__(self, text: "bytes | None" = None) -> None:
        stored, self.too_new = record.read_sealed(text, VERSION)
        # For each rule, the numbers of its Score.
        self.scores: dict[str, list[int]] = stored.get("scores", {})
        # For each rule, how many rounds had no choice, and so are not in its Score.
        self.voids: dict[str, int] = stored.get("voids", {})
        # A log id and a round number each: the last round written, and the last that a PC holds.
        self.written: tuple[str, int] = tuple(stored.get("written", ("", 0)))
        self.pulled: tuple[str, int] = tuple(stored.get("pulled", ("", 0)))
        # The same as `pulled`, for logs that are no longer written to.
        self.also_pulled: dict[str, int] = stored.get("also_pulled", {})
        # The same for packed segments, which an older Montybox passes over when it pulls.
        self.pulled_packed: dict[str, int] = stored.get("pulled_packed", {})
        # The number of the last round that a PC holds, even if its segment is not finished.
        self.held: int = stored.get("held", 0)
        # A counter that only rises, and its random id, so that no PC counts a lost round twice.
        self.unlogged: tuple[str, int] = tuple(stored.get("unlogged", ("", 0)))
        self.boot: int = stored.get("boot", 0)  # of the last round written
        self.percent_full: int = stored.get("percent_full", 0)
        self.clock_mark: int = stored.get("clock_mark", -1)
        # Each boot is a log id, its first and last round, and the time at which it began.
        # `undated` are by the box's own clock. `boots` are in UTC, and only the first firmware wrote them.
        self.undated: list[Boot] = [tuple(boot) for boot in stored.get("undated", ())]
        self.boots: list[Boot] = [tuple(boot) for boot in stored.get("boots", ())]

    def text(self) -> bytes:
        # Empty values are left out: littlefs writes a file of under 512 bytes without erasing a block.
        stored = {key: getattr(self, key) for key in _KEYS.split() if getattr(self, key) not in ([], {})}
        stored["version"] = VERSION
        return record.seal(json.dumps(stored, separators=(",", ":"))).encode()

    def score(self, rule: str) -> Score:
        return Score(*self.scores.get(rule, ()))

    def add_to_score(self, played: record.Round) -> None:
        if is_mystery(played.rule):  # Only the latest mystery keeps its tally, or they would pile up.
            for tally in (self.scores, self.voids):
                for rule in [rule for rule in tally if is_mystery(rule) and rule != played.rule]:
                    del tally[rule]
        if not played.has_choice():
            self.voids[played.rule] = self.voids.get(played.rule, 0) + 1
            return
        score = self.score(played.rule) if played.rule in self.scores else Score(played.seq)
        if played.choice == rules.STICK:
            score.stick_wins += played.won()
            score.sticks += 1
        else:
            score.switch_wins += played.won()
            score.switches += 1
        self.scores[played.rule] = score.numbers()

    def clear_tally(self) -> None:
        self.scores, self.voids = {}, {}

    def pulled_up_to(self, log: str) -> int:
        """A PC holds every finished segment of this log that starts at or before this round."""
        return self.pulled[1] if log == self.pulled[0] else self.also_pulled.get(log, 0)

    def is_pulled(self, log: str, first: int, path: str) -> bool:
        """Whether a PC holds this finished segment, so that its space may be reused."""
        if path.endswith(record.PACKED_SUFFIX):
            return first <= self.pulled_packed.get(log, 0)
        return first <= self.pulled_up_to(log)

    def note_undated(self, log: str, first: int, last: int, began: int) -> None:
        earlier = [boot for boot in self.undated if boot[:2] != (log, first)]
        self.undated = (earlier + [(log, first, last, began)])[-_UNDATED_BOOTS_KEPT:]

    def mark_clock(self, clock_s: int, ticks_ms: int) -> None:
        self.clock_mark = (clock_s * 1000 - ticks_ms) % _TICKS_PERIOD
        self.undated = []

    def knows_clock(self, clock_s: int, ticks_ms: int) -> bool:
        """Whether the clock has run on undisturbed since `mark_clock`.

        The clock and the ticks keep their distance until the power goes or someone sets the clock.
        """
        drift = (clock_s * 1000 - ticks_ms - self.clock_mark + _CLOCK_SLACK_MS) % _TICKS_PERIOD
        just_reset = YEAR_2021 <= clock_s <= YEAR_2025  # which may fit the mark by chance
        return self.clock_mark >= 0 and drift < 2 * _CLOCK_SLACK_MS and not just_reset

    def trusts_clock(self, clock_s: int, ticks_ms: int) -> bool:
        """Whether the clock shows UTC. Montybox sets it so, and other tools set it to local time."""
        return clock_s > YEAR_2025 and self.knows_clock(clock_s, ticks_ms)
