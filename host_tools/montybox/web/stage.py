"""What the game's page shows. A stage keeps `parts` up to date, and the server sends those that change."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Protocol

from montybox.actions.envelope import draw_envelope
from montybox.archive.labels import clean_label
from montybox.config import ENVELOPE, TALLY, Changes, parse_changes
from montybox.device.feed import Status, last_round
from montybox.errors import ArgumentError
from montybox.puzzles.box_game import on_box
from montybox.puzzles.inputs import whole
from montybox.views.html import render
from montybox.web import game_view
from montybox.web.box_view import box_view
from montybox.web.history import History, Points
from montybox.web.parts import Message, Worded, as_html
from montybox.web.settings_form import CHANGES, changes_in, form_for, mode_titles, values_of
from montybox.words import later, say, told
from montybox_fw import pins
from montybox_fw.engine import signals
from montybox_fw.formats.envelope import Envelope
from montybox_fw.formats.memory import Score
from montybox_fw.formats.settings import Settings
from montybox_fw.games import game_of, hosts
from montybox_fw.games.mystery import MYSTERY, is_mystery

FRAME_S = 0.02  # Any shorter, and asyncio on Windows, whose clock ticks every 15.6 ms, would not sleep.
# This page uses neither these sizes nor the part "chart", but programs that follow /live may.
SIZES = (10_000, 1_000_000)
MOST_SIMULATED = 10**9
LONGEST_LABEL = 100
BUTTONS = range(1, len(pins.BUTTONS) + 1)


class Live(Protocol):
    """What a page can follow over a socket."""

    parts: Message

    async def run(self) -> None: ...

    def obey(self, visitor: object, message: Message) -> None: ...


class Stage(ABC):
    def __init__(self, history: History, playable: bool, label: str = "") -> None:
        self.parts: Message = {"setup": Worded(_setup, playable), "notice": ""}
        self.history = history
        self._rule = self._mode = hosts.CLASSIC
        self._tally: object = None
        self._last = ""
        self._points: dict[str, Points] = {}
        self._simulation: game_view.Simulation = {}
        self._simulating: asyncio.Task[None] | None = None
        self._held: dict[object, set[int]] = {}
        self._settings: dict[str, str] = {}
        self.show_label(label)
        self.show_envelope(None)
        self.start_afresh()

    @abstractmethod
    async def run(self) -> None:
        """Keep `parts` up to date, until cancelled."""

    @abstractmethod
    def press(self, button: int) -> None: ...

    @abstractmethod
    def change(self, changes: Changes) -> None: ...

    @abstractmethod
    def start_class(self, label: str) -> None: ...

    @abstractmethod
    def seal(self, drawn: Envelope) -> None:
        """Load an envelope on to the box, and then `show_envelope`."""

    def obey(self, visitor: object, message: Message) -> None:
        """Act on a message from one open page."""
        match message:
            case {"held": list(wanted)}:
                held = {button for button in BUTTONS if button in wanted}
                for button in held - self._held.pop(visitor, set()):
                    self.press(button)
                self._held |= {visitor: held} if held else {}
            case {"change": str(name)} if name in CHANGES:
                self.change(parse_changes([CHANGES[name]]))
            case {"settings": dict(form)}:
                if changes := changes_in(form, self._mode, self._settings):
                    self.change(changes)
            case {"class": {"label": str(label)}}:
                self.start_class(clean_label(label[:LONGEST_LABEL]))
            case {"envelope": {"rounds": rounds}}:
                try:
                    drawn = draw_envelope(rounds)
                except ArgumentError as error:
                    self.show_envelope(self.envelope, error.worded(lambda _: told("The number of rounds")))
                else:
                    self._tell_of_envelope(
                        None, told("The envelope is sealed as soon as no round is in play.")
                    )
                    self.seal(drawn)
            case {"simulate": {"rounds": trials}} | {"simulate": trials}:
                if self._simulating:
                    self._simulating.cancel()
                self._simulating = asyncio.create_task(self._simulate(trials))

    def show(
        self, status: Status, swings: Sequence[float], audible: bool = True, playable: bool = True
    ) -> None:
        rule, score = status["rule"], Score(*status["score"])
        if rule != self._rule or (not score.first_round and any(self._points.values())):
            self._rule, self._mode = rule, MYSTERY if is_mystery(rule) else rule
            self.start_afresh()
        if (last := status.get("last", "")) != self._last:
            played = last_round(status)
            self._last = last
            if played and played.rule == rule:
                self._voids += not played.has_choice()
                self.parts["#last"] = Worded(game_view.recount, played, self._mode)
        self.parts["box"] = Worded(
            lambda: self.view_of(status, swings) | {"audible": audible, "playable": playable}
        )
        if (tally := (status["box"], rule, status["score"], self._voids)) != self._tally:
            self._tally, self._points = tally, self.history.follow(status)
            self._draw()

    def view_of(self, status: Status, swings: Sequence[float]) -> Message:
        return box_view(status, swings)

    def redraw_from_archive(self) -> None:
        self.history.reread()
        self._tally = None

    def show_label(self, label: str) -> None:
        self.label = label
        self.parts["#class"] = Worded(render, "web/pages/label.html", label=label)

    def show_envelope(self, sealed: Envelope | None, news: str = "") -> None:
        """The page is told only its id. Its cars go on the sheet to print, and nowhere else."""
        self.envelope = sealed
        self._tell_of_envelope(sealed, news)

    def _tell_of_envelope(self, sealed: Envelope | None, news: str) -> None:
        self.parts["#sealed"] = Worded(render, "web/pages/sealed.html", id=sealed and sealed.id, news=news)

    def show_settings(self, settings: Settings, name: str | None = None, language: str = "") -> None:
        self._settings = values_of(settings, name, language)
        self.parts["#fields"] = Worded(form_for, self._mode, self._settings)

    def show_applied(self, changes: Changes) -> None:
        if TALLY in changes:
            self.start_afresh()
        if ENVELOPE in changes:
            self.show_envelope(None)

    def start_afresh(self) -> None:
        """For another game or a cleared tally. The last class's simulation would give the next the answer."""
        mode, self._voids, self._points, self._tally = self._mode, 0, {}, None
        self.parts |= {
            "#title": as_html(game_of(mode).title, mode),
            "#story": as_html(on_box(mode).story, mode),
            "#last": "",
            "#cases": Worded(game_view.why, mode),
        }
        self.parts["#fields"] = Worded(form_for, mode, self._settings)
        self._set_simulation({}, told("A simulation would give the mystery away.") if mode == MYSTERY else "")
        self._draw()

    async def _simulate(self, wanted: Any) -> None:
        """Nothing wanted hides the simulation."""
        mode, before = self._mode, self._simulation
        if mode == MYSTERY:
            return
        try:
            trials = 0 if wanted is None else whole("trials", str(wanted), 1, MOST_SIMULATED)
        except ArgumentError as error:
            self._set_simulation({}, error.worded(lambda _: told("The number of rounds")))
        else:
            scores = await asyncio.to_thread(on_box(mode).simulated, mode, trials) if trials else {}
            if self._simulation is before:  # Otherwise another game or class has begun meanwhile.
                self._set_simulation(
                    scores, later(game_view.describe, mode, scores, trials) if scores else "", trials
                )
        self._draw()

    def _set_simulation(self, scores: game_view.Simulation, caption: str, trials: int = 0) -> None:
        self._simulation = scores
        curves = {
            choice: {
                "points": game_view.curve(score),
                "exact": str(score.exact),
                "chance": float(score.exact),
            }
            for choice, score in scores.items()
        }
        self.parts |= {
            "simulation": {"rule": self._mode, "trials": trials, **curves} if scores else None,
            "#simulated": as_html(say, caption),
        }

    def _draw(self) -> None:
        self.parts["chart"] = {
            choice: game_view.thinned(self._points.get(choice, [])) for choice in game_view.BUTTONS
        }
        self.parts["#results"] = Worded(
            game_view.results, self._mode, self._points, self._simulation, self._voids
        )


def _setup(playable: bool) -> Message:
    modes = [{"name": mode, "title": title} for mode, title in mode_titles().items()]
    return {"playable": playable, "modes": modes, "cues": signals.CUES, "sizes": SIZES}
