"""The report's words: one chapter for each group of rounds."""

from fractions import Fraction
from types import ModuleType

from montybox.plays.analysis import Group
from montybox.plays.archive import BOX, IMPORTED, SCRIPTED, VIRTUAL
from montybox.plays.hosts import Posterior
from montybox.plays.people import PAUSE_S, People
from montybox.plays.rates import HALF, Evidence, Share, Tally
from montybox.plays.streaks import SAME_CAR
from montybox.views.report.audit_words import audit_answer, audit_section
from montybox.views.report.blocks import Answer, Aside, Block, Chapter, Picture, Section, Table
from montybox.views.words import chance, counted, listed, percent
from montybox_fw.core import rules

SHOWN_ROWS = 40
COMPARED_LABELS = 12
CONVINCED = 0.95
RARE_STREAK = 0.005

SOURCES = {
    BOX: "played on a box",
    VIRTUAL: "played on the virtual box",
    SCRIPTED: "played by scripted players",
    IMPORTED: "from a table",
}
HOSTS = {
    rules.CLASSIC: "opens a goat door, at random if there are two",
    rules.LAZY: "opens the lowest goat door",
    rules.IGNORANT: "opens a door at random, even the car's",
    rules.DEVIL: "offers a switch only if the pick is right",
    rules.ANGEL: "offers a switch only if the pick is wrong",
    rules.EARLY: "opens a goat door before the pick",
}
DOING = {rules.STICK: "sticking", rules.SWITCH: "switching"}
STREAKS = {
    "wins": "Wins",
    "losses": "Losses",
    "stick_wins": "Wins when sticking",
    "stick_losses": "Losses when sticking",
    "switch_wins": "Wins when switching",
    "switch_losses": "Losses when switching",
    SAME_CAR: "Car behind the same door",
}


def chapter(group: Group) -> Chapter:
    sections = [_rates(group), audit_section(group), _streaks(group)]
    if group.posterior:
        # In a mystery, the host is the question.
        sections.insert(0 if group.mystery else 3, _hosts(group, group.posterior))
    sections += [_people(group), *_breakdowns(group)]
    sections = [section for section in sections if section.blocks]
    # The first section answers what the group is about: stick or switch, or who the mystery host is.
    findings = [block for block in sections[0].blocks if isinstance(block, Answer)]
    in_short = [Answer(_score(group.tally)), *findings, audit_answer(group)]
    return Chapter(title(group), _summary(group), sections, in_short)


def title(group: Group) -> str:
    if group.game == rules.BERTRAND:
        game = "Bertrand's box"
    else:
        game = f"Mystery host {group.mystery}" if group.mystery else f"Monty Hall, {group.host} host"
    return f"{game}, {SOURCES[group.source]}"


def won(share: Share) -> str:
    return "none" if share.rate is None else f"{share.hits:,} of {share.total:,} ({percent(share.rate, 0)})"


def _score(tally: Tally) -> str:
    return " ".join(
        f"{DOING[choice].title()} won {won(share)}." if share.total else f"Nobody chose to {choice}."
        for choice, share in tally.by_choice.items()
    )


def _plots() -> ModuleType:
    from montybox.views.report import plots

    return plots


def _summary(group: Group) -> str:
    void = {"abandoned": group.abandoned, "with no choice on offer": group.tally.void - group.abandoned}
    kinds = [f"{count:,} {kind}" for kind, count in void.items() if count]
    rounds = counted(group.tally.rounds, "round") + (f", including {listed(kinds)}." if kinds else ".")
    for kind, (name, *others) in group.breakdowns.items():
        rounds += f" {kind.title()}: {_shown(group, kind, name)}." if name and not others else ""
    if group.game == rules.BERTRAND:
        return f"{rounds} To stick is to bet that a door's second prize is the same as its first."
    who = "A table is taken as the classic game, whose host" if group.source == IMPORTED else "This host"
    return f"{rounds} {who} {HOSTS[group.host]}." if group.host in HOSTS else rounds


def _rate(share: Share) -> str:
    return "-" if share.rate is None else percent(share.rate)


def _interval(share: Share) -> str:
    return " to ".join(map(percent, share.interval)) if share.interval else "-"


def _rates(group: Group) -> Section:
    rows = [
        (
            *(choice.title(), f"{share.total:,}", f"{share.hits:,}", _rate(share), _interval(share)),
            _exact(group.exact[choice]) if group.exact else "hidden",
        )
        for choice, share in group.tally.by_choice.items()
    ]
    blocks: list[Block] = [Table(("Choice", "Played", "Won", "Win rate", "95% interval", "Exact"), rows)]
    if group.tally.switched.total:
        if group.evidence:
            blocks = [Answer(_conclusion(group.evidence)), *blocks, _evidence(group.evidence)]
        description = (
            f"Running win rates. Stick won {won(group.tally.stick)}; switch {won(group.tally.switch)}."
        )
        blocks.append(Picture(description, lambda: _plots().running_rates(group)))
    return Section("Stick or switch?", blocks)


def _exact(rate: Fraction) -> str:
    return chance(rate) if rate.denominator > 1 else percent(rate)


def _often(rate: Fraction) -> str:
    return f"{rate} of the time" if rate.denominator > 1 else "every time"


def _conclusion(evidence: Evidence) -> str:
    expected, rival, doing = evidence.expected, evidence.rival, DOING[evidence.choice]
    pair = f"{expected if expected.denominator > 1 else 'a sure win'} from {rival}"
    if more := evidence.more_rounds:
        return f"These plays cannot yet tell {pair}. About {more} more rounds would, nine times in ten."
    if evidence.fits == [expected]:
        advice = "" if expected == HALF else f"{doing.title()} is better. "
        return f"{advice}These plays fit {doing} winning {_often(expected)}, and not {rival}."
    surprise = "Luck alone misses the exact rate in about 1 report in 20."
    if evidence.beyond_luck:
        surprise = "That is too far out for luck, so check how the rounds were played and recorded."
    if evidence.fits:
        return f"These plays fit {doing} winning {_often(rival)}, and not {_often(expected)}. {surprise}"
    return f"These plays fit {doing} winning neither {_often(expected)} nor {_often(rival)}. {surprise}"


def _evidence(evidence: Evidence) -> str:
    share = evidence.share
    return (
        f"Whenever one choice loses, the other would have won. So {DOING[evidence.choice]} was the winning "
        f"move in {won(share)}, with a 95% interval of {_interval(share)}."
    )


def _streaks(group: Group) -> Section:
    names = STREAKS | ({SAME_CAR: "Two cars behind the same door"} if group.game == rules.BERTRAND else {})
    found = {names[kind]: streak for kind, streak in group.streaks.items() if streak.length}
    rows = [
        (name, f"{streak.length:,}", f"{streak.among:,}", _how_often(streak.chance))
        for name, streak in found.items()
    ]
    if not rows:
        return Section("", [])
    rare = [name.lower() for name, s in found.items() if s.chance is not None and s.chance < RARE_STREAK]
    answer = f"Luck seldom gives so long a streak of: {listed(rare)}." if rare else ""
    if group.exact and not rare:
        answer = "No streak here is longer than luck explains."
    table = Table(("In a row", "Longest", "Out of", "Chance of one this long"), rows)
    aside = Aside("With several kinds of streak to look at, it is usual for one to be somewhat rare.")
    return Section("Was that streak luck?", [*([Answer(answer)] if answer else []), table, aside])


def _how_often(share: float | None) -> str:
    if share is None:
        return "hidden"
    if share < 1e-6:
        return "under 1 in a million"
    if share < 0.05:
        return f"1 in {float(f'{1 / share:.2g}'):,.0f}"
    return "over 99%" if share > 0.99 else percent(share, 0)


def _hosts(group: Group, posterior: Posterior) -> Section:
    ranked = sorted(posterior.final.items(), key=lambda item: -item[1])
    best, share = ranked[0]
    if posterior.fits_none:
        answer = "No one host could have played all of these rounds."
    elif share >= CONVINCED:
        answer = f"The plays point to the {best} host ({_belief(share)})."
    else:
        rivals = listed(f"{host} ({_belief(belief)})" for host, belief in ranked if belief >= 0.01)
        answer = f"The plays do not yet single out one host. In the running: {rivals}."
    if group.mystery:
        hidden = group.host == rules.MYSTERY
        answer += (
            " Add --reveal to see the truth." if hidden else f" The truth: it was the {group.host} host."
        )
    out = {host: f"ruled out at round {number:,}" for host, number in posterior.ruled_out.items()}
    rows = [(host, HOSTS[host], out.get(host) or _belief(belief)) for host, belief in ranked]
    blocks: list[Block] = [Answer(answer), Table(("Host", "Who", "Chance"), rows, 2)]
    if group.mystery:
        blocks.append(_sharpening(posterior))
        blocks.append(
            Picture(f"Each host's chance, round by round. {answer}", lambda: _plots().hosts(posterior))
        )
    method = "By Bayes' rule from the plays alone, with every host equally likely at first."
    if posterior.ignored:
        method += f" Left out: {counted(posterior.ignored, 'round')} that no host could play."
    if group.source == IMPORTED:
        method += " If rounds with no choice went unrecorded, this is unfair to the hosts who cause them."
    return Section("Which host fits these plays?", [*blocks, Aside(method)])


def _belief(share: float) -> str:
    return "over 99.9%" if share > 0.999 else "under 0.1%" if share < 0.001 else percent(share)


def _rough_belief(share: float) -> str:
    return "out" if not share else "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _sharpening(posterior: Posterior) -> Table:
    last = int(posterior.steps[-1])
    rows = [
        (counted(step, "round"), *map(_rough_belief, chances))
        for step, chances in zip(posterior.steps.tolist(), posterior.chances.tolist(), strict=True)
        if step in (0, 1, 2, 3, 5, 10, 20, 50, last)
    ]
    return Table(("After", *posterior.hosts), rows)


def _people(group: Group) -> Section:
    people = group.people
    shares = {"All choices": group.tally.switched}
    shares |= {_stage(*stage): share for stage, share in people.by_stage.items()}
    shares |= {"After a win": people.after_win, "After a loss": people.after_loss}
    rows = [
        (when, f"{share.hits:,} of {share.total:,}", _rate(share), _interval(share))
        for when, share in shares.items()
        if share.total
    ]
    blocks: list[Block] = [Table(("When", "Switched", "Share", "95% interval"), rows)] if rows else []
    if rows and group.game == rules.MONTY:
        blocks.append("For comparison, about 12% of people switch on a first play (Granberg & Brown, 1995).")
    if habits := " ".join(filter(None, (_favourite(people), _thinking(people)))):
        blocks.append(habits)
    if rows:
        blocks.append(Aside(_sittings(group)))
    return Section(
        "How did the scripted players play?" if group.source == SCRIPTED else "How do people play?", blocks
    )


def _stage(first: int, last: int | None) -> str:
    if first == last:
        return "First play" if first == 1 else f"Play {first}"
    return f"Plays {first} to {last}" if last else f"Play {first} and later"


def _favourite(people: People) -> str:
    if not people.favourite_doors:
        return ""
    picks = f"Doors 1, 2 and 3 were picked {listed(f'{count:,}' for count in people.picks)} times"
    if len(people.favourite_doors) > 1:
        return f"{picks}, so there is no one favourite."
    margin = "more than luck explains" if people.picks_are_uneven else "no more than luck explains"
    return f"{picks}. The favourite is door {people.favourite_doors[0]}, by {margin}."


def _thinking(people: People) -> str:
    times = [f"{seconds:.1f} s to {choice}" for choice, seconds in people.median_seconds.items()]
    return f"Deciding typically took {listed(times)} (medians)." if times else ""


def _sittings(group: Group) -> str:
    sittings = group.people.sittings
    if group.source != IMPORTED:
        return (
            f"First and later plays are an estimate. The box cannot see who plays, so a pause of {PAUSE_S} "
            f"seconds is taken to start a new sitting, which gives {counted(sittings, 'sitting')}."
        )
    if sittings:
        return f"First and later plays go by the names in the table: {counted(sittings, 'player')}."
    return "With a column of players' names, this would also tell first plays from later ones."


def _shown(group: Group, kind: str, key: str) -> str:
    """A named box keeps the end of its id, since two boxes may have one name."""
    if kind == "box" and key in group.box_names:
        return f"{group.box_names[key]} ({key[-4:]})"
    return key or f"(no {kind})"


def _breakdowns(group: Group) -> list[Section]:
    sections = []
    for kind, tallies in group.breakdowns.items():
        if len(tallies) == 1:
            continue
        named = {_shown(group, kind, name): tally for name, tally in list(tallies.items())[-SHOWN_ROWS:]}
        rows = [
            (name, f"{tally.rounds:,}", won(tally.stick), won(tally.switch), _rate(tally.switched))
            for name, tally in named.items()
        ]
        blocks: list[Block] = [Table((kind.title(), "Rounds", "Stick won", "Switch won", "Switched"), rows)]
        if len(tallies) > SHOWN_ROWS:
            blocks.append(Aside(f"The last {SHOWN_ROWS} of {len(tallies):,}. --json has them all."))
        if kind == "label" and 1 < len(named) <= COMPARED_LABELS:
            blocks.append(_comparison(group, named))
        sections.append(Section(f"By {kind}", blocks))
    return sections


def _comparison(group: Group, tallies: dict[str, Tally]) -> Picture:
    description = "Each label's win rates in the table above, with their 95% intervals."
    return Picture(description, lambda: _plots().comparison(tallies, group.exact))
