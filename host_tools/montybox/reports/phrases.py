"""Counts, chances, names and places as the report words them."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from montybox.languages.messages import from_firmware, gettext, listed, ngettext
from montybox.languages.numbers import percent, so_many_rounds
from montybox.played.rounds import Place
from montybox.puzzles.box_game import GameWords, on_box
from montybox.reports.statistics.rates import Share
from montybox_fw.games import hosts, is_known

# How many of each are named before a list is cut short.
NAMED_CLASSES, NAMED_ROWS, NAMED_LOGS = 3, 12, 5


def won(share: Share) -> str:
    if share.rate is None:
        return gettext("none")
    return gettext(
        "{hits} of {total} ({share})", hits=share.hits, total=share.total, share=percent(share.rate, 0)
    )


def rate(share: Share) -> str:
    return "-" if share.rate is None else percent(share.rate)


def interval(share: Share) -> str:
    if not share.interval:
        return "-"
    low, high = share.interval
    return gettext("{low} to {high}", low=percent(low), high=percent(high))


def was_right(words: GameWords, choice: str, share: Share) -> str:
    """A sentence on how often a choice won or would have won."""
    return words.was_right[choice].format(
        hits=share.hits, rounds=so_many_rounds(share.total), share=percent(share.rate or 0, 0)
    )


def how_often(chance: float) -> str:
    """Fills the gap in a sentence such as "Luck does that {how_often}."."""
    if chance < 1e-6:
        return gettext("less than once in a million times")
    if chance <= 0.4:
        return gettext("about 1 time in {times}", times=to_two_figures(round(1 / chance)))
    if chance < 0.95:
        return gettext("about {times} times in 10", times=round(10 * chance))
    return gettext("nearly every time")


def to_two_figures(amount: float) -> int:
    """So 12,345 becomes 12,000."""
    return int(float(f"{amount:.2g}"))


def choice_name(choice: str, mode: str) -> str:
    """Each game has its own names for sticking and switching."""
    return str(on_box(mode).WORDS.choice[choice])


def why_no_chance(mode: str) -> str:
    """Stands in a table for a chance that depends on the host's rule."""
    return gettext("hidden") if is_known(mode) else gettext("not known")


def host_title(host: str) -> str:
    return str(from_firmware(hosts.named(host).title))


def box_name(box: str, names: Mapping[str, str]) -> str:
    """A named box keeps the end of its id, since two boxes may have one name."""
    return f"{names[box]} ({box[-4:]})" if box in names else box


def class_name(label: str) -> str:
    return label or gettext("(no label)")


def game_heading(mode: str, mystery_number: int | None) -> str:
    """Such as "Monty Hall: Mystery host 2"."""
    return numbered(on_box(mode).title(mode), mystery_number)


def numbered(title: str, mystery_number: int | None) -> str:
    return f"{title} {mystery_number}" if mystery_number else title


def places(found: Sequence[Place]) -> str:
    """The one way to point at rounds: by a spreadsheet's row numbers, or a log's round numbers."""
    parts = [
        _numbers_in(log, is_row, [place.number for place in in_one_log])
        for (log, is_row), in_one_log in groupby(found, key=lambda place: (place.log, place.is_row))
    ]
    if len(parts) > NAMED_LOGS:
        parts = [*parts[:NAMED_LOGS], "..."]
    return "; ".join(parts)


def _numbers_in(log: str, are_rows: bool, numbers: list[int]) -> str:
    gaps = {"numbers": listed(numbers, NAMED_ROWS), "log": log}
    if are_rows:
        return ngettext("row {numbers} of {log}", "rows {numbers} of {log}", len(numbers), **gaps)
    return ngettext("round {numbers} of log {log}", "rounds {numbers} of log {log}", len(numbers), **gaps)


def span(first: Place, last: Place) -> str:
    if first.log != last.log:
        return gettext("{low} to {high}", low=places([first]), high=places([last]))
    gaps = {"first": str(first.number), "last": str(last.number), "log": first.log}
    if first.is_row:
        return gettext("rows {first} to {last} of {log}", **gaps)
    return gettext("rounds {first} to {last} of log {log}", **gaps)
