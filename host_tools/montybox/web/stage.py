"""What the page shows. A stage keeps `parts` up to date, and the server sends each part that changes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from montybox.device.feed import Status
from montybox.web.history import History
from montybox.web.simulation import SIZES
from montybox_fw.engine import signals
from montybox_fw.formats.memory import Score
from montybox_fw.games import MODES, game_of, rules
from montybox_fw.games.mystery import MYSTERY, is_mystery

FRAME_S = 0.02  # Any shorter, and asyncio on Windows, whose clock ticks every 15.6 ms, would not sleep.
Message = dict[str, Any]


class Stage(ABC):
    def __init__(self, db: Path, playable: bool) -> None:
        modes = [{"name": mode, "title": game_of(mode).title(mode)} for mode in MODES]
        setup = {"playable": playable, "modes": modes, "cues": signals.CUES, "sizes": SIZES}
        self.parts: Message = {"setup": setup, "notice": ""}
        self._history = History(db)

    @abstractmethod
    async def run(self) -> None:
        """Keep `parts` up to date, until cancelled."""

    @abstractmethod
    def obey(self, visitor: object, message: Message) -> None:
        """Act on a message from one open page."""

    def rule_to_simulate(self) -> str | None:
        """None for a mystery, whose curves would name its host."""
        box = self.parts.get("box")
        return box["rule"] if box and box["mode"] != MYSTERY else None

    def show(self, status: Status, swings: Sequence[float], audible: bool = True) -> None:
        rule, before = status["rule"], self.parts.get("box", {})
        score = vars(Score(*status["score"]))
        self.parts["box"] = {
            "rule": rule,
            "mode": MYSTERY if is_mystery(rule) else rule,
            "title": game_of(rule).title(rule),
            "phase": status["phase"],
            "swings": list(swings),
            "lamps": [bool(status["lamps"] >> door - 1 & 1) for door in rules.DOORS],
            "screen": list(status["screen"]),
            "score": score,
            "audible": audible,
        }
        if (before.get("rule"), before.get("score")) != (rule, score):
            self.parts["chart"] = self._history.follow(status)
