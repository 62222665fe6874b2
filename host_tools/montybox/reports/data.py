"""The report as JSON. Scripts rely on these keys: add to them, and never rename one."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from montybox.languages.messages import in_english
from montybox.played.origins import Origin
from montybox.played.polls import Poll
from montybox.reports.statistics.analysis import Report
from montybox.reports.statistics.audit.check import Check
from montybox.reports.statistics.evidence import Evidence
from montybox.reports.statistics.group import Group
from montybox.reports.statistics.people import People
from montybox.reports.statistics.posterior import Posterior
from montybox.reports.statistics.rates import Share, Tally
from montybox_fw.games import game_of, mode_of
from montybox_fw.games.rules import STICK, SWITCH

# Only what JSON can hold, so that mypy refuses a Message or a Fraction.
JsonValue: TypeAlias = str | int | float | bool | Sequence["JsonValue"] | Mapping[str, "JsonValue"] | None
JsonObject: TypeAlias = dict[str, JsonValue]


def fields(report: Report) -> dict[str, Any]:
    # By way of text, so that `as_dict` gives just what the command prints, with lists in place of tuples.
    return dict(json.loads(json.dumps(_report(report))))


def _report(report: Report) -> JsonObject:
    return {
        "groups": [_group(group) for group in report.groups],
        "files": [_origin(origin) for origin in report.origins],
        "envelopes": [{"id": each.id, "rounds": each.rounds, "cars": each.cars} for each in report.envelopes],
        "votes": [_poll(poll) for poll in report.polls],
        "repeats": report.repeats,
        "warnings": [str(warning) for warning in report.warnings],
    }


def _origin(origin: Origin) -> JsonObject:
    return {
        "name": in_english(origin.name),
        "kind": origin.kind,
        "rounds": origin.rounds,
        "columns": origin.columns,
        "notes": [in_english(note) for note in origin.notes],
        "skipped": [
            {"reason": in_english(each.reason), "count": each.count, "rows": each.rows}
            for each in origin.skipped
        ],
    }


def _group(group: Group) -> JsonObject:
    return {
        "game": group.game,
        "host": group.host,
        "mystery": group.mystery,
        "mystery_number": group.mystery_number,
        "source": group.source,
        "rounds": group.rounds,
        "void": group.tally.void,
        "stick": _wins_beside_exact(group, STICK),
        "switch": _wins_beside_exact(group, SWITCH),
        "abandoned": group.abandoned,
        "answer": group.answer,
        "labels_differ": group.labels_differ,
        "box_names": group.box_names,
        "votes": group.votes,
        "audit": {name: _check(check) for name, check in group.audit.items()},
        "evidence": _evidence(group.evidence) if group.evidence else None,
        "streaks": {
            kind: {"length": streak.length, "among": streak.among, "chance": streak.chance}
            for kind, streak in group.streaks.items()
        },
        "people": _people(group.people, group.tally),
        "posterior": group.posterior.final if group.posterior else None,
        "posterior_by_round": _by_round(group.posterior) if group.mystery and group.posterior else None,
        "by_label": _breakdown("label", group.labels),
        "by_box": _breakdown("box", group.boxes),
        "by_date": _breakdown("date", group.periods.days),
        "by_month": [
            {"month": name or None, **_tally(month.tally), "visitors": month.visitors, "placed": month.placed}
            for name, month in group.periods.months.items()
        ],
        "between_pulls": [
            {"earliest": stretch.earliest or None, "latest": stretch.latest or None, **_tally(stretch.tally)}
            for stretch in group.periods.stretches
        ],
    }


def _poll(poll: Poll) -> JsonObject:
    game = game_of(poll.rule)
    return {
        "label": poll.lesson.name or None,
        "game": game.name,
        "host": mode_of(poll.rule) if game.has_hosts else None,
        "mystery_number": poll.mystery_number,
        **poll.counts,
    }


def _breakdown(key: str, tallies: Mapping[str, Tally]) -> list[JsonObject]:
    return [{key: name or None, **_tally(tally)} for name, tally in tallies.items()]


@lru_cache(maxsize=10_000)  # Pupils have the same few tallies. `fields` makes a copy of each.
def _tally(tally: Tally) -> JsonObject:
    return {
        "rounds": tally.rounds,
        "void": tally.void,
        "stick": _wins(tally.stick),
        "switch": _wins(tally.switch),
    }


def _wins(share: Share) -> JsonObject:
    return {"played": share.total, "wins": share.hits, "interval": share.interval}


def _wins_beside_exact(group: Group, choice: str) -> JsonObject:
    exact = str(group.exact[choice]) if group.exact else None
    return {**_wins(group.tally.by_choice[choice]), "exact": exact}


def _switches(share: Share) -> JsonObject:
    return {"played": share.total, "switched": share.hits, "interval": share.interval}


def _check(check: Check) -> JsonObject:
    result: JsonObject = {"verdict": check.verdict, "p": check.p, "counts": check.counts}
    if check.shown:
        result["shown"] = {"hits": check.shown.hits, "p": check.shown.p, "doors": check.shown.doors}
    if check.reason:
        result["reason"] = check.reason
    if check.breaches:
        result["illegal"] = [{"in": each.place.log, "number": each.place.number} for each in check.breaches]
    if check.failing_labels:
        result["failing_labels"] = [failing.label or None for failing in check.failing_labels]
    return result


def _evidence(evidence: Evidence) -> JsonObject:
    return {
        "choice": evidence.choice,
        **_wins(evidence.share),
        "exact": str(evidence.expected),
        "rival": str(evidence.rival),
        "fits": [str(rate) for rate in evidence.fits],
        "more_rounds": evidence.more_rounds,
    }


def _people(people: People, tally: Tally) -> JsonObject:
    return {
        "overall": _switches(tally.switched),
        "sittings": people.sittings,
        "by_play": [
            {"from": stage.first, "to": stage.last, **_switches(share)}
            for stage, share in people.by_stage.items()
        ],
        "after_win": _switches(people.after_win),
        "after_loss": _switches(people.after_loss),
        "picks": people.picks,
        "favourite_doors": people.favourite_doors,
        "median_seconds": people.median_seconds,
    }


def _by_round(posterior: Posterior) -> JsonObject:
    chances = {host: posterior.chances[:, column].tolist() for column, host in enumerate(posterior.hosts)}
    return {"rounds": posterior.steps.tolist(), **chances}
