"""Made-up plays, drawn round by round with the firmware's rules and written by its own log code."""

import csv
import io
import json
import random
from itertools import count

from openpyxl import Workbook

from montybox.archive.database import open_archive
from montybox.archive.filing import Logged, file_rounds
from montybox.archive.rounds import StoredRound
from montybox.played.coded import Coded, Numbering
from montybox.played.play import Play
from montybox.played.rounds import LogIds, Rounds
from montybox_fw.formats import record
from montybox_fw.games import rules
from montybox_fw.games.bertrand import prizes_behind
from montybox_fw.games.mystery import host_behind, is_mystery
from tests.rig.paths import FIXTURES
from tests.rig.rules import host_opens

V1 = FIXTURES / "v1"
BOX, LOG = "B0123456789abcdef", "L0a1b2c3d"
NOON = 1_772_452_800  # 2 March 2026, 12:00 UTC

PLAYERS = {
    "at random": None,
    "mostly door 2": lambda rng, last_car: rng.choice((1, 2, 2, 2, 2, 3)),
    "where the car last was": lambda rng, last_car: last_car,
}
FAULTS = {
    "lazy host": {"host": "lazy"},
    "car placed by rounding": {"place": lambda rng, pick, last_car: 1 + round(2 * rng.random())},
    "car moved off the pick half of the time": {
        "place": lambda rng, pick, last_car: rng.choice(rng.choice((rules.DOORS, rules.other_doors(pick))))
    },
    "car never in the same place twice": {
        "place": lambda rng, pick, last_car: rng.choice(rules.other_doors(last_car))
    },
}


def mystery_of(host):
    return next(name for n in count(0x3FA0) if host_behind(name := f"m{n:04x}") == host)


def play(
    total, rule="classic", seed=1, *, host=None, place=None, picker=None, leaving=0.0, utc=NOON, first=1
):
    """`host` really opens the doors, `place(rng, pick, last_car)` hides the car, and `picker` picks."""
    rng = random.Random(seed)
    host = host or (host_behind(rule) if is_mystery(rule) else rule)
    rounds, car, uptime = [], 1, 0
    for seq in range(first, first + total):
        pick = picker(rng, car) if picker else rng.choice(rules.DOORS)
        car = place(rng, pick, car) if place else rng.choice(rules.DOORS)
        played, coin = record.Round(rule, car), rng.randrange(2)
        if rule == "bertrand":
            played.mixed = rng.choice(rules.other_doors(car))
            played.first = prizes_behind(pick, car, played.mixed, coin)[0]
        else:
            played.opened = host_opens(host, car, pick, coin)
        played.pick = rng.choice(rules.other_doors(pick)) if pick == played.opened else pick
        if not (played.mixed or rules.offers_choice(car, played.opened)):
            played.choice = rules.VOID
        elif rng.random() < leaving:
            played.choice, played.tenths = rules.LEFT, 600
            played.pick = rules.NO_DOOR if host == "early" else pick
        else:
            played.choice, played.tenths = rng.choice((rules.STICK, rules.SWITCH)), rng.randrange(5, 60)
        uptime += rng.choice((12, 15, 20, 25, 200))
        played.seq, played.boot, played.uptime, played.utc = seq, 1, uptime, utc and utc + uptime
        rounds.append(played)
    return rounds


def log_text(rounds, box=BOX, log=LOG):
    return record.header(box, log) + "".join(record.encode(played) + "\n" for played in rounds)


def write_log(folder, rounds, box=BOX, log=LOG):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / record.segment_name(log, rounds[0].seq)
    path.write_bytes(log_text(rounds, box, log).encode())
    return path


def store(db, rounds, label="", *, box=BOX, log=LOG, lesson=""):
    with open_archive(db, create=True) as archive, archive.transaction():
        file_rounds(
            archive,
            [Logged(StoredRound.of(played, box, log, lesson)._replace(label=label)) for played in rounds],
        )


def in_memory(rounds):
    """Skips the files, for tests that need thousands of logs."""
    numbering = Numbering()
    codes = numbering.encode((r.rule, r.car, r.pick, r.opened, r.mixed, r.first, r.choice) for r in rounds)
    plays = [Play("box", "", *values).with_result() for values in numbering.values]
    return Rounds.of(Coded(plays, codes), Coded.repeated(LogIds(BOX, LOG), len(codes)))


def score(rounds):
    """Stick wins and plays, then switch wins and plays, counted by the firmware."""
    made = [[played.won() for played in rounds if played.choice == choice] for choice in ("stick", "switch")]
    return tuple(number for results in made for number in (sum(results), len(results)))


def reported(group):
    return tuple(group[choice][key] for choice in ("stick", "switch") for key in ("wins", "played"))


def groups(run, *arguments):
    return json.loads(run("report", *arguments, "--json").stdout)["groups"]


def classes(run, *arguments):
    """How many rounds the report counts for each label."""
    return {row["label"]: row["rounds"] for group in groups(run, *arguments) for row in group["by_label"]}


def verdicts(group):
    return {name: check["verdict"] for name, check in group["audit"].items()}


def resaved(rows, separator=",", encoding="utf-8", **dialect):
    """As a spreadsheet saves them: every row as wide as the widest."""
    rows, text = list(rows), io.StringIO()
    width = max(map(len, rows))
    csv.writer(text, delimiter=separator, **dialect).writerows(
        [*row, *[""] * (width - len(row))] for row in rows
    )
    return text.getvalue().encode(encoding)


def write_workbook(path, **sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else None if cell == "" else cell for cell in row])
    workbook.save(path)
    return path
