"""Time `montybox report` on a million rounds, from each kind of file. See docs/speed.md."""

import csv
import json
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dev.bench.command import Run, run_montybox
from montybox_fw.games import rules
from tests.plays.samples import NOON, V1, play, resaved, store, write_workbook

ROUNDS, LOG_ROUNDS, WORKBOOK_ROUNDS = 1_000_000, 20_000, 100_000
WEEK_S = 7 * 86_400
MOST_MB = 500
# The command, without its start-up, may take this many times as long as only looping over the same rows.
MOST_TIMES_BARE = 6
# A workbook may take this many times as long as the same rows in a CSV file.
MOST_TIMES_CSV = 3
# Four times the rounds may take this many times as long.
MOST_GROWTH = 6


class Files(NamedTuple):
    """The same rounds, in three forms."""

    archive: Path
    export: Path
    table: Path


def make_files(folder: Path, rounds: int) -> Files:
    folder.mkdir()
    files = Files(folder / "archive.sqlite", folder / "export.csv", folder / "table.csv")
    with files.table.open("w", newline="") as table:
        writer = csv.writer(table)
        writer.writerow(("Trial", "Car", "First pick", "Opened", "Final pick", "Strategy", "Result"))
        for week, start in enumerate(range(0, rounds, LOG_ROUNDS)):
            log = play(min(LOG_ROUNDS, rounds - start), seed=week, utc=NOON + week * WEEK_S)
            store(files.archive, log, f"Class {week % 12}", box=f"B{week % 5}", log=f"L{week:08x}")
            for each in log:
                final = rules.final_door(each.pick, each.opened, each.choice)
                result = "Win" if each.won() else "Lose"
                writer.writerow(
                    (start + each.seq, each.car, each.pick, each.opened, final, each.choice, result)
                )
    run_montybox("export", files.export, "--db", files.archive)
    return files


def make_workbook(table: Path) -> tuple[Path, Path]:
    """The table's first rounds as a workbook, and the same as a CSV file."""
    with table.open(newline="") as file:
        rows = list(islice(csv.reader(file), WORKBOOK_ROUNDS + 1))
    workbook, same_as_csv = table.with_suffix(".xlsx"), table.with_name("same.csv")
    write_workbook(workbook, Plays=rows)
    same_as_csv.write_bytes(resaved(rows))
    return workbook, same_as_csv


def report_on(path: Path) -> Run:
    return run_montybox("report", path, "--json")


def seconds_to_loop_over(path: Path) -> float:
    start = time.process_time()
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            sum(1 for _ in csv.reader(file))
    else:
        with closing(sqlite3.connect(path)) as connection:
            sum(1 for _ in connection.execute("SELECT * FROM rounds"))
    return time.process_time() - start


def measure_file(whole: Path, quarter: Path, start_up_s: float) -> bool:
    """Print the figures, and say whether they meet the targets. `quarter` has a quarter of the rounds."""
    run = report_on(whole)
    growth = run.cpu_seconds / report_on(quarter).cpu_seconds
    times_bare = (run.cpu_seconds - start_up_s) / seconds_to_loop_over(whole)
    print(
        f"  {whole.name:15}{run.cpu_seconds:5.1f} s {run.peak_mb:5.0f} MB  {times_bare:4.1f} x a bare pass"
        f"  {growth:.1f} x a quarter of the rounds"
    )
    counted = json.loads(run.output)["groups"][0]["rounds"]
    return (
        counted == ROUNDS
        and run.peak_mb <= MOST_MB
        and growth <= MOST_GROWTH
        and times_bare <= MOST_TIMES_BARE
    )


def measure_workbook(workbook: Path, same_as_csv: Path) -> bool:
    """Print the figures, and say whether they meet the target."""
    run = report_on(workbook)
    times_csv = run.cpu_seconds / report_on(same_as_csv).cpu_seconds
    print(
        f"  {workbook.name:15}{run.cpu_seconds:5.1f} s {run.peak_mb:5.0f} MB  {times_csv:4.1f} x the CSV of "
        f"{WORKBOOK_ROUNDS:,} rounds"
    )
    return times_csv <= MOST_TIMES_CSV


def main() -> None:
    missed = []
    with tempfile.TemporaryDirectory() as scratch:
        # A command's peak memory starts from that of this process, so another process makes the files.
        with ProcessPoolExecutor(1) as maker:
            small = maker.submit(make_files, Path(scratch, "small"), ROUNDS // 4).result()
            large = maker.submit(make_files, Path(scratch, "large"), ROUNDS).result()
            workbook, same_as_csv = maker.submit(make_workbook, small.table).result()
        start_up_s = report_on(V1 / "export.csv").cpu_seconds
        print(f"report on {ROUNDS:,} rounds, in CPU time, of which {start_up_s:.1f} s is start-up")
        for whole, quarter in zip(large, small, strict=True):
            if not measure_file(whole, quarter, start_up_s):
                missed.append(whole.name)
        if not measure_workbook(workbook, same_as_csv):
            missed.append(workbook.name)
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
