"""The parts of the teacher's page for a whole class."""

from typing import NamedTuple

import segno
from markupsafe import Markup, escape

from montybox.archive.labels import LONGEST_LESSON_NAME
from montybox.archive.lessons import VoteCounts
from montybox.languages.messages import Message, Text, joined, lazy_gettext
from montybox.live.classroom import MOST_ROUNDS
from montybox.live.real_box import LiveRealBox
from montybox.puzzles.box_game import game_title
from montybox.reports.votes import answer_names, vote_question, vote_table
from montybox.views.html import isolated, render
from montybox.web.classroom.pupil_server import PupilServer
from montybox.web.game import chart_view, game_view
from montybox.web.server.parts import Parts
from montybox_fw.formats.memory import Score
from montybox_fw.games import mode_of
from montybox_fw.games.rules import STICK, SWITCH


class _RealBox(NamedTuple):
    rule: str
    score: list[int]
    notice: Text


class _Player(NamedTuple):
    number: int
    rounds: int  # in this game
    is_connected: bool
    is_removed: bool


def show_closed_class(parts: Parts, lesson_name: str) -> None:
    parts.show("#title", escape, lazy_gettext("Whole class"))
    parts.show_value("#story", "")
    parts.show_value("#steering", "")
    parts.show_value("#hold", "")
    parts.show_template(
        "#opening", "web/classroom/opening.html", label=lesson_name, longest_name=LONGEST_LESSON_NAME
    )


def show_open_class(parts: Parts, server: PupilServer, real: LiveRealBox | None, has_waited: bool) -> None:
    """`has_waited` is whether pupils have had time to join."""
    classroom = server.classroom
    lesson, mode, players = classroom.lesson, classroom.mode, classroom.players
    parts.show("#title", _title, lesson.name, mode, classroom.mystery_number)
    parts.show("#story", game_view.story, mode)
    parts.show("#cases", game_view.why, mode)
    parts.show("#results", chart_view.results, mode, classroom.tally.copy())
    parts.show("#joining", _joining, server.links, server.addresses, server.port)
    parts.show("#fields", _settings_fields, mode, lesson.cap)
    parts.show_template(
        "#steering",
        "web/classroom/steering.html",
        label=lesson.name,
        is_voting=bool(lesson.voting),
        is_paused=lesson.is_paused,
    )
    everyone = [
        _Player(pupil.player.number, pupil.rounds, pupil.connection is not None, pupil.player.is_removed)
        for pupil in classroom.pupils.values()
    ]
    parts.show_template("#players", "web/classroom/players.html", players=everyone)
    voters = [pupil for pupil in classroom.pupils.values() if classroom.has_voted(pupil)]
    parts.show(
        "#hold",
        _hold,
        mode,
        is_voting=bool(lesson.voting),
        is_paused=lesson.is_paused,
        player_count=len({*players, *voters}),  # A vote stays when its player is removed.
        voter_count=len(voters),
    )
    has_network = bool(server.addresses)
    parts.show(
        "#crowd",
        _crowd,
        mode,
        classroom.closed_votes,
        _RealBox(real.status["rule"], real.status["score"], real.notice) if real and real.status else None,
        player_count=len(players),
        is_lonely=not classroom.pupils and (has_waited or not has_network),
        has_network=has_network,
    )


def _title(lesson_name: str, mode: str, mystery_number: int | None) -> Markup:
    return Markup("{}: {}").format(isolated(lesson_name), game_view.title(mode, mystery_number))


def _hold(mode: str, is_voting: bool, **values: object) -> Markup:
    """Why nobody is playing, for the whole room to see."""
    question = vote_question(mode) if is_voting else ""
    return render("web/classroom/hold.html", question=question, answers=answer_names(mode).values(), **values)


def _joining(links: list[str], addresses: list[str], port: int) -> Markup:
    """The first address is shown large, and the rest are offered in its place."""
    if not links:
        return Markup()
    link, other_addresses = links[0], addresses[1:]
    qr_code = segno.make(link, micro=False).svg_data_uri(border=2, light="#fff", omitsize=True)
    return render(
        "web/classroom/joining.html", link=link, qr_code=qr_code, other_addresses=other_addresses, port=port
    )


def _settings_fields(mode: str, cap: int) -> Markup:
    return render(
        "web/classroom/settings.html", modes=game_view.game_choices(), mode=mode, cap=cap, most=MOST_ROUNDS
    )


def _crowd(mode: str, votes: VoteCounts, real_box: _RealBox | None, **values: object) -> Markup:
    return render(
        "web/classroom/crowd.html",
        votes=list(vote_table(votes, mode)),
        real_box=_real_box_line(real_box) if real_box else "",
        **values,
    )


def _real_box_line(box: _RealBox) -> Message:
    score, mode = Score(*box.score), mode_of(box.rule)
    names = game_view.names_of(mode)
    tally = lazy_gettext(
        "The real box ({game}), counted apart: {stick} won {stick_wins} of {sticks}, "
        "and {switch} won {switch_wins} of {switches}.",
        game=game_title(mode),
        stick=names[STICK],
        stick_wins=score.stick_wins,
        sticks=score.sticks,
        switch=names[SWITCH],
        switch_wins=score.switch_wins,
        switches=score.switches,
    )
    return joined(tally, box.notice)
