"""The course of a round, as a polled state machine. Each `yield` waits for the next step."""

from . import rules
from .record import Round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator, Sequence

# A door's button has that door's number.
NO_PRESS = 0
STICK_BUTTON = 4
SWITCH_BUTTON = 5

CLOSING = "closing"
READY = "ready"
EARLY = "early"  # the early host is opening his door
PICK = "pick"  # and then the player picks
HOST = "host"
OFFER = "offer"
REVEAL = "reveal"
WON = "won"
LOST = "lost"
VOID = "void"

ABANDON_MS = 60_000
SUSPENSE_MS = 500
LOOK_MS = 900
RESULT_MS = 2000
_HOUR_MS = 3_600_000


class Game:
    """Plays one rule for ever. `keep` is given each round before its result shows."""

    def __init__(self, rule: str, random_byte: "Callable[[], int]", keep: "Callable[[Round], None]") -> None:
        self.rule = rule
        self.phase = CLOSING
        self.phase_ms = 0
        self.doors = [rules.CLOSED] * 3
        # What the player knows. Lamps, sounds and screens read nothing else, so they cannot leak.
        self.held = self.opened = rules.NO_DOOR
        self.shown = ""
        self._random_byte = random_byte
        self._keep = keep
        self._press = NO_PRESS
        self._doors_arrived = False
        self._script = self._play()

    def step(self, elapsed_ms: int, press: int, doors_arrived: bool) -> None:
        self.phase_ms += elapsed_ms
        if self.phase == READY and self.phase_ms > 2 * _HOUR_MS:
            self.phase_ms -= _HOUR_MS  # Stay a small int through weeks of idling.
        self._press = press
        self._doors_arrived = doors_arrived
        next(self._script)

    def _play(self) -> "Iterator[None]":
        while True:
            self._enter(CLOSING)
            self.held = self.opened = rules.NO_DOOR
            self.shown = ""
            yield from self._move(rules.DOORS, [rules.CLOSED] * 3)
            self._enter(READY)
            while self._press not in rules.DOORS:
                yield
            car = rules.DOORS[self._draw(3)]
            coin = self._draw(2)
            if self.rule == rules.BERTRAND:
                mixed = rules.other_doors(car)[self._draw(2)]
                yield from self._bertrand(Round(self.rule, car, mixed), coin)
            else:
                yield from self._monty(Round(self.rule, car), coin)

    def _monty(self, played: Round, coin: int) -> "Iterator[None]":
        host = rules.mystery_host(self.rule) if rules.is_mystery(self.rule) else self.rule
        prizes = [rules.CAR if door == played.car else rules.GOAT for door in rules.DOORS]
        if host != rules.EARLY:
            self.held = played.pick = self._press
        played.opened = rules.host_opens(host, played.car, played.pick, coin)
        self._enter(HOST if played.pick else EARLY)
        yield from self._wait(SUSPENSE_MS)

        offered = rules.offers_choice(played.car, played.opened)
        if not offered:
            self._end(played, rules.VOID)
        if played.opened:
            self.opened, self.shown = played.opened, prizes[played.opened - 1]
            yield from self._move([self.opened], [self.shown])
        if not offered:
            self._enter(VOID)
            yield from self._wait(LOOK_MS)
            yield from self._move(rules.DOORS, prizes)
            yield from self._wait(RESULT_MS)
            return

        if not played.pick:
            self.held = played.pick = yield from self._ask(PICK, rules.other_doors(played.opened))
            if not played.pick:
                self._end(played, rules.LEFT)
                return
        yield from self._offer(played)
        if played.has_choice():
            self.held = rules.final_door(played.pick, played.opened, played.choice)
            yield from self._reveal(played, prizes[self.held - 1])
            yield from self._move(rules.DOORS, prizes)
            yield from self._wait(RESULT_MS)

    def _bertrand(self, played: Round, coin: int) -> "Iterator[None]":
        self.held = played.pick = self._press
        played.first, second = rules.bertrand_prizes(played.pick, played.car, played.mixed, coin)
        self._enter(HOST)
        self.shown = played.first
        yield from self._move([self.held], [self.shown])
        yield from self._wait(LOOK_MS)
        yield from self._move([self.held], [rules.CLOSED])
        yield from self._offer(played)
        if played.has_choice():
            yield from self._reveal(played, second)
            yield from self._wait(RESULT_MS)

    def _offer(self, played: Round) -> "Iterator[None]":
        press = yield from self._ask(OFFER, (STICK_BUTTON, SWITCH_BUTTON))
        played.tenths = self.phase_ms // 100
        self._end(played, {STICK_BUTTON: rules.STICK, SWITCH_BUTTON: rules.SWITCH}.get(press, rules.LEFT))

    def _reveal(self, played: Round, prize: str) -> "Iterator[None]":
        self._enter(REVEAL)
        yield from self._move([self.held], [prize])
        self._enter(WON if played.won() else LOST)
        yield from self._wait(SUSPENSE_MS)

    def _ask(self, phase: str, buttons: "Sequence[int]") -> "Generator[None, None, int]":
        self._enter(phase)
        while self.phase_ms < ABANDON_MS:
            yield
            if self._press in buttons:
                return self._press
        return NO_PRESS

    def _move(self, doors: "Sequence[int]", positions: "Sequence[str]") -> "Iterator[None]":
        for door, position in zip(doors, positions):
            self.doors[door - 1] = position
        yield
        while not self._doors_arrived:
            yield

    def _wait(self, duration_ms: int) -> "Iterator[None]":
        end = self.phase_ms + duration_ms
        while self.phase_ms < end:
            yield

    def _end(self, played: Round, choice: str) -> None:
        played.choice = choice
        self._keep(played)

    def _enter(self, phase: str) -> None:
        self.phase = phase
        self.phase_ms = 0

    def _draw(self, limit: int) -> int:
        return rules.draw_below(limit, self._random_byte)
