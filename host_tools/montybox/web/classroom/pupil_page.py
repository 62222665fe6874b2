"""One pupil's page: which parts it shows, and what its messages ask of the class."""

from collections.abc import AsyncIterator

from markupsafe import Markup, escape

from montybox.device.feed import last_round
from montybox.languages.messages import lazy_gettext
from montybox.live.classroom import Classroom
from montybox.live.pupil import Pupil
from montybox.reports.votes import answer_names, vote_question
from montybox.views.html import render
from montybox.web.game import game_view
from montybox.web.game.box_view import box_view
from montybox.web.server.parts import Json, Parts

CLASS_HAS_CLOSED = lazy_gettext("That class has closed.")
ENDED = "ended"  # the state of a page that is not to connect again


class PupilPage:
    """One open tab. If the pupil opens another, that takes the game over."""

    def __init__(self, classroom: Classroom, pupil: Pupil) -> None:
        self._classroom = classroom
        self._pupil = pupil
        self._parts = Parts()
        pupil.connect(self)

    def close(self) -> None:
        self._pupil.disconnect(self)

    def obey(self, message: Json) -> None:
        if not self._has_game:
            return
        match message:
            case {"press": int(button), "seen": str(phase)}:
                self._classroom.press(self._pupil, button, phase)
            case {"vote": str(answer)}:
                self._classroom.vote(self._pupil, answer)

    async def updates(self) -> AsyncIterator[Parts]:
        """Only when something has changed. A look at every frame would cost too much in a class of 300."""
        while self._has_game and not self._classroom.is_closed:
            self._pupil.changed.clear()
            self._show_game()
            yield self._parts
            if self._has_game:
                await self._pupil.changed.wait()
        self._show_end()
        yield self._parts

    @property
    def _has_game(self) -> bool:
        return self._pupil.connection is self

    def _show_game(self) -> None:
        parts, classroom, pupil = self._parts, self._classroom, self._pupil
        mode = classroom.mode
        parts.show("box", box_view, pupil.shown)
        parts.show_value("notice", classroom.why_cannot_play(pupil))
        parts.show("#title", game_view.title, mode, classroom.mystery_number)
        parts.show("buttons", game_view.buttons, mode)
        parts.show("#story", game_view.story, mode)
        parts.show("#who", escape, lazy_gettext("Player {number}", number=pupil.player.number))
        parts.show("#last", game_view.recount, last_round(pupil.shown), mode)
        if classroom.can_vote(pupil):
            parts.show("#ballot", _ballot, mode, classroom.stored_vote_of(pupil))
        else:
            parts.show_value("#ballot", "")

    def _show_end(self) -> None:
        if self._classroom.is_closed:
            why = CLASS_HAS_CLOSED
        else:
            why = lazy_gettext("Your game is open in another tab. Reload to play here.")
        self._parts.show_value("notice", why)
        self._parts.show_value("#ballot", "")
        self._parts.show_value("ended", ENDED)


def _ballot(mode: str, chosen: str) -> Markup:
    return render(
        "web/classroom/ballot.html", question=vote_question(mode), answers=answer_names(mode), chosen=chosen
    )
