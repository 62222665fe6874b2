"""Tell a box, real or virtual, which lesson its next rounds belong to. Its game must be stopped."""

from collections.abc import Iterable
from urllib.parse import quote

from montybox.archive.box.log import BoxLog
from montybox.archive.box.notes import NotedLesson
from montybox.archive.lessons import Lesson
from montybox_fw.formats import lesson as lesson_file
from montybox_fw.formats import memory
from montybox_fw.formats.lesson import BoxLesson


def tell_of_lesson(log: BoxLog, lesson: Lesson | None, clock_s: int) -> bool:
    """`clock_s` is the box's own clock. True if that is a change of lesson, which starts its tally again.

    The steps are in an order in which a power cut between any two leaves every round its right name.
    """
    before, told = log.lesson, BoxLesson()
    log.notes.lessons = list(log.lessons)  # The box keeps only its latest lesson.
    if lesson:
        told.id, told.name, told.active = lesson.id, quote(lesson.name), clock_s
        log.notes.rename(NotedLesson(lesson.id, lesson.name))
    log.save_notes()
    if told.id != before.id and not log.memory.too_new:
        log.memory.clear_tally()
        log.flash.replace(memory.FILE, log.memory.text())
    log.flash.replace(lesson_file.FILE, told.text())
    return told.id != before.id


def rename_lessons(log: BoxLog, lessons: Iterable[Lesson]) -> None:
    """Before the log's rounds are read, since they take their names from this."""
    for lesson in lessons:
        log.notes.rename(NotedLesson(lesson.id, lesson.name))
        if log.lesson.id == lesson.id and log.lesson.name != quote(lesson.name):
            log.lesson.name = quote(lesson.name)
            log.flash.replace(lesson_file.FILE, log.lesson.text())
    log.save_notes()


def follow_new_clock(log: BoxLog, old_clock_s: int, new_clock_s: int) -> None:
    """Setting a box's clock must neither end its lesson, nor prolong it, nor bring it back."""
    lesson = log.lesson
    if lesson.active:
        lesson.active = lesson.active + new_clock_s - old_clock_s if lesson.is_running(old_clock_s) else 0
        log.flash.replace(lesson_file.FILE, lesson.text())
