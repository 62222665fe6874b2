"""A class's votes on one game, before and after it has played."""

from collections import defaultdict
from dataclasses import dataclass

from montybox.archive.lessons import Lesson, Vote, VoteCounts, count_votes
from montybox.archive.records import Records
from montybox.archive.sources import CLASS
from montybox.plays.filters import Filters
from montybox.plays.rounds import Rounds


@dataclass(frozen=True)
class Poll:
    lesson: Lesson
    rule: str
    mystery_number: int | None
    votes: list[Vote]
    was_played: bool  # on the pupils' devices, so that the votes are shown with those rounds

    @property
    def counts(self) -> VoteCounts:
        return count_votes(self.votes)


def polls_of(records: Records, everything: Rounds, chosen: Rounds, filters: Filters) -> list[Poll]:
    """Votes go with their rounds. Where a class only voted, they go by its lesson's name and time."""
    # Several files may hold one vote, and one of them may have had it removed.
    latest = {vote[:4]: vote for vote in sorted(records.votes, key=lambda vote: vote.removed_by)}
    by_game: defaultdict[tuple[str, str], list[Vote]] = defaultdict(list)
    for vote in latest.values():
        if not vote.removed_by:
            by_game[vote.lesson, vote.rule].append(vote)
    if not by_game:
        return []
    lessons = {lesson.id: lesson for lesson in records.lessons}
    numbers = {(each.lesson, each.rule): each.number for each in records.mysteries}
    played, wanted = _games_on_devices(everything), _games_on_devices(chosen)
    polls = []
    for game, votes in by_game.items():
        lesson_id, rule = game
        lesson = lessons.get(lesson_id)
        if lesson and (game in wanted if game in played else filters.admits(lesson, rule)):
            polls.append(Poll(lesson, rule, numbers.get(game), votes, game in played))
    return sorted(polls, key=lambda poll: (poll.lesson.started, poll.mystery_number or 0))


def _games_on_devices(rounds: Rounds) -> set[tuple[str, str]]:
    counts = rounds.count_by_lesson(lambda play: (play.rule, play.source))
    return {(lesson, rule) for lesson, (rule, source) in counts if source == CLASS}
