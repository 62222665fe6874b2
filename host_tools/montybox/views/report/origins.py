"""How the files were read, and what was left out of them."""

from collections.abc import Sequence

from montybox.errors import Notice
from montybox.plays.analysis import Report
from montybox.plays.reading import LOG, Origin
from montybox.views.report.blocks import printable
from montybox.views.words import counted, listed

SHOWN_ROWS = 30
SHOWN_REASONS = 20


def some_of(unit: str, numbers: Sequence[int], count: int) -> str:
    shown = numbers[:SHOWN_ROWS]
    more = [f"{count - len(shown):,} more"] if count > len(shown) else []
    return f"{unit}{'s' if count > 1 else ''} {listed([*shown, *more])}"


def origin_lines(report: Report) -> list[str]:
    logs = [origin for origin in report.origins if origin.kind == LOG]
    lines = [_read(origin) for origin in report.origins if origin.kind != LOG or len(logs) == 1]
    if len(logs) > 1:
        lines.append(
            f"Read {counted(sum(log.rounds for log in logs), 'round')} from {len(logs):,} log files."
        )
    if report.repeats:
        lines.append(f"Left out {counted(report.repeats, 'repeat')}, so that each round counts once.")
    if report.selection:
        lines.append(f"Only the rounds that match {report.selection}.")
    return list(map(printable, lines))


def warning_lines(origins: Sequence[Origin], warnings: Sequence[Notice]) -> list[str]:
    skipped = [line for origin in origins for line in _skipped(origin)]
    return list(map(printable, [*skipped, *map(str, warnings)]))


def _read(origin: Origin) -> str:
    columns = ", ".join(f'{role} = "{header}"' for role, header in origin.columns.items())
    read = f"Read {counted(origin.rounds, 'round')} from the {origin.kind} {origin.name}."
    return " ".join([read, *([f"Columns: {columns}."] if columns else []), *origin.notes])


def _skipped(origin: Origin) -> list[str]:
    unit = "line" if origin.kind == LOG else "row"
    lines = [
        f"{origin.name}: skipped {some_of(unit, skipped.rows, skipped.count)}: {skipped.reason}."
        for skipped in origin.skipped[:SHOWN_REASONS]
    ]
    if rest := origin.skipped[SHOWN_REASONS:]:
        rows = sorted(row for skipped in rest for row in skipped.rows)
        named = some_of(unit, rows, sum(skipped.count for skipped in rest))
        lines.append(f"{origin.name}: also skipped {named}. --json gives the reasons.")
    return lines
