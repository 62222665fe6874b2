"""The SQLite archive: every round from every box, once. See docs/formats.md."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from montybox.archive.box.segment import BRANCH, Segment, trunk_of
from montybox.archive.votes import Vote
from montybox.clock import EARLIEST, LATEST
from montybox.errors import MontyboxError
from montybox.words import together, told
from montybox_fw.formats import record

VERSION = 2
APPLICATION_ID = int.from_bytes(b"MnTy")
BUSY_TIMEOUT_S = 30

# Entry n takes an archive from version n to the next. A new archive is version 0.
MIGRATIONS = (
    (
        """CREATE TABLE rounds (
            box TEXT NOT NULL, log TEXT NOT NULL, source TEXT NOT NULL, label TEXT NOT NULL,
            seq INTEGER NOT NULL, rule TEXT NOT NULL, car INTEGER NOT NULL, pick INTEGER NOT NULL,
            opened INTEGER NOT NULL, mixed INTEGER NOT NULL, first TEXT NOT NULL, choice TEXT NOT NULL,
            tenths INTEGER NOT NULL, boot INTEGER NOT NULL, uptime INTEGER NOT NULL, utc INTEGER NOT NULL,
            PRIMARY KEY (box, log, seq)) WITHOUT ROWID""",
        "CREATE TABLE damaged (box TEXT, name TEXT, line INTEGER, text BLOB, PRIMARY KEY (box, name, line))",
        "CREATE TABLE unlogged (box TEXT, counter TEXT, rounds INTEGER, PRIMARY KEY (box, counter))",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
    (
        # Version 1 knew a segment by its size. Forgetting those makes the next pull read everything again.
        "DROP TABLE IF EXISTS segments",
        "CREATE TABLE segments (box TEXT, name TEXT, fingerprint BLOB, PRIMARY KEY (box, name))",
        """CREATE TABLE pulls (box TEXT, log TEXT, numbered INTEGER, utc INTEGER,
            PRIMARY KEY (box, log, numbered, utc)) WITHOUT ROWID""",
        "CREATE TABLE facts (kind TEXT, subject TEXT, value TEXT, PRIMARY KEY (kind, subject))",
    ),
)
_NAME = "name"


class Row(NamedTuple):
    """One round, as the table `rounds` holds it."""

    box: str
    log: str
    source: str
    label: str
    seq: int
    rule: str
    car: int
    pick: int
    opened: int
    mixed: int
    first: str
    choice: str
    tenths: int
    boot: int
    uptime: int
    utc: int

    @classmethod
    def of(cls, played: record.Round, box: str, log: str, source: str) -> "Row":
        return cls(box, log, source, "", *(getattr(played, name) for name in cls._fields[4:]))

    def as_round(self) -> record.Round:
        played = record.Round(self.rule, self.car)
        vars(played).update(zip(self._fields[4:], self[4:], strict=True))
        return played

    def as_logged(self) -> tuple[object, ...]:
        """What tells this round from others of its log. A label and a time may be added later."""
        return self[4:-1]


class Pull(NamedTuple):
    """At the time `utc`, or 0 if that is unknown, this log had reached the round `numbered`."""

    box: str
    log: str
    numbered: int
    utc: int


class Sealed(NamedTuple):
    """Round `number` of an envelope of so many `rounds` is round `seq` of this log."""

    envelope: str
    rounds: int
    number: int
    log: str
    seq: int


@dataclass
class Added:
    labels: Counter[str] = field(default_factory=Counter)  # of the new rounds
    labelled: int = 0  # rounds that were held with no label, and now have one
    clashes: Counter[tuple[str, str]] = field(default_factory=Counter)  # the label kept, and the one offered


class ArchiveBusy(MontyboxError):
    """Another program has the archive locked."""


class Archive:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._run = connection.execute

    @property
    def version(self) -> int:
        return int(self._run("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.connection:
            self._run("BEGIN IMMEDIATE")
            yield

    def total(self) -> int:
        return int(self._run("SELECT count(*) FROM rounds").fetchone()[0])

    def lacking(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row, held, _ in self._matched(rows) if not held]

    def add(self, rows: Iterable[Row], *, with_labels: bool = False, added: Added | None = None) -> Added:
        """Store the rounds that are new. One that is held gains a time if it has none.

        It gains a label only `with_labels`, since a pull must not undo what the user has relabelled.
        """
        added, update = added or Added(), "UPDATE rounds SET {} = ? WHERE box = ? AND log = ? AND seq = ?"
        for row, held, log in self._matched(rows):
            place, utc = (row.box, log, row.seq), row.utc if _is_dated(row) else 0
            if not held:
                self._run(_INSERT_ROUND, row._replace(log=log, utc=utc))
                added.labels[row.label] += 1
                continue
            if utc and not _is_dated(held):
                self._run(update.format("utc"), (utc, *place))
            if with_labels and row.label and not held.label:
                added.labelled += self._run(update.format("label"), (row.label, *place)).rowcount
            elif with_labels and row.label not in ("", held.label):
                added.clashes[held.label, row.label] += 1
        return added

    def fingerprints(self, box: str) -> dict[str, bytes]:
        """By name, for each of a box's segments as it was when it was last stored."""
        return dict(self._run("SELECT name, fingerprint FROM segments WHERE box = ?", (box,)))

    def note_segment(self, box: str, segment: Segment, fingerprint: bytes) -> int:
        """Returns how many of its damaged lines are new."""
        self._run("INSERT OR REPLACE INTO segments VALUES (?, ?, ?)", (box, segment.name, fingerprint))
        lines = ((box, segment.name, *line) for line in segment.damaged)
        return self.connection.executemany(
            "INSERT OR IGNORE INTO damaged VALUES (?, ?, ?, ?)", lines
        ).rowcount

    def note_unlogged(self, box: str, counter: str, count: int) -> int:
        """Returns how far the box's count of rounds that found its flash full has risen."""
        known = "SELECT coalesce(max(rounds), 0) FROM unlogged WHERE box = ? AND counter = ?"
        risen = max(0, count - int(self._run(known, (box, counter)).fetchone()[0]))
        if risen:
            self._run("INSERT OR REPLACE INTO unlogged VALUES (?, ?, ?)", (box, counter, count))
        return risen

    def note_pull(self, box: str, log: str, numbered: int, utc: int) -> None:
        self._run("INSERT OR IGNORE INTO pulls VALUES (?, ?, ?, ?)", (box, log, numbered, utc))

    def pulls(self) -> list[Pull]:
        sound = (
            "typeof(box || log) = 'text' AND typeof(numbered + utc) = 'integer' AND numbered + 0 = numbered"
        )
        return list(map(Pull._make, self._since_version_2(f"SELECT * FROM pulls WHERE {sound}")))

    def name_box(self, box: str, name: str) -> None:
        self._run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", (_NAME, box, name))

    def box_names(self) -> dict[str, str]:
        named = self._since_version_2(
            f"SELECT subject, value FROM facts WHERE kind = '{_NAME}' AND value != ''"
        )
        return {str(box): str(name) for box, name in named}

    def note_vote(self, vote: Vote) -> None:
        self._run(
            "INSERT OR REPLACE INTO facts VALUES (?, ?, ?)",
            (f"vote {vote.mode} {vote.when}", vote.box, vote.answer),
        )

    def votes(self) -> list[Vote]:
        facts = self._since_version_2("SELECT subject, kind, value FROM facts WHERE kind LIKE 'vote % %'")
        return [
            Vote._make((str(box), *str(kind).split(" ", 2)[1:], str(answer))) for box, kind, answer in facts
        ]

    def log_of(self, row: Row) -> str:
        """The id that a round is kept under, which may be a branch of its own log."""
        return next(self._matched([row]))[2]

    def note_sealed(self, sealed: Sealed) -> None:
        """The first word stands, since a box that is restored from a backup uses its numbers again."""
        self._run(
            "INSERT OR IGNORE INTO facts VALUES (?, ?, ?)",
            (f"envelope {sealed.envelope} {sealed.rounds}", str(sealed.number), f"{sealed.log} {sealed.seq}"),
        )

    def sealed(self) -> list[Sealed]:
        query = "SELECT kind || ' ' || subject || ' ' || value FROM facts WHERE kind LIKE 'envelope %'"
        facts = (_SEALED.fullmatch(str(fact)) for (fact,) in self._since_version_2(query))
        return [Sealed(at[1], int(at[2]), int(at[3]), at[4], int(at[5])) for at in facts if at]

    def holds(self, log: str, seq: int) -> bool:
        query = "SELECT 1 FROM rounds WHERE log = ? AND seq = ?"
        return bool(self.connection.execute(query, (log, seq)).fetchone())

    def numbers_in(self, log: str) -> list[int]:
        """Of the rounds held from a log or its branches, whichever box played them."""
        query = f"SELECT seq FROM rounds WHERE rtrim(log, '{BRANCH}') = ? AND typeof(seq) = 'integer'"
        return [seq for (seq,) in self._run(query, (log,))]

    def _since_version_2(self, query: str) -> list[Sequence[object]]:
        """Reading never changes an archive, so one of version 1 may be open, which lacks the table."""
        return self._run(query).fetchall() if self.version >= 2 else []

    def _matched(self, rows: Iterable[Row]) -> Iterator[tuple[Row, Row | None, str]]:
        """Each different round, the row that holds it if there is one, and the log id to keep it under.

        A box that was restored from a backup gives new rounds old numbers. Those go to a branch of the log.
        """
        query = "SELECT * FROM rounds WHERE box = ? AND log >= ? AND log < ? || 'y' AND seq BETWEEN ? AND ?"
        for (box, trunk), group in groupby(rows, key=lambda row: (row.box, trunk_of(row.log))):
            offered = list(group)
            numbers = [row.seq for row in offered]
            found = map(
                Row._make, self._run(query, (box, trunk, trunk, min(numbers), max(numbers))).fetchall()
            )
            held = {row.as_logged(): row for row in found if trunk_of(row.log) == trunk}
            taken, seen = {(row.log, row.seq) for row in held.values()}, set()
            for row in offered:
                if twin := held.get(row.as_logged()):
                    yield row, twin, twin.log
                elif row.as_logged() not in seen:
                    log = row.log
                    while (log, row.seq) in taken:
                        log += BRANCH
                    taken.add((log, row.seq))
                    seen.add(row.as_logged())
                    yield row, None, log


_SEALED = re.compile(r"envelope (\w+) (\d{1,3}) (\d{1,3}) (\w+) (\d{1,10})")
_INSERT_ROUND = f"INSERT INTO rounds VALUES ({', '.join('?' * len(Row._fields))})"


def _is_dated(row: Row) -> bool:
    return isinstance(row.utc, int) and EARLIEST < row.utc < LATEST


@contextmanager
def open_archive(path: Path, *, create: bool = False, wait_s: float = BUSY_TIMEOUT_S) -> Iterator[Archive]:
    """With `create` it is made or brought up to date.

    Any other file, or a newer archive, is refused untouched.
    """
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise MontyboxError(
            told("There is no archive at {path} yet.", path=path), "Run `montybox start` or `montybox pull`."
        )
    try:
        # By its full path, since SQLite takes the name ":memory:" for a database that is never saved.
        with closing(sqlite3.connect(path.absolute(), timeout=wait_s, isolation_level=None)) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            archive = Archive(connection)
            if not (create and connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None):
                _check_format(archive, path)
            if create and archive.version < VERSION:
                _migrate(archive)
            yield archive
    except sqlite3.Error as error:
        raise _explained(error, path) from error


def _migrate(archive: Archive) -> None:
    with archive.transaction():
        for statements in MIGRATIONS[archive.version :]:  # Another command may have got here first.
            for statement in statements:
                archive.connection.execute(statement)
        archive.connection.execute(f"PRAGMA user_version = {VERSION}")


def _check_format(archive: Archive, path: Path) -> None:
    if archive.connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise MontyboxError(
            told("{path} is not a Montybox archive.", path=path), "Name another file with --db."
        )
    if archive.version > VERSION:
        raise MontyboxError(
            told("{path} is an archive from a newer Montybox. Upgrade Montybox to open it.", path=path)
        )


def _explained(error: sqlite3.Error, path: Path) -> MontyboxError:
    what = told("Cannot use the archive {path}: {error}. Nothing in it was changed.", path=path, error=error)
    if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
        return ArchiveBusy(together(what, told("Close the program that has it open.")))
    if getattr(error, "sqlite_errorname", "") == "SQLITE_CORRUPT":
        advice = told("Rename it, then import it and any backup, which saves every round that can be read.")
        return MontyboxError(together(what, advice), "The command is `montybox import FILE`.")
    if type(error) is sqlite3.DatabaseError:
        what = together(
            what, told("If it is damaged, move it aside: a pull fetches again all that a box still holds.")
        )
    return MontyboxError(what)
