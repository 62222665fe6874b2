"""Which lesson is running, for every box that one command serves, and the filing of their rounds under it."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from montybox.archive import lessons, rounds, schema
from montybox.archive.database import Archive, ArchiveBusy, open_archive
from montybox.archive.filing import Logged, file_rounds
from montybox.archive.labels import folded, lesson_name
from montybox.archive.lessons import ENDED, NO_LESSON, RUNNING, Lesson
from montybox.archive.rounds import StoredRound
from montybox.computer import clock
from montybox.computer.paths import cache_folder
from montybox.errors import MontyboxError
from montybox.live.recorder import Recorder
from montybox_fw.formats.lesson import is_recent
from montybox_fw.games.mystery import is_mystery

LESSON_WRITE = "lesson"  # a kind of write, for the recorder
LOOK_S = 1  # between looks at the clock, and at what other commands have changed
FIRST_WAIT_S = 5  # for a busy archive, when the command starts


class Register:
    """At most one of `running` and `interrupted` is set.

    A lesson is interrupted if Montybox was stopped during it. The page then asks whether to carry it on.
    """

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.running: Lesson | None = None
        self.interrupted: Lesson | None = None
        self.ended: Lesson | None = None  # the latest, until another starts
        self.has_timed_out = False  # whether that one ended by itself
        self.has_carried_on = False  # with an interrupted one
        self._ended_ids: set[str] = set()
        self._mysteries: dict[str, int] = {}  # the number of each that the current lesson has met
        self._locks: dict[str, FileLock] = {}  # by the lesson's id

    @property
    def current(self) -> Lesson | None:
        return self.running or self.interrupted

    @property
    def running_name(self) -> str:
        return self.running.name if self.running else ""

    def open(self, name: str) -> None:
        """At the start. A `name` carries on an interrupted lesson of that name, and ends any other.

        With no name, the latest is asked about, and any others are left for another command.
        """
        for lesson in self._left_running():
            if not is_recent(lesson.active, clock.now()):
                self._end(lesson, has_timed_out=True)
            elif not self.interrupted and (not name or _is_called(lesson, name)):
                self.interrupted = lesson
            elif name:
                self._end(lesson)
            else:
                self._release(lesson)
        if name:
            self.go_on_as(name)

    def close(self) -> None:
        """The lesson is left running, so that the next command can carry it on."""
        for lock in self._locks.values():
            lock.release()

    async def run(self) -> None:
        while True:
            self.end_if_idle()
            await self._notice_other_windows()
            await asyncio.sleep(LOOK_S)

    def start(self, name: str) -> None:
        self.end()
        now = clock.now()
        lesson = Lesson(secrets.token_hex(4), name, started=now, active=now, state=RUNNING)
        self._claim(lesson)
        self._set_running(lesson)

    def start_or_end(self, typed_name: str) -> None:
        """An empty name ends the lesson and starts no other."""
        if name := lesson_name(typed_name):
            self.start(name)
        else:
            self.end()

    def carry_on(self) -> None:
        self.end_if_idle()
        if self.interrupted:
            self.has_carried_on = True
            self._set_running(self.interrupted._replace(active=clock.now()))

    def go_on_as(self, name: str) -> None:
        """The lesson of that name, if it is running or interrupted, and otherwise a new one."""
        if _is_called(self.interrupted, name):
            self.carry_on()
        if not _is_called(self.running, name):
            self.start(name)

    def end(self, has_timed_out: bool = False) -> None:
        if lesson := self.current:
            self.running = self.interrupted = None
            self._mysteries = {}
            self._end(lesson, has_timed_out)

    def end_interrupted(self) -> None:
        """It does nothing if another tab has carried the lesson on meanwhile."""
        if self.interrupted:
            self.end()

    def forget_ended(self) -> None:
        """The teacher has read that it ended."""
        self.ended = None

    def end_if_idle(self) -> None:
        if self.current and not is_recent(self.current.active, clock.now()):
            self.end(has_timed_out=True)

    def has_ended(self, lesson_id: str) -> bool:
        """Only of this archive's own lessons. A box may also be in one that another computer started."""
        return lesson_id in self._ended_ids

    def note_activity(self, lesson_id: str, **changes: Any) -> None:
        """Put off the lesson's end, and make any `changes` to its fields, unless it has ended."""
        self.end_if_idle()
        if self.running and self.running.id == lesson_id:
            self.running = self._save(self.running._replace(active=clock.now(), **changes))
        elif self.interrupted and self.interrupted.id == lesson_id:  # A real box plays on meanwhile.
            self.interrupted = self._save(self.interrupted._replace(active=clock.now()))

    def reopen_if_played(self, played: StoredRound) -> None:
        """A lesson that timed out was not idle after all, if a box has played on in it out of hearing.

        It then counts as interrupted, so that the page asks about it.
        """
        lesson = self.ended
        if not lesson or lesson.id != played.lesson or not self.has_timed_out or self.current:
            return
        if is_recent(played.utc, clock.now()) and self._claim(lesson):
            self._ended_ids.remove(lesson.id)
            self.ended = None
            self._mysteries = {}
            # Its key is gone, so pupils need a new code.
            self.interrupted = self._save(lesson._replace(state=RUNNING, active=played.utc, code=""))

    def record(self, logged: Logged, then: Callable[[bool], object]) -> None:
        """Store a round as it ends. `then` is told whether the archive holds the one before it too."""
        played = logged.row
        self.note_activity(played.lesson)
        self.note_mystery(played.lesson, played.rule)
        self.recorder.store(played.source, played.key, partial(_file_live_round, logged), then)

    def mystery_number(self, rule: str) -> int | None:
        return lessons.number_for(rule, self._mysteries) if is_mystery(rule) else None

    def note_mystery(self, lesson_id: str, rule: str) -> None:
        """A mystery keeps its number once it is played or voted on, as it will in the archive."""
        if is_mystery(rule) and lesson_id == self._lesson_id:
            self._mysteries[rule] = lessons.number_for(rule, self._mysteries)

    @property
    def _lesson_id(self) -> str:
        return self.current.id if self.current else NO_LESSON

    def _set_running(self, lesson: Lesson) -> None:
        if lesson.id != self._lesson_id:
            self._mysteries = {}
        self.running = self._save(lesson)
        self.interrupted = self.ended = None

    def _end(self, lesson: Lesson, has_timed_out: bool = False) -> None:
        self.ended = self._save(lesson._replace(state=ENDED, key=""))
        self.has_timed_out = has_timed_out
        self._ended_ids.add(lesson.id)
        self._release(lesson)

    def _save(self, lesson: Lesson) -> Lesson:
        self.recorder.store(LESSON_WRITE, lesson.id, lambda archive: lessons.save_lesson(archive, lesson))
        return lesson

    def _left_running(self) -> list[Lesson]:
        """Claim the lessons that were never ended and that no other command has. The latest comes first."""
        own: list[Lesson] = []
        try:
            with open_archive(self.recorder.db, wait_s=FIRST_WAIT_S) as archive:
                if archive.version >= schema.FIRST_WITH_LESSONS:
                    own = lessons.own_lessons(archive)
        except ArchiveBusy:
            raise  # It may hold a class, whose next rounds would then get no name.
        except MontyboxError:
            pass  # There is no archive yet.
        self._ended_ids = {lesson.id for lesson in own if lesson.state == ENDED}
        own.sort(key=lambda lesson: lesson.active, reverse=True)
        return [lesson for lesson in own if lesson.state == RUNNING and self._claim(lesson)]

    def _claim(self, lesson: Lesson) -> bool:
        """False if another command has it. The system frees the lock even if that command is killed."""
        try:
            lock = FileLock(cache_folder() / f"lesson-{lesson.id}.lock", blocking=False)
            lock.acquire()
            self._locks[lesson.id] = lock
        except Timeout:
            return False
        except OSError:
            pass  # A full disk must not keep a class from starting.
        return True

    def _release(self, lesson: Lesson) -> None:
        if lock := self._locks.pop(lesson.id, None):
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()

    async def _notice_other_windows(self) -> None:
        """A lesson can be renamed under Reports or in a terminal, and a pull can bring mysteries."""
        lesson_id = self._lesson_id
        shown = self.current or self.ended
        shown_id = shown.id if shown else NO_LESSON

        def read_archive() -> tuple[Lesson | None, dict[str, int]]:
            with open_archive(self.recorder.db, wait_s=LOOK_S) as archive:
                return lessons.find_lesson(archive, shown_id), lessons.mystery_numbers(archive, lesson_id)

        try:
            stored, mysteries = await asyncio.to_thread(read_archive)
        except MontyboxError:
            return
        if lesson_id == self._lesson_id:  # Another lesson may have begun meanwhile.
            self._mysteries |= mysteries
        if stored:
            self.running = _with_stored_name(self.running, stored)
            self.interrupted = _with_stored_name(self.interrupted, stored)
            self.ended = _with_stored_name(self.ended, stored)


def _is_called(lesson: Lesson | None, name: str) -> bool:
    return lesson is not None and folded(lesson.name) == folded(name)


def _with_stored_name(lesson: Lesson | None, stored: Lesson) -> Lesson | None:
    if lesson and lesson.id == stored.id:
        return lesson._replace(name=stored.name)
    return lesson


def _file_live_round(logged: Logged, archive: Archive) -> bool:
    """Returns whether the archive now holds this round and the one before it."""
    played = logged.row
    if played.lesson and not lessons.find_lesson(archive, played.lesson):
        return False  # Another computer started that lesson, and only a pull can learn its name.
    file_rounds(archive, [logged])
    return played.seq == 1 or rounds.knows(archive, played.box, played.log, played.seq - 1)
