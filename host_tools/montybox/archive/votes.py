"""A class's votes on which choice is better, before and after it has played."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from montybox_fw.games.rules import STICK, SWITCH

BEFORE, AFTER = TIMES = ("before", "after")
NO_DIFFERENCE = "neither"
ANSWERS = (STICK, SWITCH, NO_DIFFERENCE)
# The ids of one lesson's boxes all begin alike. That ties a vote to its rounds, whatever they are relabelled.
LESSON_LETTERS = 9


class Vote(NamedTuple):
    box: str
    mode: str
    when: str
    answer: str


def count_votes(votes: Iterable[Vote], boxes: Iterable[str], mode: str) -> dict[str, dict[str, int]]:
    """Of the lessons in which these boxes played, with those of pupils who only voted."""
    lessons = {box[:LESSON_LETTERS] for box in boxes}
    counts = Counter(
        vote[2:] for vote in set(votes) if vote.mode == mode and vote.box[:LESSON_LETTERS] in lessons
    )
    by_time = {when: {answer: counts[when, answer] for answer in ANSWERS} for when in TIMES}
    return {when: answers for when, answers in by_time.items() if any(answers.values())}
