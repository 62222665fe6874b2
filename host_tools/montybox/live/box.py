"""A box that a page can follow and steer. A virtual and a real one differ only in how they are reached."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from montybox.actions.configure import Configured
from montybox.actions.envelope import draw_envelope
from montybox.archive.database import open_archive
from montybox.archive.envelopes import ENVELOPES, SealedCars
from montybox.archive.lessons import NO_LESSON, Lesson
from montybox.archive.rounds import StoredRound
from montybox.device.changes import TALLY, Changes
from montybox.device.feed import Status, last_logged
from montybox.device.pico import LinkLost
from montybox.errors import MontyboxError, cause_of
from montybox.languages.messages import Text, lazy_gettext
from montybox.live.orders import ENVELOPE, LESSON, SETTINGS, Order, Orders
from montybox.live.register import Register
from montybox_fw.drivers.buttons import COUNT as BUTTON_COUNT
from montybox_fw.formats.envelope import Envelope
from montybox_fw.games import phases

BUTTONS = range(1, BUTTON_COUNT + 1)
FRAME_S = 0.02  # Any shorter, and asyncio on Windows, whose clock ticks every 15.6 ms, would not sleep.
TOLD_OF_NO_LESSON = (NO_LESSON, "")


class LiveBox(ABC):
    def __init__(self, register: Register, folder: Path) -> None:
        """Orders that are waiting for the box are kept in `folder`."""
        self.register = register
        self.orders = Orders(folder)
        self.status: Status | None = None  # None while the box cannot be heard
        self.id = ""  # of the box that was last heard
        self.notice: Text = ""
        self.refusals: list[Text] = []  # why changes could not be made, until the next is asked for
        self.configured: Configured | None = None  # None until its settings have been read
        self.envelope_id: str | None = None  # of the one being played: "" for none, and None if unknown
        self.lesson_names: dict[str, str] = {}  # by id, as read from the box
        self.is_collecting = True  # whether its rounds are stored as they end
        # A scoreboard watches these counts, to know when to start again or to look in the archive.
        self.times_tally_cleared = 0
        self.times_log_read = 0
        self._held: dict[object, set[int]] = {}  # the buttons that each visitor has down
        self._sealed_cars: SealedCars | None = None
        self._envelope_looked_up: str | None = None
        self._lesson_on_box = NO_LESSON
        self._told: tuple[str, str] | None = None  # the lesson's id and name, once this command has told it
        self._lesson_to_leave = NO_LESSON
        self._last_round_heard: object = None

    @abstractmethod
    async def run(self) -> None:
        """Keep `status` up to date and carry out the orders, until cancelled."""

    # What a page shows

    def swings(self) -> Sequence[float]:
        """Where the doors are, if that can be known while they move."""
        return ()

    def screen(self, status: Status) -> list[str | int]:
        """The display's rows, in the language being spoken if the box can speak it."""
        return status["screen"]

    def is_audible(self) -> bool:
        """Whether a page may play the box's sounds."""
        return True

    def is_playable(self) -> bool:
        """Whether a page's buttons would do anything."""
        if not self.status:
            return False
        is_between_rounds = self.status["phase"] in (*phases.AWAITING_A_PLAYER, phases.CLOSING)
        return not (is_between_rounds and self.is_held_up())

    # Buttons

    def hold(self, visitor: object, buttons: Collection[object]) -> None:
        """These are all that the visitor now has down. Anything that is not a button's number is ignored."""
        before = self._held.pop(visitor, set())
        held = {button for button in BUTTONS if button in buttons}
        if held:
            self._held[visitor] = held
        for button in held - before:
            self._press(button)

    @abstractmethod
    def _press(self, button: int) -> None: ...

    # Orders

    def change(self, changes: Changes) -> None:
        self._ask(Order(SETTINGS, dict(changes), self.id))

    def seal(self, typed_rounds: str) -> None:
        """Draw the cars for a new envelope, which the box takes between rounds."""
        self._ask(Order.to_seal(draw_envelope(typed_rounds), self.id))

    def cancel(self, order_id: str) -> None:
        self.orders.remove(order_id)

    def waiting(self) -> tuple[Order, ...]:
        """The orders, once the one for the lesson has been brought up to date."""
        self._update_lesson_order()
        return self.orders.waiting

    def due(self) -> list[Order]:
        """The orders that the box which is here can take."""
        return [order for order in self.waiting() if order.is_for(self.id)]

    def is_held_up(self) -> bool:
        """Whether a round that began now would be played under the wrong class or settings."""
        return bool(self.register.interrupted or self.due())

    def _ask(self, order: Order) -> None:
        self.refusals = []
        self._update_lesson_order()  # A lesson that was started a moment ago comes first.
        self.orders.add(order)

    def _attempt(self, order: Order, carry_out: Callable[[Order], list[Text]]) -> bool:
        """`carry_out` returns its warnings. False if the order goes on waiting, to be tried again."""
        try:
            warnings = carry_out(order)
        except LinkLost:
            raise
        except MontyboxError as error:
            warnings = [lazy_gettext("The change could not be saved. {cause}", cause=cause_of(error))]
            if order.kind == LESSON:  # Any other is given up, but rounds need their class.
                self.refusals = warnings
                return False
        self.refusals = [*self.refusals, *warnings]
        if TALLY in order.values:
            self.times_tally_cleared += 1
        self.orders.remove(order.id)
        return True

    # The lesson

    def is_out_of_step(self) -> bool:
        """Whether the box has yet to be told that a lesson has started, been renamed or ended."""
        on_box = self._lesson_on_box
        if lesson := self.register.running:
            return self._told != (lesson.id, lesson.name) or on_box != lesson.id
        if on_box == NO_LESSON:
            return False
        return self.register.has_ended(on_box) or on_box == self._lesson_to_leave

    def lesson_from_elsewhere(self) -> str:
        """The id of the box's lesson, if this command neither has it nor is about to end it."""
        if not self.status or self.register.current or self.is_out_of_step():
            return NO_LESSON
        return self._lesson_on_box

    def leave_lesson(self) -> None:
        """For one that another computer started."""
        self._lesson_to_leave = self._lesson_on_box

    def _update_lesson_order(self) -> None:
        """An order to tell the box of the lesson waits for just as long as the box is out of step."""
        self.register.end_if_idle()
        asked = self.orders.of_kind(LESSON)
        if not self.is_out_of_step():
            for order in asked:
                self.orders.remove(order.id)
        elif not asked:
            self.orders.add(Order(LESSON))

    def _note_told(self, lesson: Lesson | None, has_cleared_tally: bool) -> None:
        self._told = (lesson.id, lesson.name) if lesson else TOLD_OF_NO_LESSON
        self._lesson_on_box = lesson.id if lesson else NO_LESSON
        if has_cleared_tally:
            self.times_tally_cleared += 1

    # Rounds

    def _take_status(self, status: Status) -> None:
        """Note what the box says, and store any round that has ended since it last spoke."""
        self.status = status
        self.id = status["box"]
        self._lesson_on_box = status["lesson"]
        self.envelope_id = status["envelope"]
        last_round = (status["log"], status["last"])
        if last_round == self._last_round_heard:
            return
        self._last_round_heard = last_round
        if logged := last_logged(status):
            stored = logged.row
            self.register.reopen_if_played(stored)
            # A round that is passed over leaves a gap, which the next that is stored will have fetched.
            if self.is_collecting and not self.register.recorder.is_overloaded:
                self.register.record(logged, lambda follows_on: self._after_storing(stored, follows_on))

    @abstractmethod
    def _after_storing(self, stored: StoredRound, follows_on: bool) -> None:
        """Unless it `follows_on` from a round that the archive holds, the whole log must be read."""

    # The envelope

    @property
    def has_sheet(self) -> bool:
        """Whether the cars of the envelope in play are known, so that its sheet can be printed."""
        return self._sealed_cars is not None and self._sealed_cars.id == self.envelope_id

    async def look_for_sheet(self) -> None:
        """A real box names its envelope but never its cars. An earlier command may have stored them."""
        envelope_id = self.envelope_id
        if envelope_id == self._envelope_looked_up:
            return
        self._envelope_looked_up = envelope_id
        if envelope_id and not self.has_sheet:
            found = await asyncio.to_thread(self.envelope_to_print, envelope_id)
            if found and not self.has_sheet:
                self._sealed_cars = found

    def envelope_to_print(self, envelope_id: str) -> SealedCars | None:
        """It may wait for the archive, so call it in a thread."""
        if self._sealed_cars and self._sealed_cars.id == envelope_id:
            return self._sealed_cars
        with suppress(MontyboxError), open_archive(self.register.recorder.db, wait_s=1) as archive:
            return next(iter(ENVELOPES.select(archive, "id = ?", envelope_id)), None)
        return None

    def _note_envelope(self, on_box: Envelope) -> None:
        """Its cars are stored, so that its sheet can be printed whatever becomes of the box."""
        self.envelope_id = on_box.id if on_box.left() else ""
        sealed = SealedCars(on_box.id, on_box.cars)
        if sealed.cars and sealed != self._sealed_cars:
            self._sealed_cars = sealed
            self.register.recorder.store(ENVELOPE, sealed.id, lambda archive: ENVELOPES.save(archive, sealed))
