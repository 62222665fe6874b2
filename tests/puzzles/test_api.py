import doctest
import subprocess
import sys

import numpy

import montybox
from tests.rig.paths import DOCS


def test_every_public_name_is_there_and_documented():
    page = (DOCS / "python-api.md").read_text(encoding="utf-8")
    assert [name for name in montybox.__all__ if getattr(montybox, name).__name__ not in page] == []
    assert not hasattr(montybox, "simulation")


def test_the_examples_in_the_docs_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "python-api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_heavy_libraries_are_imported_only_when_needed():
    script = """
import sys, montybox.cli
heavy = lambda: print(sorted({"numpy", "scipy", "matplotlib"} & sys.modules.keys()), file=sys.stderr)
heavy()
montybox.cli.montybox(["simulate"], standalone_mode=False)
heavy()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stderr.splitlines() == ["[]", "['numpy']"]


def test_every_result_records_the_versions(run, tmp_path):
    (tmp_path / "a.csv").write_text(",Win,Lose\nStay,9,21\nSwitch,22,8\n")
    challenge = montybox.guess(target=1, min=1, max=2, attempts=1)
    versions = {"montybox": run("--version").stdout.split()[-1], "numpy": numpy.__version__}
    for result in (montybox.simulate(), montybox.bertrand(), challenge, montybox.report(tmp_path / "a.csv")):
        assert montybox.as_dict(result)["versions"] == result.versions == versions
    assert montybox.__version__ == versions["montybox"]
