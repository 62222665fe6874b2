"""Dead blocks, backups, second computers and wrong clocks, on the emulated Pico."""

import json
import subprocess
import sys
import time

import pytest

from montybox.archive.box.log import BoxLog
from montybox.device.settings import read_memory
from montybox_fw.formats import record
from tests.plays.samples import groups, reported
from tests.rig.boxes import (
    LOG_ID,
    RELEASES,
    archived,
    fill_log,
    fill_to_the_brim,
    flashed_pico,
    install_release,
    long_round,
    small_pico,
    wrong_clock,
)
from tests.rig.player import play_round, play_rounds

OLDEST = f"log/old/{LOG_ID}-0000001.csv"
A_BLOCK = 4096 // 55 + 2  # rounds, with one torn at each end
NOW = pytest.approx(time.time(), abs=3600)


@pytest.fixture(params=["this firmware", *RELEASES])
def any_box(request, unplugged):
    return unplugged if request.param == "this firmware" else install_release(unplugged, request.param)


@pytest.fixture
def other_db(tmp_path):
    return tmp_path / "colleague.sqlite"


@pytest.fixture
def small(tmp_path):
    with small_pico(tmp_path / "small") as pico:
        yield pico


def segments(pico):
    return [file.path for file in BoxLog(pico.image).files]


# littlefs reaches a file's blocks from its end, so a dead block may also hide those before it.
@pytest.mark.parametrize(("block", "hidden_blocks"), [(0, 1), (3, 1), (4, 5)])
def test_a_dead_block_costs_only_what_it_hides_and_the_box_logs_on(
    any_box, run, pull, db, block, hidden_blocks
):
    fill_log(any_box, rounds=1500)
    assert any_box.image.kill_block(OLDEST, block)
    result = run("pull", "--device", any_box.plug_in().port, "--json")
    pulled = json.loads(result.stdout)
    assert pulled["new"] + pulled["missing"] == 1500
    assert (hidden_blocks - 0.5) * A_BLOCK < pulled["missing"] <= hidden_blocks * A_BLOCK
    assert f"Missing: {pulled['missing']} numbered rounds" in result.stderr
    assert f"Missing: {pulled['missing']} numbered rounds" in run("report").stderr
    play_rounds(any_box.wait_until_ready(), 2)
    assert any_box.news() == ""
    assert [pull(any_box)[key] for key in ("new", "unlogged", "missing")] == [2, 0, pulled["missing"]]


def test_after_a_dead_block_every_message_leads_to_the_cure(unplugged, run, pull, other_db):
    fill_log(unplugged, rounds=1500)
    unplugged.image.kill_block(OLDEST, 4)
    play_round(unplugged.plug_in().wait_until_ready())
    assert unplugged.news() == "Log full: pull!"
    assert "montybox pull" in run("doctor", "--device", unplugged.port, exit_code=1).stdout
    assert "montybox pull" in run("flash", "--device", unplugged.port, exit_code=1).stderr
    first = pull(unplugged)
    assert first["unlogged"] == 1
    run("flash", "--device", unplugged.port)
    run("doctor", "--device", unplugged.port)
    assert pull(unplugged, "--db", other_db)["new"] == first["new"]


@pytest.mark.parametrize("by_copying_files", [False, True])
def test_after_a_restore_lines_of_the_same_length_are_new_and_get_their_own_label(
    any_box, pull, run, db, tmp_path, by_copying_files
):
    play_round(any_box.plug_in().wait_until_ready(), 1)
    image, files = any_box.image.path.read_bytes(), any_box.image.everything()
    played = [play_round(any_box, 2, "stick") for _ in range(4)]
    assert pull(any_box, "--label", "7A")["new"] == 5
    any_box.unplug()
    if by_copying_files:  # which leaves the notes that the pull made
        for path in filter(lambda path: not path.startswith("montybox"), files):
            any_box.image.replace(path, files[path])
    else:
        any_box.image.path.write_bytes(image)
    any_box.plug_in().wait_until_ready()
    played += [play_round(any_box, 3, "stick") for _ in range(4)]
    assert pull(any_box, "--label", "7B")["new"] == 4
    assert archived(db, "pick, label") == [(1, "7A")] + [(2, "7A")] * 4 + [(3, "7B")] * 4

    for path, content in any_box.image.everything().items():
        (tmp_path / "copy" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "copy" / path).write_bytes(content)
    for paths in ([tmp_path / "copy" / "log", db], [db, tmp_path / "copy" / "log"]):
        (group,) = groups(run, *paths)
        assert (group["rounds"], reported(group)[:2]) == (9, (sum(s.car == s.pick for s in played), 8))
    assert "Imported 0 new rounds" in run("import", tmp_path / "copy" / "log").stdout


def test_whole_segments_of_the_same_size_are_read_before_they_are_vouched_for(unplugged, pull):
    rounds = fill_log(unplugged, segments=3)
    pull(unplugged.plug_in())
    unplugged.unplug()
    for path in segments(unplugged):
        header, columns, *lines = unplugged.image.read(path).decode().splitlines()
        others = [record.seal(record.unseal(line).replace(",45,", ",46,")) for line in lines]
        unplugged.image.replace(path, "\n".join([header, columns, *others, ""]).encode())
    assert pull(unplugged.plug_in())["new"] == rounds


def test_a_pull_vouches_for_the_finished_segments_and_not_one_round_more(unplugged, pull):
    fill_log(unplugged, rounds=1500)
    pull(unplugged.plug_in())
    assert read_memory(unplugged.image).pulled == (LOG_ID, BoxLog(unplugged.image).files[-1].first - 1)


def test_a_full_box_whose_current_segment_was_deleted_logs_on_after_a_pull(small, pull):
    fill_log(small, segments=2)
    fill_to_the_brim(small.plug_in())
    pull(small)
    small.unplug()
    small.image.remove(segments(small)[-1])
    small.image.replace("photo", bytes(30_000))
    play_rounds(small.plug_in().wait_until_ready(), 2)
    assert [pull(small)[key] for key in ("new", "unlogged", "missing")] == [2, 0, 0]


def test_another_logs_space_is_reused_once_it_is_pulled_and_never_before(small, pull):
    fill_log(small, rounds=600)
    play_round(small.plug_in().wait_until_ready())
    pull(small)  # This mark is far above the other log's first number, and must not count for it.
    small.unplug()
    fill_log(small, segments=2, log="L00000bad")
    copied = {path.rpartition("/")[2] for path in segments(small) if "bad" in path}
    fill_to_the_brim(small.plug_in())
    assert copied <= {path.rpartition("/")[2] for path in segments(small)}
    pull(small)
    fill_to_the_brim(small)
    assert not any("bad" in path for path in segments(small))
    assert pull(small)["missing"] == 0


def test_rounds_that_only_a_colleague_pulled_are_missing_until_her_archive_is_imported(
    small, pull, run, other_db
):
    fill_log(small, rounds=5)
    pull(small.plug_in())
    first = fill_to_the_brim(small)
    pull(small, "--db", other_db)
    second = fill_to_the_brim(small)
    pulled = pull(small)
    assert 0 < pulled["missing"] == second - pulled["total"] < first
    assert "6 to " in run("report").stderr
    run("import", other_db)
    assert (pull(small)["missing"], run("report").stderr) == (0, "")


def test_a_deleted_segment_is_counted_even_if_it_was_the_last(pico, pull):
    play_rounds(pico, 3)
    pico.unplug()
    pico.image.remove("log")
    play_round(pico.plug_in().wait_until_ready())
    assert [pull(pico)[key] for key in ("new", "missing")] == [1, 3]


@pytest.mark.parametrize("utc", [1000, 1_460_000_000, 4_100_000_000])
def test_an_impossible_clock_dates_nothing_and_a_later_pull_does(pico, run, db, utc):
    play_round(pico)
    with wrong_clock(utc):
        assert "clock is wrong" in run("pull", "--device", pico.port).stderr
    play_round(pico.wait_until_ready())
    assert archived(db, "utc") == [0]
    run("pull", "--device", pico.port)
    assert archived(db, "utc") == [NOW, NOW]


def test_a_second_archive_gets_the_labels_and_dates_of_the_first(any_box, pull, run, db, other_db):
    play_round(any_box.plug_in().wait_until_ready())
    pull(any_box, "--label", "7A")
    play_round(any_box.wait_until_ready())
    said = run("pull", "--device", any_box.power_cycle().port, "--db", other_db, "--label", "8C").stdout
    assert '1 "7A", 1 "8C"' in said
    pull(any_box)
    assert archived(other_db, "label, utc") == archived(db, "label, utc") == [("7A", NOW), ("8C", NOW)]


def test_rounds_are_dated_after_mpremote_has_stopped_the_game_but_not_after_a_power_cut(
    pico, pull, db, tmp_path
):
    def copy_by_hand():
        command = [sys.executable, "-m", "mpremote", "connect", pico.port, "cp", "-r", ":log", tmp_path]
        subprocess.run(command, check=True, capture_output=True, timeout=60)

    play_round(pico)
    pico.power_cycle()
    copy_by_hand()
    pull(pico)
    play_round(pico.power_cycle())
    pico.state["shortest_sleep_ms"] = 1000
    pico.run(3_600_000)
    pico.state["shortest_sleep_ms"] = 1
    copy_by_hand()
    pull(pico)
    assert archived(db, "utc") == [0, pytest.approx(time.time() - 3605, abs=20)]


def test_several_boxes_are_pulled_at_once_and_one_that_fails_holds_up_no_other(pico, run, db, tmp_path):
    with flashed_pico(tmp_path / "other", serial_number="0123456789abcdef") as other:
        for box in (pico, other.plug_in().wait_until_ready()):
            play_round(box)
        devices = ["--device", pico.port, "--device", tmp_path / "absent", "--device", other.port]
        result = run("pull", *devices, "--json", exit_code=1)
        assert "pull each" in run("pull", *devices, "--label", "a", "--label", "b", exit_code=2).stderr
    assert (json.loads(result.stdout)["new"], "no port" in result.stderr, len(archived(db))) == (2, True, 2)


def test_an_archive_called_memory_is_a_file(unplugged, pull, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill_log(unplugged, rounds=3)
    pull(unplugged.plug_in(), "--db", ":memory:")
    assert archived(tmp_path / ":memory:", "tenths") == [long_round(1).tenths] * 3
