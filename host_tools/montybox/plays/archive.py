"""The SQLite archive: every round from every box, once. See docs/formats.md."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from montybox.errors import MontyboxError
from montybox.plays.logfile import Segment

VERSION = 1
APPLICATION_ID = int.from_bytes(b"MnTy")
BUSY_TIMEOUT_S = 30

BOX, VIRTUAL, SCRIPTED, IMPORTED = SOURCES = ("box", "virtual", "scripted", "imported")
# A box's id starts with one of these, so that its log tells its source wherever it is copied to.
ID_LETTERS = {BOX: "B", VIRTUAL: "V", SCRIPTED: "S"}

ROUND_FIELDS = (
    *("seq", "rule", "car", "pick", "opened", "mixed", "first"),
    *("choice", "tenths", "boot", "uptime", "utc"),
)
SCHEMA = (
    """CREATE TABLE rounds (
        box TEXT NOT NULL, log TEXT NOT NULL, source TEXT NOT NULL, label TEXT NOT NULL,
        seq INTEGER NOT NULL, rule TEXT NOT NULL, car INTEGER NOT NULL, pick INTEGER NOT NULL,
        opened INTEGER NOT NULL, mixed INTEGER NOT NULL, first TEXT NOT NULL, choice TEXT NOT NULL,
        tenths INTEGER NOT NULL, boot INTEGER NOT NULL, uptime INTEGER NOT NULL, utc INTEGER NOT NULL,
        PRIMARY KEY (box, log, seq)) WITHOUT ROWID""",
    "CREATE TABLE segments (box TEXT, name TEXT, size INTEGER, PRIMARY KEY (box, name))",
    "CREATE TABLE damaged (box TEXT, name TEXT, line INTEGER, text BLOB, PRIMARY KEY (box, name, line))",
    "CREATE TABLE unlogged (box TEXT, counter TEXT, rounds INTEGER, PRIMARY KEY (box, counter))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


@dataclass(frozen=True)
class Stored:
    """What one call of `Archive.store` added, and how many rounds the archive then held."""

    new: int
    total: int
    damaged: int
    unlogged: int


def source_of(box: str) -> str:
    return next((source for source, letter in ID_LETTERS.items() if box.startswith(letter)), BOX)


class Archive:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def segment_sizes(self, box: str) -> dict[str, int]:
        """How many bytes of each of a box's segments have been stored."""
        return dict(self.connection.execute("SELECT name, size FROM segments WHERE box = ?", (box,)))

    def store(
        self, box: str, segments: Sequence[Segment], source: str, label: str, unlogged: tuple[str, int]
    ) -> Stored:
        """Add what is new from one box, all of it or none.

        `unlogged` is the id and value of the box's counter of rounds that found its flash full.
        """
        run, run_many = self.connection.execute, self.connection.executemany
        rounds = (
            (segment.box, segment.log, source, label, *(getattr(played, name) for name in ROUND_FIELDS))
            for segment in segments
            for played in segment.rounds
        )
        lines = ((box, segment.name, *line) for segment in segments for line in segment.damaged)
        sizes = ((box, segment.name, segment.size) for segment in segments)
        marks = ", ".join("?" * (4 + len(ROUND_FIELDS)))
        counter, count = unlogged
        with self.transaction():
            new = run_many(f"INSERT OR IGNORE INTO rounds VALUES ({marks})", rounds).rowcount
            damaged = run_many("INSERT OR IGNORE INTO damaged VALUES (?, ?, ?, ?)", lines).rowcount
            run_many("INSERT OR REPLACE INTO segments VALUES (?, ?, ?)", sizes)
            known = "SELECT coalesce(max(rounds), 0) FROM unlogged WHERE box = ? AND counter = ?"
            missed = max(0, count - run(known, (box, counter)).fetchone()[0])
            if missed:
                run("INSERT OR REPLACE INTO unlogged VALUES (?, ?, ?)", (box, counter, count))
            total = run("SELECT count(*) FROM rounds").fetchone()[0]
        return Stored(new, total, damaged, missed)


@contextmanager
def open_archive(path: Path, *, create: bool = False) -> Iterator[Archive]:
    """Open an archive. Any other file, and an archive from a newer Montybox, is refused untouched."""
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise MontyboxError(f"There is no archive at {path} yet. Run `montybox pull` or `montybox play`.")
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None)) as connection:
            archive = Archive(connection)
            if create and _is_blank(connection):
                _create_tables(archive)
            _check_format(connection, path)
            yield archive
    except sqlite3.Error as error:
        damaged = type(error) is sqlite3.DatabaseError
        advice = (
            " If it is damaged, move it aside: a pull fetches again all that a box still holds." * damaged
        )
        raise MontyboxError(
            f"Cannot use the archive {path}: {error}. Nothing in it was changed.{advice}"
        ) from error


def _is_blank(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _create_tables(archive: Archive) -> None:
    with archive.transaction():
        if _is_blank(archive.connection):  # Another pull may have got here first.
            for statement in SCHEMA:
                archive.connection.execute(statement)


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise MontyboxError(f"{path} is not a Montybox archive. Name another file with --db.")
    if connection.execute("PRAGMA user_version").fetchone()[0] > VERSION:
        raise MontyboxError(f"{path} is an archive from a newer Montybox. Upgrade montybox to open it.")
