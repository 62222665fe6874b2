"""A lesson's pupils on their own devices: the game that they all play, their pooled tally and their votes."""

import asyncio
import secrets
from typing import Any, NamedTuple

from montybox.archive import lessons, rounds
from montybox.archive.database import Archive
from montybox.archive.filing import Logged
from montybox.archive.lessons import (
    ANSWERS,
    PLAYERS,
    VOTES,
    VOTING_TIMES,
    Lesson,
    Player,
    Vote,
    VoteCounts,
    count_votes,
)
from montybox.archive.rounds import StoredRound
from montybox.languages import spoken
from montybox.languages.messages import Text, lazy_gettext, lazy_ngettext
from montybox.live.box import BUTTONS
from montybox.live.pupil import STEP_MS, Pupil, box_of
from montybox.live.register import Register
from montybox.live.stopwatch import Stopwatch
from montybox.live.tally import RunningTally
from montybox.puzzles.inputs import whole
from montybox_fw.games import mode_of, phases
from montybox_fw.games.mystery import MYSTERY, is_mystery, new_mystery

MOST_PLAYERS = 400
MOST_ROUNDS = 1000  # for each pupil, in one game
LONGEST_FRAME_MS = 400
PLAYER_WRITE, VOTE_WRITE = "player", "vote"  # kinds of write, for the recorder


class _Ballot(NamedTuple):
    """Each player has one vote on each rule before playing, and one after."""

    player: int
    rule: str
    time: str


class Classroom:
    def __init__(self, register: Register, lesson: Lesson) -> None:
        self.register = register
        self.pupils: dict[str, Pupil] = {}  # by the token that each one's browser holds
        self.tally = RunningTally()
        self.is_closed = False
        self._lesson = lesson
        self._votes: dict[_Ballot, Vote] = {}
        self._stored_votes: dict[_Ballot, Vote] = {}

    def restore(self, archive: Archive) -> None:
        """As it stood when Montybox was stopped. Only a round that had shown no result is played afresh."""
        lesson = self.lesson
        for vote in VOTES.select(archive, "lesson = ? AND NOT removed_by", lesson.id):
            self._votes[_Ballot(vote.player, vote.rule, vote.time)] = vote
        self._stored_votes = dict(self._votes)
        everyones_rounds = []
        for player in PLAYERS.select(archive, "lesson = ?", lesson.id):
            played = rounds.of_log(archive, box_of(player), player.log)
            last_seq = rounds.last_number(archive, box_of(player), player.log)
            pupil = Pupil(player, lesson.rule, played, last_seq)
            pupil.has_taken_part = True
            self.pupils[player.token] = pupil
            everyones_rounds += played
        for stored in sorted(everyones_rounds, key=lambda stored: stored.utc):
            self.tally.add(stored.as_round())

    async def run(self) -> None:
        """Keep the pupils' boxes running, until cancelled."""
        stopwatch = Stopwatch(STEP_MS, LONGEST_FRAME_MS)
        trouble: Text = ""
        while True:
            await asyncio.sleep(STEP_MS / 1000)
            elapsed_ms = stopwatch.steps_due() * STEP_MS
            if trouble != self.register.recorder.trouble:
                trouble = self.register.recorder.trouble
                self._wake_everyone()
            is_held = self.lesson.is_paused or self.lesson.voting or trouble
            # A box's time to choose does not run out while the class is held, or its phone is asleep.
            for pupil in self.players:
                if pupil.connection and not (is_held and pupil.is_choosing):
                    self._record(pupil, pupil.run(elapsed_ms))

    def close(self) -> None:
        self.is_closed = True
        self._wake_everyone()

    # How things stand

    @property
    def lesson(self) -> Lesson:
        """As the register has it now, or had it last."""
        running = self.register.running
        if running and running.id == self._lesson.id:
            self._lesson = running
        return self._lesson

    @property
    def is_lesson_running(self) -> bool:
        return self.register.running == self.lesson

    @property
    def mode(self) -> str:
        return mode_of(self.lesson.rule)

    @property
    def mystery_number(self) -> int | None:
        return self.register.mystery_number(self.lesson.rule)

    @property
    def players(self) -> list[Pupil]:
        """The pupils whom the teacher has not removed."""
        return [pupil for pupil in self.pupils.values() if not pupil.player.is_removed]

    @property
    def closed_votes(self) -> VoteCounts:
        """On this game. A vote that is still open is left out, so that nobody follows the crowd."""
        lesson = self.lesson
        return count_votes(
            vote for vote in self._votes.values() if vote.rule == lesson.rule and vote.time != lesson.voting
        )

    def can_vote(self, pupil: Pupil) -> bool:
        return bool(self.lesson.voting) and not (pupil.player.is_removed or self.is_closed)

    def has_voted(self, pupil: Pupil) -> bool:
        return self._ballot_of(pupil) in self._votes

    def stored_vote_of(self, pupil: Pupil) -> str:
        """In the vote that is open, or "". A pupil is shown their vote only once it cannot be lost."""
        vote = self._stored_votes.get(self._ballot_of(pupil))
        return vote.answer if vote else ""

    def why_cannot_play(self, pupil: Pupil) -> Text:
        """It is "" if they can."""
        lesson = self.lesson
        if pupil.player.is_removed:
            return lazy_gettext("Your teacher has taken you out of this game.")
        if self.register.recorder.trouble:
            return lazy_gettext(
                "Your teacher's computer cannot save just now. Your game and your vote are waiting."
            )
        if lesson.voting:
            return lazy_gettext("The game waits while the class votes.")
        if lesson.is_paused:
            return lazy_gettext("Your teacher has paused the game.")
        cap = lesson.cap or MOST_ROUNDS
        if pupil.rounds >= cap and pupil.is_between_rounds:
            return lazy_ngettext(
                "You have played your {count} round. Look at the class's results.",
                "You have played your {count} rounds. Look at the class's results.",
                cap,
            )
        return ""

    # What the teacher does

    def change_settings(self, mode: str, typed_cap: str) -> None:
        """The cap is on each pupil's rounds, and may be left empty."""
        self._change_lesson(cap=whole("cap", typed_cap, 1, MOST_ROUNDS) if typed_cap.strip() else 0)
        if mode != self.mode:
            self.start_game(mode)

    def start_game(self, mode: str) -> None:
        """The tally starts again. A mystery is drawn once, so that everyone faces the same host."""
        self._change_lesson(rule=new_mystery(lambda: secrets.randbits(8)) if mode == MYSTERY else mode)
        self.tally = RunningTally()
        for pupil in self.pupils.values():
            player = self._save(pupil.player._replace(log=_new_log_id()))
            pupil.start_game(player, self.lesson.rule)

    def pause(self, is_paused: bool) -> None:
        self._change_lesson(is_paused=is_paused)

    def set_vote(self, when: str) -> None:
        """One of the VOTING_TIMES opens that vote, and anything else closes it."""
        self._change_lesson(voting=when if when in VOTING_TIMES else "")

    def set_removed(self, number: str, is_removed: bool) -> None:
        """That player's rounds stay, since each was a real draw."""
        for pupil in self.pupils.values():
            if str(pupil.player.number) == number:
                pupil.player = self._save(pupil.player._replace(is_removed=is_removed))
                pupil.changed.set()

    def prefer_address(self, address: str) -> None:
        self._change_lesson(address=address)

    def note_port(self, port: int) -> None:
        self._change_lesson(port=port)

    def end_lesson(self) -> None:
        if self.is_lesson_running:  # Otherwise another tab has ended it, and may have started the next.
            self.register.end()

    # What a pupil does

    def join(self, token: str) -> Pupil | None:
        """The same token always gets the same box, in the language being spoken. None if there is no room."""
        if token not in self.pupils:
            if len(self.pupils) >= MOST_PLAYERS:
                self._forget_passers_by()
            if len(self.pupils) >= MOST_PLAYERS:
                return None
            number = 1 + max((pupil.player.number for pupil in self.pupils.values()), default=0)
            player = self._save(Player(self.lesson.id, number, token, _new_log_id()))
            self.pupils[token] = Pupil(player, self.lesson.rule)
            self.register.note_activity(self.lesson.id)
        self.pupils[token].speak(spoken())
        return self.pupils[token]

    def press(self, pupil: Pupil, button: int, phase_seen: str) -> None:
        """On a slow connection, a pupil taps again. That must not answer a question that is still unseen."""
        is_stale = pupil.shown["phase"] not in (phase_seen, phases.READY)
        if button in BUTTONS and not (is_stale or self.is_closed or self.why_cannot_play(pupil)):
            self._record(pupil, pupil.press(button))

    def vote(self, pupil: Pupil, answer: str) -> None:
        if answer not in ANSWERS or not self.can_vote(pupil):
            return
        lesson_id, ballot = self.lesson.id, self._ballot_of(pupil)
        vote = Vote(lesson_id, ballot.player, ballot.rule, ballot.time, answer)
        self._votes[ballot] = vote
        pupil.has_taken_part = True

        def write(archive: Archive) -> None:
            VOTES.save(archive, vote)
            if is_mystery(vote.rule):
                lessons.number_mystery(archive, vote.lesson, vote.rule)

        def show(_: None) -> None:
            self._stored_votes[ballot] = vote
            pupil.changed.set()

        self.register.note_activity(lesson_id)
        self.register.note_mystery(lesson_id, vote.rule)
        self.register.recorder.store(VOTE_WRITE, (lesson_id, ballot), write, show)

    # Storing it all

    def _change_lesson(self, **changes: Any) -> None:
        self.register.note_activity(self.lesson.id, **changes)
        self._wake_everyone()

    def _wake_everyone(self) -> None:
        for pupil in self.pupils.values():
            pupil.changed.set()

    def _record(self, pupil: Pupil, ended: StoredRound | None) -> None:
        if ended:
            self.register.record(Logged(ended), lambda _: self._show_result(pupil, ended))

    def _show_result(self, pupil: Pupil, stored: StoredRound) -> None:
        if stored.log == pupil.player.log:  # Otherwise the teacher has started another game meanwhile.
            self.tally.add(stored.as_round())
            pupil.show_result()

    def _ballot_of(self, pupil: Pupil) -> _Ballot:
        return _Ballot(pupil.player.number, self.lesson.rule, self.lesson.voting)

    def _save(self, player: Player) -> Player:
        self.register.recorder.store(
            PLAYER_WRITE, (player.lesson, player.number), lambda archive: PLAYERS.save(archive, player)
        )
        return player

    def _forget_passers_by(self) -> None:
        """Make room, by dropping those who came and went without playing or voting."""
        for token, pupil in list(self.pupils.items()):
            if not (pupil.connection or pupil.has_taken_part or pupil.player.is_removed):
                del self.pupils[token]
                self._forget(pupil.player)

    def _forget(self, player: Player) -> None:
        self.register.recorder.store(
            PLAYER_WRITE,
            (player.lesson, player.number),
            lambda archive: lessons.forget_player(archive, player),
        )


def _new_log_id() -> str:
    return f"L{secrets.token_hex(4)}"
