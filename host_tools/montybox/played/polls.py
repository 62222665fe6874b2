"""A class's votes on one game, before and after it has played."""

from collections import defaultdict
from dataclasses import dataclass

from montybox.archive.lessons import Lesson, Vote, VoteCounts, count_votes
from montybox.archive.records import Records
from montybox.archive.sources import CLASS
from montybox.played.filters import Filters
from montybox.played.rounds import Rounds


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
    """The polls that pass the filters, which have made `chosen` out of `everything`.

    A poll passes if its rounds did. If the class only voted, its lesson's name and time decide.
    """
    by_game = _votes_by_game(records.votes)
    if not by_game:
        return []
    lessons = {lesson.id: lesson for lesson in records.lessons}
    numbers = {(each.lesson, each.rule): each.number for each in records.mysteries}
    played_games = _games_on_devices(everything)
    chosen_games = _games_on_devices(chosen)
    polls = []
    for game, votes in by_game.items():
        lesson_id, rule = game
        lesson = lessons.get(lesson_id)
        if lesson is None:
            continue
        was_played = game in played_games
        passes = (game in chosen_games) if was_played else filters.admits(lesson, rule)
        if passes:
            polls.append(Poll(lesson, rule, numbers.get(game), votes, was_played))
    return sorted(polls, key=lambda poll: (poll.lesson.started, poll.mystery_number or 0))


def _votes_by_game(votes: list[Vote]) -> dict[tuple[str, str], list[Vote]]:
    """By lesson and rule. A vote that several files hold counts once, or not at all if any has it removed."""
    removed_last = sorted(votes, key=lambda vote: vote.removed_by)
    once_each = {(vote.lesson, vote.player, vote.rule, vote.time): vote for vote in removed_last}
    by_game = defaultdict(list)
    for vote in once_each.values():
        if not vote.removed_by:
            by_game[vote.lesson, vote.rule].append(vote)
    return by_game


def _games_on_devices(rounds: Rounds) -> set[tuple[str, str]]:
    """Each lesson and rule that pupils played on their own devices."""
    counts = rounds.count_by_lesson(lambda play: (play.rule, play.source))
    return {(lesson, rule) for lesson, (rule, source) in counts if source == CLASS}
