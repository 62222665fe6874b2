"""A class's votes, as the projector and the report both show them."""

from collections.abc import Iterator, Mapping, Sequence

from montybox.archive.lessons import AFTER, BEFORE, NO_DIFFERENCE
from montybox.languages.messages import gettext, lazy_gettext
from montybox.languages.numbers import number
from montybox.played.play import CHOICES
from montybox.played.polls import Poll
from montybox.puzzles.box_game import on_box
from montybox.reports import phrases
from montybox.views.blocks import Block, Section, Table
from montybox_fw.games import mode_of

WHEN = {BEFORE: lazy_gettext("Before playing"), AFTER: lazy_gettext("After playing")}


def vote_question(mode: str) -> str:
    return str(on_box(mode).WORDS.vote)


def answer_names(mode: str) -> dict[str, str]:
    names = {choice: phrases.choice_name(choice, mode) for choice in CHOICES}
    names[NO_DIFFERENCE] = str(on_box(mode).WORDS.vote_for_neither)
    return names


def vote_table(votes: Mapping[str, Mapping[str, int]], mode: str) -> Iterator[Block]:
    if votes:
        names = answer_names(mode)
        rows = [
            (str(WHEN[when]), *(number(counts[answer]) for answer in names)) for when, counts in votes.items()
        ]
        yield Table((vote_question(mode), *names.values()), rows)


def poll_sections(polls: Sequence[Poll]) -> Iterator[Section]:
    """For classes that voted, and have no rounds for their votes to be shown with."""
    for poll in polls:
        mode = mode_of(poll.rule)
        title = gettext(
            "Votes of {label}: {game}",
            label=phrases.class_name(poll.lesson.name),
            game=phrases.game_heading(mode, poll.mystery_number),
        )
        yield Section(title, list(vote_table(poll.counts, mode)))
