"""Read whatever files a user names, and keep the rounds that pass the filters."""

from collections.abc import Sequence
from pathlib import Path

from montybox.plays.archived import read_archive
from montybox.plays.filters import Filters
from montybox.plays.merge import in_order, merge
from montybox.plays.reading import ARCHIVE, Origin, Reading


def load(paths: Sequence[Path], filters: Filters | None = None, *, reveal: bool = False) -> Reading:
    parts = [read_archive(path) for path in paths]
    rounds, warnings = merge(parts)
    filters = filters or Filters()
    rounds, doubts = filters.apply(rounds, reveal)
    origins = [Origin(path.name, ARCHIVE, len(part)) for path, part in zip(paths, parts, strict=True)]
    return Reading(in_order(rounds), origins, str(filters), warnings + doubts, reveal)
