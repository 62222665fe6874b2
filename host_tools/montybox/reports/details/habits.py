"""How do people play? When they switch, which door they like, and how long they take."""

from collections.abc import Iterator

from montybox.archive.sources import IMPORTED, ONE_PLAYER_A_BOX, SIMULATED
from montybox.languages.messages import gettext, listed, ngettext
from montybox.languages.numbers import number
from montybox.played.sittings import PAUSE_S
from montybox.puzzles.box_game import on_box
from montybox.reports import phrases
from montybox.reports.statistics.group import Group
from montybox.reports.statistics.people import People, Stage
from montybox.views.blocks import Aside, Block, Table
from montybox_fw.games.rules import SWITCH


def habits(group: Group) -> Iterator[Block]:
    if group.has_totals:  # Those pupils were usually told what to choose.
        return
    if group.source == SIMULATED:
        return
    table = _when_people_switched(group)
    first_plays = on_box(group.mode).WORDS.first_plays
    sentences = [*_favourite_door(group.people), *_time_taken(group)]
    if table.rows:
        yield table
        if first_plays:
            sentences.insert(0, str(first_plays))
    if sentences:
        yield " ".join(sentences)
    if table.rows:
        yield Aside(_how_players_are_told_apart(group))


def _when_people_switched(group: Group) -> Table:
    shares = {gettext("All choices"): group.tally.switched}
    for stage, share in group.people.by_stage.items():
        shares[_stage_name(stage)] = share
    shares[gettext("After a win")] = group.people.after_win
    shares[gettext("After a loss")] = group.people.after_loss
    headers = (
        gettext("When"),
        gettext("Chose {choice}", choice=phrases.choice_name(SWITCH, group.mode)),
        gettext("Share"),
        gettext("95% interval"),
    )
    rows = [
        (
            when,
            gettext("{hits} of {total}", hits=share.hits, total=share.total),
            phrases.rate(share),
            phrases.interval(share),
        )
        for when, share in shares.items()
        if share.total
    ]
    return Table(headers, rows)


def _stage_name(stage: Stage) -> str:
    if stage.last is None:
        return gettext("Play {first} and later", first=stage.first)
    if stage.last > stage.first:
        return gettext("Plays {first} to {last}", first=stage.first, last=stage.last)
    return gettext("First play") if stage.first == 1 else gettext("Play {first}", first=stage.first)


def _favourite_door(people: People) -> Iterator[str]:
    if not people.favourite_doors:
        return
    counts = listed(number(count) for count in people.picks)
    yield gettext("Doors 1, 2 and 3 were picked {counts} times.", counts=counts)
    if len(people.favourite_doors) > 1:
        return
    (door,) = people.favourite_doors
    if people.picks_are_uneven:
        yield gettext("The favourite is door {door}, by more than luck explains.", door=door)
    else:
        yield gettext("The favourite is door {door}, by no more than luck explains.", door=door)


def _time_taken(group: Group) -> Iterator[str]:
    for choice, seconds in group.people.median_seconds.items():
        yield gettext(
            "Choosing {choice} typically took {seconds} s.",
            choice=phrases.choice_name(choice, group.mode),
            seconds=number(seconds, 1),
        )


def _how_players_are_told_apart(group: Group) -> str:
    count = group.people.sittings
    if group.source in ONE_PLAYER_A_BOX:
        return ngettext(
            "{count} player played, on a device of their own.",
            "{count} players played, each on a device of their own.",
            count,
        )
    if group.source != IMPORTED:
        return ngettext(
            "First and later plays are an estimate. The box cannot see who plays, so a pause of {pause} "
            "seconds is taken to mean a new visitor, which gives {count} visitor.",
            "First and later plays are an estimate. The box cannot see who plays, so a pause of {pause} "
            "seconds is taken to mean a new visitor, which gives {count} visitors.",
            count,
            pause=PAUSE_S,
        )
    if count:
        return ngettext(
            "First and later plays go by the name of {count} player.",
            "First and later plays go by the names of {count} players.",
            count,
        )
    return gettext("With a column of players' names, this would also tell first plays from later ones.")
