"""An open class: its pupils, the game that they all play, their pooled tally and their votes."""

import asyncio
import secrets
import time
from pathlib import Path

from montybox.archive import lessons
from montybox.archive.database import open_archive
from montybox.archive.filing import Logged, file_rounds
from montybox.archive.lessons import ANSWERS, VOTES, Vote, count_votes
from montybox.archive.rounds import Row
from montybox.errors import MontyboxError, cause_of
from montybox.languages import spoken
from montybox.puzzles.box_game import on_box
from montybox.reporting.votes import answer_names
from montybox.views.html import render
from montybox.web.classroom.pupil import STEP_MS, Pupil
from montybox.web.history import Points
from montybox.web.parts import Message, Worded, as_html
from montybox.web.stage import BUTTONS
from montybox.words import say, told, told_n
from montybox_fw.formats.settings import CHOICES, Settings
from montybox_fw.games import game_of, hosts
from montybox_fw.games.rules import STICK, SWITCH

MOST_PLAYERS = 400
MOST_ROUNDS = 1000  # for each pupil, in one game
LONGEST_FRAME_MS = 400
ARCHIVE_WAIT_S = 1


class Lesson:
    def __init__(self, db: Path, label: str) -> None:
        self.label, self.trouble = label, ""
        self.pupils: dict[str, Pupil] = {}  # by the secret that each one's browser holds
        self.cap, self.is_paused, self.voting = MOST_ROUNDS, False, ""
        self._db, self._id, self._joined = db, secrets.token_hex(4), 0
        self._votes: dict[tuple[int, str, str], Vote] = {}
        self._unstored_votes: list[Vote] = []
        self._to_store = asyncio.Event()
        self.set_game(hosts.CLASSIC)

    @property
    def players(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils.values() if not pupil.is_removed]

    @property
    def votes(self) -> dict[str, dict[str, int]]:
        return count_votes(vote for vote in self._votes.values() if vote.rule == self._settings.rule())

    def vote_of(self, pupil: Pupil) -> str:
        """In the vote that is open, or "" if they have not voted."""
        vote = self._votes.get((pupil.number, self._settings.rule(), self.voting))
        return vote.answer if vote else ""

    def set_game(self, mode: str) -> None:
        """A mystery is drawn once, so that everyone faces the same host."""
        self.mode, self._settings = mode, Settings()
        self._settings.set_mode(mode)
        self._settings.values |= {"wait": CHOICES["wait"][-1], "menu": "off", "sound": "off"}
        self._settings.draw_mystery(lambda: secrets.randbits(8))
        self.points: dict[str, Points] = {STICK: [], SWITCH: []}
        self.voids = 0
        self._from_before = [pupil.unstored for pupil in self.pupils.values() if pupil.unstored]
        for pupil in self.players:
            pupil.set_game(self._settings)
        self.tell_everyone()

    def join(self, secret: str) -> Pupil | None:
        """The same secret always gets the same box, in the language being spoken.

        None if the class is full.
        """
        if secret not in self.pupils:
            if len(self.pupils) >= MOST_PLAYERS:  # Those who came and went without playing give way.
                self.pupils = {
                    key: each
                    for key, each in self.pupils.items()
                    if each.line or each.rounds or each.is_removed
                }
            if len(self.pupils) >= MOST_PLAYERS:
                return None
            self._joined += 1
            self.pupils[secret] = Pupil(self._joined, f"{self._id}{self._joined:08x}", self._settings)
        pupil = self.pupils[secret]
        pupil.speak(spoken())
        self._tell(pupil)
        return pupil

    def obey(self, pupil: Pupil, message: Message) -> None:
        match message:
            case {"press": int(button)} if button in BUTTONS and not self._why_not(pupil):
                pupil.press(button)
                self._after_running(pupil)
            case {"vote": str(answer)} if answer in ANSWERS and self.voting and not pupil.is_removed:
                if self.vote_of(pupil) != answer:
                    vote = Vote(self._id, pupil.number, self._settings.rule(), self.voting, answer)
                    self._votes[vote[1:4]] = vote
                    self._unstored_votes.append(vote)
                    self._to_store.set()
                    self._tell(pupil)

    def remove(self, number: str) -> None:
        """Their rounds stay, since each was a real draw."""
        for pupil in self.players:
            pupil.is_removed = str(pupil.number) == number
        self.tell_everyone()

    def tell_everyone(self) -> None:
        for pupil in self.pupils.values():
            self._tell(pupil)

    async def run(self) -> None:
        storing = asyncio.create_task(self._keep_storing())
        try:
            owed_ms, then = 0.0, time.monotonic()
            while True:
                await asyncio.sleep(STEP_MS / 1000)
                now = time.monotonic()
                steps, owed_ms = divmod(min(owed_ms + (now - then) * 1000, LONGEST_FRAME_MS), STEP_MS)
                then = now
                if storing.done():
                    storing.result()
                is_held = self.is_paused or bool(self.voting)
                # A box's time to choose does not run out while the class is held, or its phone is asleep.
                for pupil in self.players:
                    if pupil.line and not (is_held and pupil.is_choosing):
                        before = pupil.parts.get("box")
                        pupil.run(int(steps) * STEP_MS)
                        if pupil.unstored or pupil.parts.get("box") is not before:
                            self._after_running(pupil)
        finally:
            storing.cancel()
            self._store(
                [pupil.unstored for pupil in self.pupils.values() if pupil.unstored], self._unstored_votes
            )

    def _after_running(self, pupil: Pupil) -> None:
        if pupil.unstored:
            self._to_store.set()
        else:
            self._show_notice(pupil)

    async def _keep_storing(self) -> None:
        """All the rounds that are waiting share one write to the disk."""
        while await self._to_store.wait():
            self._to_store.clear()
            waiting = {pupil: pupil.unstored for pupil in self.pupils.values() if pupil.unstored}
            votes = list(self._unstored_votes)
            if not await asyncio.to_thread(self._store, list(waiting.values()), votes):
                await asyncio.sleep(ARCHIVE_WAIT_S)
                self._to_store.set()
                continue
            del self._unstored_votes[: len(votes)]
            for pupil, row in waiting.items():
                pupil.unstored = None
                pupil.run(0)
                if row not in self._from_before:
                    self._count(row)

    def _store(self, rows: list[Row], votes: list[Vote]) -> bool:
        try:
            with open_archive(self._db, create=True, wait_s=ARCHIVE_WAIT_S) as archive, archive.transaction():
                lessons.LESSONS.add(archive, lessons.Lesson(self._id, self.label, 0, 0))
                file_rounds(archive, [Logged(row._replace(lesson=self._id)) for row in rows])
                for vote in votes:
                    VOTES.save(archive, vote)
        except (MontyboxError, OSError) as error:
            self.trouble = told(
                "The games are waiting, because their results cannot be saved. {cause}", cause=cause_of(error)
            )
            return False
        self.trouble = ""
        return True

    def _count(self, row: Row) -> None:
        played = row.as_round()
        if played.has_choice():
            count, wins = (self.points[row.choice] or [(0, 0)])[-1]
            self.points[row.choice].append((count + 1, wins + played.won()))
        else:
            self.voids += 1

    def _why_not(self, pupil: Pupil) -> str:
        if pupil.is_removed:
            return told("Your teacher has taken you out of this game.")
        if self.voting:
            return told("The game waits while the class votes.")
        if self.is_paused:
            return told("Your teacher has paused the game.")
        if pupil.rounds >= self.cap and pupil.is_between_rounds:
            return told_n(
                "You have played your {count} round. Look at the class's results.",
                "You have played your {count} rounds. Look at the class's results.",
                self.cap,
            )
        return ""

    def _show_notice(self, pupil: Pupil) -> None:
        pupil.show({"notice": self._why_not(pupil)})

    def _tell(self, pupil: Pupil) -> None:
        mode, chosen, is_voting = self.mode, self.vote_of(pupil), self.voting and not pupil.is_removed
        ballot = Worded(lambda: render("web/pages/ballot.html", answers=answer_names(mode), chosen=chosen))
        pupil.show(
            {
                "#title": as_html(game_of(mode).title, mode),
                "#story": as_html(on_box(mode).story, mode),
                "#who": as_html(say, told("Player {number}", number=pupil.number)),
                "#ballot": ballot if is_voting else "",
            }
        )
        self._show_notice(pupil)
