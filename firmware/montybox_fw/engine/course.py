"""The course of a round, as a polled state machine. Each `yield` waits for the next step."""

from .. import words
from ..formats.record import Round
from ..games import game_of, phases, rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator, Sequence

# A door's button has that door's number.
NO_PRESS = 0
STICK_BUTTON = 4
SWITCH_BUTTON = 5

ABANDON_MS = 60_000
_HOUR_MS = 3_600_000


class Course:
    """Plays one rule for ever, and gives its game the moves to play it with.

    `keep` is given each round before its result shows. `unseal` gives the next car from a sealed envelope,
    or NO_DOOR if there is none.
    """

    def __init__(
        self,
        rule: str,
        random_byte: "Callable[[], int]",
        keep: "Callable[[Round], None]",
        unseal: "Callable[[], int]" = lambda: rules.NO_DOOR,
    ) -> None:
        self.rule, self.game = rule, game_of(rule)
        self.phase = phases.CLOSING
        self.phase_ms = 0
        self.patience_ms = ABANDON_MS
        self.prize_names = {rules.CAR: "", rules.GOAT: ""}  # "" for a prize that keeps its own
        self.doors = [rules.CLOSED] * 3
        # What the player knows. Lamps, sounds and screens read nothing else, so they cannot leak.
        self.held = self.opened = rules.NO_DOOR
        self.shown = ""
        self.other_choice, self.other_would_win = "", False  # once the result has shown
        self.caption: tuple[Callable[[], str], ...] = ()  # lines that take the place of the game's prompt
        self._next_show: tuple[str, Iterator[None]] | None = None
        self._random_byte = random_byte
        self._keep = keep
        self.unseal = unseal
        self._press = NO_PRESS
        self._doors_arrived = False
        self._script = self._play()

    def step(self, elapsed_ms: int, press: int, doors_arrived: bool) -> None:
        self.phase_ms += elapsed_ms
        if self.phase == phases.READY and self.phase_ms > 2 * _HOUR_MS:
            # After 12 idle days it would outgrow 30 bits, and take heap at every step.
            self.phase_ms -= _HOUR_MS
        self._press = press
        self._doors_arrived = doors_arrived
        next(self._script)

    def begin_show(self, phase: str, show: "Iterator[None]") -> None:
        """Once no round is in play. A door's button ends the show, and starts a round."""
        self._next_show = phase, show

    def _play(self) -> "Iterator[None]":
        while True:
            self._start_afresh(phases.CLOSING)
            yield from self.close_doors()
            self.other_choice = ""  # It has stayed until now, to give people time to read it.
            self.enter(phases.READY)
            while self._press not in rules.DOORS:
                if self._next_show:
                    yield from self._run_show(*self._next_show)
                else:
                    yield
            self.caption, self._next_show = (), None
            yield from self.game.play(self, Round(self.rule, rules.DOORS[self.draw(3)]), self._press)

    def _run_show(self, phase: str, show: "Iterator[None]") -> "Iterator[None]":
        self._next_show = None
        self._start_afresh(phase)
        for _ in show:
            yield
            if self._press in rules.DOORS or self._next_show:
                break
        self._start_afresh(phases.READY)

    def _start_afresh(self, phase: str) -> None:
        self.enter(phase)
        self.held = self.opened = rules.NO_DOOR
        self.shown, self.caption = "", ()
        self.doors, self._doors_arrived = [rules.CLOSED] * 3, False

    def offer(self, played: Round, other: int = rules.NO_DOOR) -> "Iterator[None]":
        """If the choice is between the held door and an `other`, their own buttons answer it too."""
        answers = {STICK_BUTTON: rules.STICK, SWITCH_BUTTON: rules.SWITCH}
        if other:
            answers[self.held], answers[other] = rules.STICK, rules.SWITCH
        press = yield from self.ask(phases.OFFER, sorted(answers))
        played.tenths = self.phase_ms // 100
        choice = answers.get(press, rules.LEFT)
        if press:  # To log the round takes over a tenth of a second, so the press is shown first.
            if other and choice == rules.SWITCH:
                self.held = other
            self.enter(phases.REVEAL)
            yield
        self.end(played, choice)

    def reveal(self, played: Round, prize: str) -> "Iterator[None]":
        self.enter(phases.REVEAL)
        yield from self.move([self.held], [prize])
        self.other_choice = rules.SWITCH if played.choice == rules.STICK else rules.STICK
        self.other_would_win = played.would_win(self.other_choice)
        self.enter(phases.WON if played.won() else phases.LOST)
        yield from self.wait(phases.SUSPENSE_MS)

    def ask(self, phase: str, buttons: "Sequence[int]") -> "Generator[None, None, int]":
        """The button that was pressed, or NO_PRESS if the player has walked away."""
        self.enter(phase)
        while self.phase_ms < self.patience_ms:
            yield
            if self._press in buttons:
                return self._press
        return NO_PRESS

    def move(self, doors: "Sequence[int]", positions: "Sequence[str]") -> "Iterator[None]":
        while not self._doors_arrived:  # Those of a show that was cut short must close first.
            yield
        for door, position in zip(doors, positions):
            self.doors[door - 1] = position
        yield
        while not self._doors_arrived:
            yield

    def close_doors(self) -> "Iterator[None]":
        return self.move(rules.DOORS, [rules.CLOSED] * 3)

    def wait(self, duration_ms: int) -> "Iterator[None]":
        return self.wait_until(self.phase_ms + duration_ms)

    def wait_until(self, phase_ms: int) -> "Iterator[None]":
        while self.phase_ms < phase_ms:
            yield

    def end(self, played: Round, choice: str) -> None:
        played.choice = choice
        self._keep(played)

    def enter(self, phase: str) -> None:
        self.phase = phase
        self.phase_ms = 0

    def prize_name(self, prize: str) -> str:
        return self.prize_names[prize] or words.say(words.CAR if prize == rules.CAR else words.GOAT)

    def draw(self, limit: int) -> int:
        return rules.draw_below(limit, self._random_byte)
