"""Read whatever files a user names, and keep the rounds that pass the filters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from montybox.errors import MontyboxError
from montybox.plays.archived import read_archive
from montybox.plays.export import export_header, read_export
from montybox.plays.filters import Filters
from montybox.plays.grid import is_workbook, open_sheets, signature
from montybox.plays.logs import holds_log, is_log, read_log
from montybox.plays.merge import in_order, merge
from montybox.plays.reading import ARCHIVE, TABLE, Origin, Reading
from montybox.plays.rounds import Rounds, check_size
from montybox.plays.tables.doubts import copies
from montybox.plays.tables.importer import read_table
from montybox.plays.tables.layout import NoPlays

Part = tuple[Rounds, Origin]


def load(
    paths: Sequence[Path],
    filters: Filters | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    reveal: bool = False,
) -> Reading:
    """Each path is an archive, a log, a folder of logs, an export or a table, whatever its name says."""
    warnings: list[str] = []
    files = list({file.resolve(): file for path in paths for file in _files(path)}.values())
    names = Counter(file.name for file in files)
    parts: list[Part] = []
    for file in files:
        parts += _read(file, file.name if names[file.name] == 1 else str(file), columns or {}, warnings)
        check_size(sum(origin.rounds for _, origin in parts), "The files together")
    origins = [origin for _, origin in parts]
    if columns and all(origin.kind != TABLE for origin in origins):
        warnings.append("--column was not used: it is for tables that Montybox did not write.")
    warnings += copies([(origin.name, rounds) for rounds, origin in parts if origin.kind == TABLE])
    rounds, clashes = merge([parts.pop(0)[0] for _ in origins])
    repeats = sum(origin.rounds for origin in origins) - len(rounds)
    rounds, doubts = filters.apply(rounds, reveal) if filters else (rounds, [])
    if not len(rounds):
        doubts.append("No round matches the filters." if filters else "There are no rounds yet.")
    return Reading(
        in_order(rounds), origins, repeats, str(filters or ""), warnings + clashes + doubts, reveal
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


def _read(path: Path, name: str, columns: Mapping[str, str], warnings: list[str]) -> list[Part]:
    if signature(path).startswith(b"SQLite format 3"):
        rounds = read_archive(path)
        return [(rounds, Origin(name, ARCHIVE, len(rounds)))]
    if not is_workbook(path) and is_log(path):
        return [read_log(name, path)]
    parts, refusals = [], []
    with open_sheets(path) as sheets:
        for sheet in sheets:
            where = f'{name}, sheet "{sheet.title}"' if sheet.title else name
            try:
                if sheet.hidden:  # often the lists behind drop-down cells
                    warnings.append(f"{where} was left out: it is hidden.")
                elif (header := export_header(sheet)) is not None:
                    parts.append(read_export(where, path, sheet, header))
                elif holds_log(sheet):
                    parts.append(read_log(where, path, sheet))
                else:
                    parts.append(read_table(where, sheet, columns, warnings))
            except NoPlays as refusal:
                refusals.append((sum(map(any, sheet.head)), where, refusal))
    if not parts:
        raise (
            max(refusals, key=lambda each: each[0])[2]
            if refusals
            else MontyboxError(f"{name} has no sheets on show.")
        )
    warnings += [
        f"{where} was left out: no plays were recognised in it." for rows, where, _ in refusals if rows
    ]
    return parts
