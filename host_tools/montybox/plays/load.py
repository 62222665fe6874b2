"""Read whatever files a user names, and keep the rounds that pass the filters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from montybox.errors import MontyboxError, Notice
from montybox.plays.archived import read_archive
from montybox.plays.export import export_header, read_export
from montybox.plays.filters import Filters
from montybox.plays.gaps import gap_notices
from montybox.plays.grid import is_workbook, open_sheets, signature
from montybox.plays.logs import holds_log, is_log, read_log
from montybox.plays.merge import gaps_in, in_order, merge
from montybox.plays.reading import TABLE, Part, Reading
from montybox.plays.rounds import check_size
from montybox.plays.tables.doubts import copies
from montybox.plays.tables.importer import read_table
from montybox.plays.tables.layout import NoPlays


def load(
    paths: Sequence[Path],
    filters: Filters | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    reveal: bool = False,
    with_gaps: bool = True,
) -> Reading:
    """Each path is an archive, a log, a folder of logs, an export or a table, whatever its name says."""
    files = list({file.resolve(): file for path in paths for file in _files(path)}.values())
    names = Counter(file.name for file in files)
    parts: list[Part] = []
    for file in files:
        parts += _read(file, file.name if names[file.name] == 1 else str(file), columns or {})
        check_size(sum(part.origin.rounds for part in parts), "The files together")
    warnings = [warning for part in parts for warning in part.warnings]
    tables = [(part.origin.name, part.rounds) for part in parts if part.origin.kind == TABLE]
    if columns and not tables:
        warnings.append(
            Notice("The columns named were not used: that is for tables that Montybox did not write.")
        )
    rounds, clashes = merge(parts)
    warnings += copies(tables) + clashes + gap_notices(gaps_in(rounds, parts) if with_gaps else [])
    repeats = sum(part.origin.rounds for part in parts) - len(rounds)
    box_names = {box: name for part in parts for box, name in part.box_names.items()}
    rounds, doubts = filters.knowing(box_names).apply(rounds, reveal) if filters else (rounds, [])
    if not len(rounds):
        doubts.append(Notice("No round matches the filters." if filters else "There are no rounds yet."))
    return Reading(
        rounds=in_order(rounds),
        origins=[part.origin for part in parts],
        repeats=repeats,
        selection=str(filters or ""),
        warnings=warnings + doubts,
        reveal=reveal,
        pulls=[pull for part in parts for pull in part.pulls],
        box_names=box_names,
    )


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        if path.exists() and not path.is_file():
            raise MontyboxError(f"{path} is not an ordinary file. Save the plays in one first.")
        return [path]
    # `mpremote cp -r :log DIR` makes DIR/log. A Mac leaves hidden twins of files on a USB stick.
    found = [file for pattern in ("*", "*/*", "*/*/*") for file in sorted(path.glob(pattern + ".csv"))]
    if logs := [file for file in found if file.is_file() and not file.name.startswith(".") and is_log(file)]:
        return logs
    raise MontyboxError(f"The folder {path} holds no log from a box. To read tables, name each file.")


def _read(path: Path, name: str, columns: Mapping[str, str]) -> list[Part]:
    if signature(path).startswith(b"SQLite format 3"):
        return [read_archive(name, path)]
    if not is_workbook(path) and is_log(path):
        return [read_log(name, path)]
    parts, refusals, warnings = [], [], []
    with open_sheets(path) as sheets:
        for sheet in sheets:
            where = f'{name}, sheet "{sheet.title}"' if sheet.title else name
            try:
                if sheet.hidden:  # often the lists behind drop-down cells
                    warnings.append(Notice(f"{where} was left out: it is hidden."))
                elif (header := export_header(sheet)) is not None:
                    parts.append(read_export(where, path, sheet, header))
                elif holds_log(sheet):
                    parts.append(read_log(where, path, sheet))
                else:
                    parts.append(read_table(where, sheet, columns))
            except NoPlays as refusal:
                refusals.append((sum(map(any, sheet.head)), where, refusal))
    if not parts:
        raise (
            max(refusals, key=lambda each: each[0])[2]
            if refusals
            else MontyboxError(f"{name} has no sheets on show.")
        )
    parts[-1].warnings += warnings + [
        Notice(f"{where} was left out: no plays were recognised in it.")
        for rows, where, _ in refusals
        if rows
    ]
    return parts
