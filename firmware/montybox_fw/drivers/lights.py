"""What can be seen across a room: lamps in Stick and Switch, and a WS2812 strip. Either may be missing."""

from ..formats.memory import Score
from ..games import phases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import Pin

# The whole strip stays within the budget. A pixel draws a little even when it is dark.
BUDGET_MA = 150
DARK_PIXEL_MA = 1
FULL_COLOUR_MA = 20  # for one of a pixel's three colours, at FULL_LEVEL
FULL_LEVEL = 255
# A strip that lost power, or misheard, says nothing of it, so it is sent its pixels again this often.
REFRESH_MS = 3000


class Lights:
    """The strip's bars grow outwards from a dark gap in its middle. Stick's is on the half with the wires."""

    def __init__(self, choice_lamps: "list[Pin]", pixels: int, send: "Callable[[bytes], None]") -> None:
        self.choice_lamps = choice_lamps
        self._pixels = pixels
        self._send = send
        self.full_bar = (pixels - 1) // 2 if pixels else 0
        self._bars = (0, 0)
        self._score: Score | None = None  # the one that the bars were worked out from
        self._is_offer = False
        self._age_ms = REFRESH_MS

    def step(self, elapsed_ms: int, phase: str, score: Score) -> None:
        if self._is_offer != (phase == phases.OFFER):
            self._light_choices(phase == phases.OFFER)
        bars = self._bars
        if score is not self._score:
            self._score = score
            bars = self._bar(score.stick_wins, score.sticks), self._bar(score.switch_wins, score.switches)
        self._age_ms += elapsed_ms
        if bars != self._bars or self._age_ms >= REFRESH_MS:
            self.show_bars(*bars)

    def show_bars(self, stick: int, switch: int) -> None:
        """Each is a number of pixels. The more are lit, the dimmer they are."""
        self._bars, self._age_ms = (stick, switch), 0
        if not self._pixels:
            return
        spare_ma = BUDGET_MA - DARK_PIXEL_MA * self._pixels
        level = min(FULL_LEVEL, FULL_LEVEL * spare_ma // (FULL_COLOUR_MA * max(1, stick + switch)))
        # A pixel takes green, red and blue, in that order. Together they come to `level`.
        green = level // 4
        orange, blue, dark = bytes((green, level - green, 0)), bytes((green, 0, level - green)), bytes(3)
        half, gap = self.full_bar, self._pixels - 2 * self.full_bar
        self._send(
            dark * (half - stick) + orange * stick + dark * gap + blue * switch + dark * (half - switch)
        )

    def turn_off(self) -> None:
        self._light_choices(False)
        self.show_bars(0, 0)
        self._score = None

    def status(self) -> "dict[str, object]":
        """For the live feed."""
        stick, switch = self._bars
        return {"choose": self._is_offer and bool(self.choice_lamps), "bars": [self.full_bar, stick, switch]}

    def _light_choices(self, is_offer: bool) -> None:
        self._is_offer = is_offer
        for lamp in self.choice_lamps:
            lamp.value(int(is_offer))

    def _bar(self, wins: int, played: int) -> int:
        """To the nearest pixel."""
        return (2 * self.full_bar * wins + played) // (2 * played) if played else 0
