"""The report as blocks. A page opens with the answers. A terminal ends with them, where they stay in view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from montybox.archive.sources import BOX, CLASS, IMPORTED, SCRIPTED, SHARED, VIRTUAL
from montybox.plays.statistics.analysis import Group, Report
from montybox.puzzles.box_game import on_box
from montybox.reporting import breakdowns, details, phrases, rigging
from montybox.reporting.answers import do_classes_differ, which_is_better
from montybox.reporting.envelopes import to_tick_off
from montybox.reporting.sources import all_warnings, origin_lines
from montybox.reporting.votes import vote_table
from montybox.views.blocks import BAD, GOOD, UNSURE, Aside, Block, Section, Table, Verdict
from montybox.words import listed, number, say, say_n, told
from montybox_fw.games import hosts
from montybox_fw.games.mystery import MYSTERY

NAMED_CLASSES = 3
MANY_VISITORS = 100
SOURCES = {
    BOX: told("{game}, played on a box"),
    VIRTUAL: told("{game}, played on the virtual box"),
    SCRIPTED: told("{game}, played by scripted players"),
    IMPORTED: told("{game}, from a table"),
    CLASS: told("{game}, played on the class's own devices"),
    SHARED: told("{game}, played in the shared file"),
}


def blocks(report: Report, explain: bool) -> Iterator[Block]:
    """For a terminal. A report always shows its working, whatever `explain` says."""
    yield "\n".join(origin_lines(report))
    for group in report.groups:
        yield Section(heading(group), [*_story(group), *_details(group)])
    yield from to_tick_off(report.envelopes)
    if report.groups:
        yield Section(
            say("In short"), [Section(heading(group), list(_answers(group))) for group in report.groups]
        )


def page_title(report: Report) -> str:
    labels = sorted({label for group in report.groups for label in group.labels} - {""})
    classes = listed(labels) if len(labels) <= NAMED_CLASSES else say("{count} classes", count=len(labels))
    return say("{classes}: what the plays show", classes=classes) if labels else say("What the plays show")


def page_blocks(report: Report) -> Iterator[Block]:
    warnings = [warning.what for warning in all_warnings(report.origins, report.warnings)]
    pointer = [
        Aside(
            say_n(
                "There is {count} warning about the data, at the end.",
                "There are {count} warnings about the data, at the end.",
                len(warnings),
            )
        )
    ] * bool(warnings)
    if not report.groups:
        yield say("There are no rounds to report on.")
    elif len(report.groups) == 1:
        (group,) = report.groups
        yield f"{heading(group, report.groups)}. {_summary(group)}"
        yield from [
            *_story(group)[1:],
            *_answers(group),
            *pointer,
            *to_tick_off(report.envelopes),
            *_details(group),
        ]
    else:
        yield say("Different games, hosts and sources are never added together, so each has its own part.")
        yield _overview(report.groups)
        yield from [*pointer, *to_tick_off(report.envelopes)]
        for group in report.groups:
            yield Section(heading(group, report.groups), [*_story(group), *_answers(group), *_details(group)])
    sources: list[Block] = [
        *map(Aside, origin_lines(report)),
        *(Verdict(warning, UNSURE) for warning in warnings),
    ]
    yield Section(say("Where the plays came from"), sources)


def heading(group: Group, on_page_with: Sequence[Group] = ()) -> str:
    """A page numbers its mysteries, because a projected id could be decoded."""
    game = on_box(group.mode).title(MYSTERY if group.mystery else group.mode)
    mysteries = list(dict.fromkeys(each.mystery for each in on_page_with if each.mystery))
    if group.mystery and len(mysteries) != 1:
        game = f"{game} {mysteries.index(group.mystery) + 1 if mysteries else group.mystery}"
    return say(SOURCES[group.source], game=game)


def _story(group: Group) -> list[Block]:
    told: list[Block] = [_summary(group), on_box(group.mode).story(MYSTERY if group.mystery else group.mode)]
    if group.mystery and group.host != MYSTERY:
        host = hosts.named(group.mode)
        told.append(Verdict(f"{say(host.title)}. {say(host.rule)}", question=say("Who was it?")))
    return told


def _summary(group: Group) -> str:
    no_offer = group.tally.void - group.abandoned - group.unrecorded
    kinds = {
        told("{count} abandoned"): group.abandoned,
        told("{count} with no choice on offer"): no_offer,
        told("{count} with no choice recorded"): group.unrecorded,
    }
    void = listed(say(kind, count=count) for kind, count in kinds.items() if count)
    rounds = phrases.rounds(group.tally.rounds)
    said = [say("{rounds}, including {void}.", rounds=rounds, void=void) if void else f"{rounds}."]
    if group.source in (BOX, VIRTUAL, SCRIPTED) and group.people.sittings >= MANY_VISITORS:
        said.append(say("About {count} visitors played.", count=group.people.sittings))
    (label, *other_labels), (box, *other_boxes), days = (
        group.labels,
        group.boxes,
        list(filter(None, group.periods.days)),
    )
    said += [say("Class: {label}.", label=label)] * bool(label and not other_labels)
    said += [say("Box: {box}.", box=breakdowns.box_name(group, box))] * bool(
        box in group.box_names and not other_boxes
    )
    if days:
        said.append(
            say("Dates: {first} to {last}.", first=days[0], last=days[-1])
            if days[1:]
            else say("Date: {day}.", day=days[0])
        )
    return " ".join(said)


def _answers(group: Group) -> Iterator[Verdict]:
    better = which_is_better(group.tally, group.evidence, on_box(group.mode).WORDS)
    if group.audit["legal_reveals"].verdict == BAD:
        caveat = say("But some rounds broke the rules, so this count cannot be trusted.")
        better = replace(better, text=f"{better.text} {caveat}", tone=UNSURE)
    yield better
    yield rigging.is_it_rigged(group)
    if classes := do_classes_differ(group):
        yield classes


def _details(group: Group) -> list[Section]:
    habits = (
        say("How did the scripted players play?") if group.source == SCRIPTED else say("How do people play?")
    )
    parts: dict[str, Callable[[Group], Iterator[Block]]] = {
        say("The class's votes"): lambda group: vote_table(group.votes, group.mode),
        say("How often each choice won"): details.win_rates,
        say("Class by class"): breakdowns.by_class,
        say("The checks for rigging"): rigging.checks,
        say("Which host fits these plays?"): details.which_host,
        say("Was that streak luck?"): details.streaks,
        habits: details.habits,
        say("Box by box"): breakdowns.by_box,
        say("Over time"): breakdowns.by_time,
    }
    return [Section(title, found) for title, part in parts.items() if (found := list(part(group)))]


def _overview(groups: list[Group]) -> Table:
    checks = {GOOD: say("no sign of it"), BAD: say("SOMETHING IS WRONG"), UNSURE: say("cannot tell")}
    differ = {True: say("yes"), False: say("no"), None: "-"}
    tones = [rigging.is_it_rigged(group).tone for group in groups]
    rows = [
        (
            heading(group, groups),
            say(on_box(group.mode).WORDS.choice.get(group.answer, told("cannot tell"))),
            checks[tone],
            differ[group.labels_differ],
            number(group.rounds),
        )
        for group, tone in zip(groups, tones, strict=True)
    ]
    return Table(
        (say("Plays"), say("Did better"), say("Rigged?"), say("Classes differ?"), say("Rounds")),
        rows,
        4,
        tones,
    )
