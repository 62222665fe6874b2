"""Odd shells, odd names and closed pipes, with the real command."""

import os
import subprocess
import sys

import pytest

from montybox.cli import montybox
from tests.plays.samples import groups, play, store


def command(tmp_path, line, **variables):
    line = line.replace("montybox", f'"{sys.executable}" -m montybox')
    result = subprocess.run(
        line, shell=True, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
    )
    assert "Traceback" not in result.stderr
    assert "Exception ignored" not in result.stderr
    return result


def test_a_name_that_starts_with_a_tilde_is_a_name(tmp_path, db):
    store(db, play(3))
    command(tmp_path, f"montybox simulate --plot '~x.png'; montybox import '{db}' --db '~x.sqlite'")
    command(tmp_path, "montybox export '~/home.csv'", HOME=str(tmp_path))
    assert all((tmp_path / name).stat().st_size for name in ("~x.png", "~x.sqlite", "home.csv"))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
@pytest.mark.parametrize("arguments", ["--help", "simulate", "simulate --json"])
def test_a_full_disk_under_stdout_gets_one_message(tmp_path, arguments):
    result = command(tmp_path, f"montybox {arguments} >/dev/full")
    assert (result.returncode, result.stderr) == (1, "Error: No space left on device.\n")


def test_a_terminal_of_no_width_still_gets_the_result(tmp_path):
    assert "2/3 (66.7%)" in command(tmp_path, "montybox simulate", COLUMNS="0").stdout


@pytest.mark.parametrize("flag", ["", "--json"])
def test_a_plot_is_saved_though_nobody_reads_the_result(tmp_path, flag):
    command(tmp_path, f"montybox simulate {flag} --plot p.png | true")
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_click_is_told_to_leave_arguments_alone_on_windows(monkeypatch):
    options = {}
    monkeypatch.setattr("click.Group.main", lambda _self, **given: options.update(given))
    montybox(prog_name="montybox")
    assert options["windows_expand_args"] is False


def test_a_pattern_that_the_shell_left_alone_names_its_files(run, tmp_path):
    for name in "ab":
        store(tmp_path / f"{name}.sqlite", play(3), log=f"L0000000{name}")
    assert groups(run, tmp_path / "*.sqlite")[0]["rounds"] == 6


def test_the_help_gives_each_command_a_whole_sentence(run):
    listed = run("--help").stdout.partition("Commands:")[2]
    assert len(listed.splitlines()) > len(montybox.commands)
    assert "..." not in listed
