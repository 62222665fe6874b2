"""What the box remembers across power cuts besides its log and settings. See docs/formats.md."""

import json

from . import record, rules

VERSION = 1
FILE = "memory.txt"
CRASH_FILE = "crashes.txt"
WARN_PERCENT = 80
_TICKS_PERIOD = 1 << 30
_CLOCK_SLACK_MS = 5000
_YEAR_2025 = 1_735_689_600  # A reset puts the clock in 2021, which may fit the mark by chance.


class Memory:
    """A damaged file is read as empty: that loses the score, and never a round."""

    def __init__(self, text: "bytes | None" = None) -> None:
        try:
            stored = json.loads(record.unseal((text or b"").decode()))
        except ValueError:
            stored = {}
        self.too_new: bool = stored.get("version", VERSION) > VERSION
        if self.too_new:
            stored = {}
        # For each rule: its first round's number, stick wins and plays, switch wins and plays.
        self.scores: dict[str, list[int]] = stored.get("scores", {})
        # A log id and a round number each: the last round written, and the last that a PC holds.
        self.written: tuple[str, int] = tuple(stored.get("written", ("", 0)))
        self.pulled: tuple[str, int] = tuple(stored.get("pulled", ("", 0)))
        # A counter that only rises, and its random id, so that no PC counts a lost round twice.
        self.unlogged: tuple[str, int] = tuple(stored.get("unlogged", ("", 0)))
        self.boot: int = stored.get("boot", 0)  # of the last round written
        self.percent_full: int = stored.get("percent_full", 0)
        self.clock_mark: int = stored.get("clock_mark", -1)
        # Boots that a PC saw before the clock was set: log id, first and last round, UTC at the boot.
        self.boots: list[tuple[str, int, int, int]] = [tuple(boot) for boot in stored.get("boots", ())]

    def text(self) -> bytes:
        keys = ("scores", "written", "pulled", "unlogged", "boot", "percent_full", "clock_mark", "boots")
        stored = {key: getattr(self, key) for key in keys}
        stored["version"] = VERSION
        return record.seal(json.dumps(stored)).encode()

    def score(self, rule: str) -> list[int]:
        return list(self.scores.get(rule, (0, 0, 0, 0, 0)))

    def add_to_score(self, played: record.Round) -> None:
        if not played.has_choice():
            return
        if played.rule not in self.scores:
            if rules.is_mystery(played.rule):
                self.scores = {rule: self.scores[rule] for rule in self.scores if not rules.is_mystery(rule)}
            self.scores[played.rule] = [played.seq, 0, 0, 0, 0]
        wins = 1 if played.choice == rules.STICK else 3
        self.scores[played.rule][wins] += played.won()
        self.scores[played.rule][wins + 1] += 1

    def mark_clock(self, clock_s: int, ticks_ms: int) -> None:
        self.clock_mark = (clock_s * 1000 - ticks_ms) % _TICKS_PERIOD

    def trusts_clock(self, clock_s: int, ticks_ms: int) -> bool:
        """Whether montybox was the last to set the clock. Other tools set it to local time.

        The clock and the ticks keep their distance until a reset or a new setting.
        """
        drift = (clock_s * 1000 - ticks_ms - self.clock_mark + _CLOCK_SLACK_MS) % _TICKS_PERIOD
        return self.clock_mark >= 0 and clock_s > _YEAR_2025 and drift < 2 * _CLOCK_SLACK_MS
