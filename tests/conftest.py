import json
import os

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from montybox.cli import montybox
from tests.rig.boxes import flashed_pico
from tests.rig.paths import ROOT
from tests.rig.pico import EmulatedPico

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Each test has a cache folder of its own, in which Matplotlib would list the computer's fonts again.
os.environ.setdefault("MPLCONFIGDIR", str(ROOT / ".tools" / "matplotlib"))


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """The default archive, moved so that no test can reach the user's own."""
    path = tmp_path / "data" / "plays.sqlite"
    monkeypatch.setenv("MONTYBOX_DB", str(path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))  # where ports are locked
    return path


@pytest.fixture
def run():
    """Run `montybox` in this process. A traceback or an unexpected exit code fails the test."""

    def run(*arguments, exit_code=0, keys=None):
        result = CliRunner().invoke(montybox, [str(a) for a in arguments], keys, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return run


@pytest.fixture
def pull(run):
    return lambda pico, *more: json.loads(run("pull", "--device", pico.port, "--json", *more).stdout)


@pytest.fixture
def blank_pico(tmp_path):
    """An emulated Pico with MicroPython alone, not yet plugged in."""
    with EmulatedPico(tmp_path / "blank", serial_number="e66038b7135a7b31") as pico:
        yield pico


@pytest.fixture
def unplugged(tmp_path):
    """An emulated Pico with Montybox on it, whose image a test may change before it plugs it in."""
    with flashed_pico(tmp_path / "pico") as pico:
        yield pico


@pytest.fixture
def pico(unplugged):
    """An emulated Pico that is ready to play."""
    return unplugged.plug_in().wait_until_ready()
