"""`make test-board` on the emulated Pico: on a sound board, on bad ones, and cut short."""

import json
import random
import subprocess
import sys
from collections import deque
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from dev.board import checks, draws, scripted_game
from dev.board.__main__ import main
from dev.board.link import stopped
from dev.board.report import Check, Report
from montybox.device.mirror import follow_box
from montybox.errors import MontyboxError
from montybox_fw.formats.memory import Memory
from tests.rig.board_report import failures
from tests.rig.boxes import archived, configure, fill_log, install_first_release
from tests.rig.paths import ROOT
from tests.rig.player import play_rounds

FAIL, NOT_RUN = "FAIL", "not run"
SLOW_HUNGRY_AND_PREDICTABLE = """
import os
os.urandom = bytes
os.ballast = bytearray(40_000)
bench.ms += 1500
bench.shortest_sleep_ms = 40
bench.watchdog.can_stop = False
"""
LOGS_THE_WRONG_PICK_AND_COUNTS_NOTHING = """
from montybox_fw.drivers.store import Store
def keep(store, played, _):
    played.pick, true_pick = played.opened, played.pick
    store.log.append(played)
    played.pick = true_pick
Store.keep = keep
"""
FORGETS_ITS_TALLY = """
from montybox_fw.drivers.store import Store
Store._save_memory = lambda store: None
"""
CRASHES = """
from montybox_fw.app import App
App.step = lambda app, ms: 1 / 0
"""
RESTARTS_AFTER_A_ROUND = """
from montybox_fw.games.monty import MontyHall
play = MontyHall.play
def play_and_restart(*arguments):
    yield from play(*arguments)
    bench.reset()
MontyHall.play = play_and_restart
"""
OPENS_THE_PICKED_DOOR = """
from montybox_fw.games.hosts import Die
Die.opens = lambda die, car, pick, side: pick
from montybox_fw.games import rules
rules.offers_choice = lambda car, opened: True
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Where the user runs the command."""
    folder = tmp_path / "Anna Lee"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def board_test(*arguments, exit_code):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def with_running_clock(pico):
    pico.state["ms_after_a_byte"] = 200
    return pico.plug_in()


def with_clock_stopped(pico):
    pico.state["ms_after_a_byte"] = 0
    return pico.power_cycle()


def own_files(pico):
    """All but the firmware, and of the memory all but its mark of the clock."""
    files = {path: text for path, text in pico.image.everything().items() if "montybox_fw" not in path}
    return files | {"memory.txt": vars(Memory(files["memory.txt"])) | {"clock_mark": None}}


def test_a_box_is_refused_until_it_is_pulled_and_is_then_left_as_it_was(unplugged, run, pull, db, folder):
    pico = unplugged
    configure(pico, "host=lazy", "remote=off", "language=de", "buzzer=none")
    play_rounds(pico.plug_in().wait_until_ready(), 2)
    image = pico.image.path.read_bytes()
    assert "holds 2 plays that nobody has pulled" in board_test(pico.port, exit_code=1).stderr
    assert pico.image.path.read_bytes() == image
    pico.wait_until(lambda: pico.running)
    pull(pico)
    run("envelope", folder / "sheet.html", "--rounds", "5", "--device", pico.port)
    pico.unplug()
    before, archive = own_files(pico), db.read_bytes()

    # It is killed with a scripted round in the log and on the feed, while a page waits for the port.
    with_running_clock(pico)
    with subprocess.Popen([sys.executable, "-m", "dev.board", pico.port]) as command:
        pico.wait_until(lambda: b'"phase":"won"' in pico.console or b'"phase":"lost"' in pico.console)
        command.kill()
    with closing(follow_box(pico.port, deque())) as news:
        heard = next(status for status in news if isinstance(status, dict))
        assert (heard["box"], heard["last"], heard["remote"]) == (scripted_game.BOX_ID, "", False)
        pico.send(ms_after_a_byte=scripted_game.LONGEST_ROUND_MS)
        while b"KeyboardInterrupt" not in pico.console[-300:]:  # The scripted game ends by itself.
            next(news)
    assert db.read_bytes() == archive
    assert pull(pico)["new"] == 0
    pico.unplug()
    (by_hand,) = (path for path in pico.image.everything() if path.startswith("board_test/log/L"))
    (folder / Path(by_hand).name).write_bytes(pico.image.read(by_hand))
    groups = json.loads(run("report", folder / Path(by_hand).name, "--json").stdout)["groups"]
    assert [group["source"] for group in groups] == ["scripted"]

    archive = db.read_bytes()
    result = board_test(with_running_clock(pico).port, exit_code=0)  # Luck fails it once in 5,000 runs.
    assert failures(result.stdout) == {}
    assert "Of 30,000 draws" in result.stdout
    assert db.read_bytes() == archive
    pico.unplug()
    assert own_files(pico) == before
    play_rounds(with_clock_stopped(pico), 1)
    assert pull(pico)["new"] == 1
    assert archived(db, "seq, rule, source") == [(seq, "lazy", "box") for seq in (1, 2, 3)]


def test_another_program_is_kept_and_ctrl_c_leaves_a_report_and_a_tidy_box(blank_pico, folder, monkeypatch):
    program = b"print('my weather station')\n"
    blank_pico.image.replace("main.py", program)

    def interrupt(_device):
        raise KeyboardInterrupt

    monkeypatch.setattr(checks, "restart", interrupt)
    result = board_test(with_running_clock(blank_pico).port, exit_code=1)
    later = ("Restart", "Start-up", "Bias", "Dependence", "Fresh draws", "Watchdog")
    assert failures(result.stdout) == dict.fromkeys(later, NOT_RUN)
    (copy,) = folder.iterdir()
    assert (copy.read_bytes(), copy.name in result.stderr) == (program, True)
    assert copy.name not in result.stdout
    assert not any(scripted_game.FOLDER in path for path in blank_pico.image.everything())


def test_ctrl_c_during_the_flash_ends_the_test(pico, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("montybox.cli.terminal.Terminal.track", interrupt)
    report = board_test(pico.port, exit_code=1).stdout
    assert failures(report) == dict.fromkeys(set(Check) - {"Tidy"}, NOT_RUN) | {"Flash": FAIL}


@pytest.mark.parametrize(
    ("flaw", "failed"),
    [
        (
            SLOW_HUNGRY_AND_PREDICTABLE + LOGS_THE_WRONG_PICK_AND_COUNTS_NOTHING,
            set(Check) - {"Flash", "Tidy"},
        ),
        (FORGETS_ITS_TALLY, {"Restart"}),
    ],
    ids=["bad in most ways", "forgetful"],
)
def test_a_bad_board_fails_just_the_checks_that_it_should(unplugged, monkeypatch, flaw, failed):
    monkeypatch.setattr(checks, "DRAWS", 1000)
    monkeypatch.setattr(checks, "HEAP_LIMIT_BYTES", 80_000)  # More ballast would not fit the emulator's heap.
    unplugged.setup["flaw"] = flaw
    result = board_test(with_running_clock(unplugged).port, exit_code=1)
    assert failures(result.stdout) == dict.fromkeys(failed, FAIL)


def test_a_game_that_never_runs_does_not_hide_the_draws(unplugged, monkeypatch):
    monkeypatch.setattr(checks, "DRAWS", 1000)
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    unplugged.setup["flaw"] = CRASHES
    report = board_test(unplugged.plug_in().port, exit_code=1).stdout
    failed = dict.fromkeys(("Flash", "Play", "Start-up", "Tidy"), FAIL)
    not_run = dict.fromkeys(("Pull", "Restart", "Response", "Heap", "Fresh draws"), NOT_RUN)
    assert failures(report) == failed | not_run
    assert "ZeroDivisionError" in report


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [(OPENS_THE_PICKED_DOOR, "After a pick of door 1, the doors"), (RESTARTS_AFTER_A_ROUND, "restarted by")],
    ids=["wrong door", "brown-out"],
)
def test_the_script_stops_at_a_round_that_goes_wrong(unplugged, flaw, cause):
    unplugged.setup["flaw"] = flaw
    with stopped(with_running_clock(unplugged).port) as link:
        scripted_game.make_folder(link)
        with pytest.raises(MontyboxError, match=cause):
            scripted_game.play(link, checks.BEFORE_RESET)
    assert unplugged.image.rounds() == []


def test_it_drives_only_the_box_s_own_servos_even_with_damaged_settings(unplugged):
    configure(unplugged, "servos=13,14,15", "doors=hinged", "buzzer=none")
    unplugged.image.replace("settings.json", b"junk")
    with stopped(with_running_clock(unplugged).port) as link:
        scripted_game.make_folder(link)
        assert scripted_game.play(link, [(1, "stick")]).tally == 1
    assert [gpio for gpio, pulse in enumerate(unplugged.circuit.last_pulse_us) if pulse] == [13, 14, 15]


def test_refusing_the_first_release_costs_its_plays_no_dates(blank_pico, pull, db):
    play_rounds(install_first_release(blank_pico).plug_in().wait_until_ready(), 1)
    assert "holds 1 play that" in board_test(blank_pico.port, exit_code=1).stderr
    pull(blank_pico)
    assert [bool(utc) for utc in archived(db, "utc")] == [True]


def test_plays_are_found_on_a_box_that_has_lost_its_memory(unplugged):
    count = fill_log(unplugged, rounds=600)
    assert f"holds {count} plays" in board_test(unplugged.plug_in().port, exit_code=1).stderr


def test_it_says_what_to_give(tmp_path):
    made = subprocess.run(
        ["make", "-o", ".venv/user", "test-board"], cwd=ROOT, capture_output=True, text=True
    )
    assert made.returncode
    assert "make test-board DEVICE=PORT" in made.stderr
    assert "There is no port" in board_test(str(tmp_path / "none"), exit_code=1).stderr


def test_the_report_names_no_port_or_folder(folder):
    report = Report("/home/anna/tty")
    with report.attempting(Check.FLASH):
        raise MontyboxError(f"/home/anna/tty failed, and so did {folder} and {Path.home()}.")
    with report.attempting(Check.PLAY):
        Path("/nowhere/anna/file").read_bytes()
    assert "PORT failed, and so did FOLDER and FOLDER." in " ".join(report.text().split())
    assert "anna" not in report.text().lower()


def test_each_kind_of_bad_draws_is_told_from_fair_ones():
    luck = random.Random(25)

    def doors(count, weights=(1, 1, 1)):
        return luck.choices("123", weights, k=count)

    def echoing(apart, echo):
        made = doors(30_000)
        for at in range(apart, len(made)):
            made[at] = echo[int(made[at - apart]) - 1] if luck.random() < 0.04 else made[at]
        return made

    def alarms(made):
        text = "".join(made)
        p_values = (draws.bias_p(text), draws.dependence_p(text))
        return (*(p <= draws.FALSE_ALARM for p in p_values), draws.repeats_itself(text))

    assert alarms(doors(30_000)) == (False, False, False)
    assert alarms(doors(30_000, (35.3, 32.35, 32.35))) == (True, False, False)
    assert alarms(echoing(1, "123")) == alarms(echoing(8, "132")) == (False, True, False)
    assert alarms(doors(29_900) * 2)[2]
    first = "".join(doors(200))
    assert draws.share_a_stretch(first, "".join(doors(7)) + first[100:])
    assert not draws.share_a_stretch(first, "".join(doors(30_000)))
