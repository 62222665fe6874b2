"""Back up the archive, and bring in the plays of other archives, exports and logs."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from montybox.archive.box.segment import UNKNOWN_BOX
from montybox.archive.database import Added, Archive, Row, open_archive
from montybox.archive.sources import source_of
from montybox.errors import InputError, MontyboxError, Notice
from montybox.paths import replacing
from montybox.plays.origins import TABLE, Origin
from montybox.plays.readers.archive import read_archive
from montybox.plays.readers.load import load
from montybox.plays.rounds import BOX_NUMBERS, Rounds
from montybox.words import told

_BATCH_ROUNDS = 20_000


@dataclass(frozen=True)
class Imported:
    origins: list[Origin]
    new: int
    held: int
    labelled: int  # rounds that were held with no label, and now have one
    total: int
    warnings: list[Notice]


def import_plays(paths: Sequence[Path], db: Path) -> Imported:
    """All of them or none. Where both sides have labelled a round, the archive's label stays."""
    reading = load(paths, with_gaps=False)
    for origin in reading.origins:
        if origin.kind == TABLE:
            raise InputError(
                told(
                    "{name} is a table, whose rounds have no numbers to tell them from ones that are "
                    "already in the archive. Nothing was imported. A report can read it as it is.",
                    name=origin.name,
                ),
                "Name it beside the archive in `montybox report`.",
            )
    added = Added()
    with open_archive(db, create=True) as archive, archive.transaction():
        for rows in _batches(reading.rounds, archive):
            archive.add(rows, with_labels=True, added=added)
        for pull in reading.pulls:
            archive.note_pull(*pull)
        for vote in reading.votes:
            archive.note_vote(vote)
        for sealed in reading.sealed:
            archive.note_sealed(sealed)
        for box, name in (reading.box_names | archive.box_names()).items():
            archive.name_box(box, name)
        total = archive.total()
    clashes = [
        Notice(
            told(
                '{count} rounds are "{kept}" in the archive and "{offered}" in the files. They stay '
                '"{kept}".',
                count=count,
                kept=kept,
                offered=offered,
            ),
            "`montybox relabel` changes them.",
        )
        for (kept, offered), count in added.clashes.items()
    ]
    new = added.labels.total()
    return Imported(
        reading.origins, new, len(reading.rounds) - new, added.labelled, total, reading.warnings + clashes
    )


def back_up(db: Path, out: Path) -> int:
    """Copy the archive as it stands at one instant, whatever else is using it.

    Returns its number of rounds.
    """
    with open_archive(db) as archive:
        if out.exists():
            _refuse_to_lose(out, archive)
        with replacing(out) as draft, closing(sqlite3.connect(draft.absolute())) as copy:
            archive.connection.execute("BEGIN")
            total = archive.total()  # Waits its turn, with a time-out, which `backup` would not.
            archive.connection.backup(copy)
            if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise MontyboxError(
                    told(
                        "{db} is damaged, so no backup was made. Rename it, then import it and any "
                        "older backup.",
                        db=db,
                    ),
                    "The command is `montybox import FILE`.",
                )
    return total


def _refuse_to_lose(out: Path, archive: Archive) -> None:
    """An older backup may be replaced. Any other file, such as a colleague's archive, may not."""
    try:
        rounds = read_archive(out.name, out).rounds
    except MontyboxError:
        raise InputError(f"{out} exists and is not a backup that can be read. Choose another name.") from None
    if lacking := sum(len(archive.lacking(rows)) for rows in _batches(rounds, archive)):
        raise InputError(
            f"{out} holds {lacking:,} rounds that the archive does not. Choose another name, or import it "
            "first."
        )


def _batches(rounds: Rounds, archive: Archive) -> Iterator[list[Row]]:
    plays = list(rounds.plays)
    if any(play.box == UNKNOWN_BOX for play in plays):  # A segment's header was damaged.
        owners = dict(archive.connection.execute("SELECT DISTINCT log, box FROM rounds"))
        boxes = [owners.get(play.log, play.box) if play.box == UNKNOWN_BOX else play.box for play in plays]
        plays = [
            play._replace(box=box, source=source_of(box)) for play, box in zip(plays, boxes, strict=True)
        ]
    for start in range(0, len(rounds), _BATCH_ROUNDS):
        part = slice(start, start + _BATCH_ROUNDS)
        columns = [
            rounds.codes[part].tolist(),
            *(rounds.numbers[name][part].tolist() for name in BOX_NUMBERS),
        ]
        yield [
            Row._make((*plays[code][:4], seq, *plays[code][4:-2], *times))
            for code, seq, *times in zip(*columns, strict=True)
        ]
