"""The archive's tables, and the steps that bring an older archive up to date. See docs/formats.md."""

import re
import sqlite3

VERSION = 5
FIRST_WITH_CHANGES = 3
FIRST_WITH_LESSONS = 3
APPLICATION_ID = int.from_bytes(b"MnTy")

_ROUND = """
    box TEXT NOT NULL, log TEXT NOT NULL, source TEXT NOT NULL, label TEXT NOT NULL,
    seq INTEGER NOT NULL, rule TEXT NOT NULL, car INTEGER NOT NULL, pick INTEGER NOT NULL,
    opened INTEGER NOT NULL, mixed INTEGER NOT NULL, first TEXT NOT NULL, choice TEXT NOT NULL,
    tenths INTEGER NOT NULL, boot INTEGER NOT NULL, uptime INTEGER NOT NULL, utc INTEGER NOT NULL"""
_LESSON = "lesson TEXT NOT NULL DEFAULT ''"
# The id of the import that alone brought a row, or 0. Undoing that import deletes the row.
_IMPORTED = "imported INTEGER NOT NULL DEFAULT 0"
IMPORTED_TABLES = (
    "rounds",
    "removed",
    "lessons",
    "votes",
    "mysteries",
    "sealed",
    "boxes",
    "pulls",
    "tables",
    "not_summaries",
)

# Entry n takes an archive from version n to the next. A new archive is version 0.
_STEPS = (
    (
        f"CREATE TABLE rounds ({_ROUND}, PRIMARY KEY (box, log, seq)) WITHOUT ROWID",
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
    (
        f"ALTER TABLE rounds ADD COLUMN {_LESSON}",
        f"ALTER TABLE rounds ADD COLUMN {_IMPORTED}",
        f"ALTER TABLE pulls ADD COLUMN {_IMPORTED}",
        f"CREATE TABLE boxes (id TEXT PRIMARY KEY, name TEXT, {_IMPORTED})",
        f"""CREATE TABLE lessons (id TEXT PRIMARY KEY, name TEXT, started INTEGER, active INTEGER,
            state TEXT DEFAULT 'elsewhere', rule TEXT DEFAULT 'classic', cap INTEGER DEFAULT 0,
            is_paused INTEGER DEFAULT 0, voting TEXT DEFAULT '', code TEXT DEFAULT '', key TEXT DEFAULT '',
            address TEXT DEFAULT '', port INTEGER DEFAULT 0, {_IMPORTED})""",
        f"""CREATE TABLE players (lesson TEXT, number INTEGER, token TEXT DEFAULT '', log TEXT DEFAULT '',
            is_removed INTEGER DEFAULT 0, {_IMPORTED}, PRIMARY KEY (lesson, number))""",
        f"""CREATE TABLE votes (lesson TEXT, player INTEGER, rule TEXT, time TEXT, answer TEXT,
            removed_by INTEGER DEFAULT 0, {_IMPORTED}, PRIMARY KEY (lesson, player, rule, time))""",
        f"""CREATE TABLE mysteries (lesson TEXT, rule TEXT, number INTEGER, {_IMPORTED},
            PRIMARY KEY (lesson, rule))""",
        f"CREATE TABLE envelopes (id TEXT PRIMARY KEY, cars TEXT, {_IMPORTED})",
        f"""CREATE TABLE sealed (envelope TEXT, rounds INTEGER, number INTEGER, log TEXT, seq INTEGER,
            {_IMPORTED}, PRIMARY KEY (envelope, rounds, number))""",
        "CREATE TABLE changes (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, label TEXT, classes TEXT)",
        f"""CREATE TABLE removed ({_ROUND}, {_LESSON}, {_IMPORTED}, removed_by INTEGER NOT NULL,
            PRIMARY KEY (box, log, seq)) WITHOUT ROWID""",
        """CREATE TABLE renamed_rounds (change INTEGER, box TEXT, log TEXT, seq INTEGER, label TEXT,
            lesson TEXT, PRIMARY KEY (change, box, log, seq)) WITHOUT ROWID""",
        "CREATE TABLE renamed_lessons (change INTEGER, lesson TEXT, name TEXT, PRIMARY KEY (change, lesson))",
    ),
    (
        *(
            f"ALTER TABLE {table} ADD COLUMN {column} INTEGER NOT NULL DEFAULT 0"
            for table in ("rounds", "removed")
            for column in ("final", "won", "number", "player", "from_total")
        ),
        f"""CREATE TABLE tables (id TEXT PRIMARY KEY, name TEXT, columns TEXT, contradictions TEXT,
            form TEXT, hints TEXT, replaces TEXT, {_IMPORTED})""",
    ),
    (f"CREATE TABLE not_summaries (series TEXT PRIMARY KEY, {_IMPORTED})",),
)
# Version 2 knew a pupil only by a box's id, which holds the lesson's id and the player's number.
_PUPILS_BOX = re.compile(r"P(?P<lesson>[0-9a-f]{8})(?P<player>[0-9a-f]{8})")
# It kept votes and envelopes as text in the table `facts`. These patterns are only for upgrading it.
_VOTE = re.compile(r"vote (\S+) (\S+)")
_SEALED = re.compile(r"envelope (\w+) (\d{1,3}) (\d{1,3}) (\w+) (\d{1,10})")


def make_tables(connection: sqlite3.Connection, version: int) -> None:
    """Add the tables and columns that an archive of this version lacks."""
    for statements in _STEPS[version:]:
        for statement in statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {VERSION}")


def fill_tables(connection: sqlite3.Connection, version: int) -> None:
    """Move what an older archive held into the tables that `make_tables` has added."""
    if version < FIRST_WITH_LESSONS:
        _find_lessons(connection)
        _number_mysteries(connection)
        for kind, subject, value in connection.execute("SELECT * FROM facts").fetchall():
            _move_fact(connection, str(kind), str(subject), str(value))
        connection.execute("DROP TABLE facts")


def _find_lessons(connection: sqlite3.Connection) -> None:
    """Make a lesson and its players from the ids of the pupils' boxes."""
    pupils = "box >= 'P' AND box < 'Q'"  # It starts with P. Put this way, SQLite can use its index.
    for (box,) in connection.execute(f"SELECT DISTINCT box FROM rounds WHERE {pupils}").fetchall():
        if pupil := _PUPILS_BOX.fullmatch(box):
            connection.execute("UPDATE rounds SET lesson = ? WHERE box = ?", (pupil["lesson"], box))
            _add_player(connection, pupil)
    # The first row for a lesson is the one that is kept, so it gets its commonest label.
    connection.execute(
        f"""INSERT OR IGNORE INTO lessons (id, name, started, active)
            SELECT lesson, label, min(utc), max(utc) FROM rounds WHERE {pupils} AND lesson != ''
            GROUP BY lesson, label ORDER BY count(*) DESC"""
    )


def _number_mysteries(connection: sqlite3.Connection) -> None:
    """Number the mysteries that have no class from 1, in the order of play. The page counts on from there."""
    nameless = """SELECT rule, max(utc) OVER (PARTITION BY box, log ORDER BY seq) AS played FROM rounds
        WHERE rule GLOB 'm????' AND label = '' AND lesson = '' ORDER BY played, box, log, seq"""
    rules = dict.fromkeys(rule for rule, _ in connection.execute(nameless))
    connection.executemany(
        "INSERT INTO mysteries (number, lesson, rule) VALUES (?, '', ?)", enumerate(rules, start=1)
    )


def _add_player(connection: sqlite3.Connection, pupil: re.Match[str]) -> None:
    connection.execute(
        "INSERT OR IGNORE INTO players (lesson, number) VALUES (?, ?)",
        (pupil["lesson"], int(pupil["player"], 16)),
    )


def _move_fact(connection: sqlite3.Connection, kind: str, subject: str, value: str) -> None:
    if kind == "name":
        connection.execute("INSERT INTO boxes (id, name) VALUES (?, ?)", (subject, value))
    elif sealed := _SEALED.fullmatch(f"{kind} {subject} {value}"):
        connection.execute("INSERT OR IGNORE INTO sealed VALUES (?, ?, ?, ?, ?, 0)", sealed.groups())
    elif (vote := _VOTE.fullmatch(kind)) and (pupil := _PUPILS_BOX.fullmatch(subject)):
        lesson = pupil["lesson"]
        mode, time = vote.groups()
        connection.execute(
            "INSERT OR IGNORE INTO lessons (id, name, started, active) VALUES (?, '', 0, 0)", (lesson,)
        )
        _add_player(connection, pupil)
        connection.execute(
            "INSERT INTO votes (lesson, player, rule, time, answer) VALUES (?, ?, ?, ?, ?)",
            (lesson, int(pupil["player"], 16), _only_mystery(connection, lesson, mode), time, value),
        )


def _only_mystery(connection: sqlite3.Connection, lesson: str, mode: str) -> str:
    """Version 2 did not say which mystery a vote was on, which can be told only if there was just one."""
    if mode != "mystery":
        return mode
    # A pupil's box id is this prefix and then hexadecimal digits, all of which sort before "g".
    query = "SELECT DISTINCT rule FROM rounds WHERE box > ?1 AND box < ?1 || 'g' AND rule GLOB 'm????'"
    played = [rule for (rule,) in connection.execute(query, (f"P{lesson}",))]
    return played[0] if len(played) == 1 else mode
