import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from montybox.cli import montybox

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """The default archive, moved so that no test can reach the user's own."""
    path = tmp_path / "data" / "plays.sqlite"
    monkeypatch.setenv("MONTYBOX_DB", str(path))
    return path


@pytest.fixture
def run():
    """Run `montybox` in this process. A traceback or an unexpected exit code fails the test."""

    def run(*arguments, exit_code=0, keys=None):
        result = CliRunner().invoke(montybox, [str(a) for a in arguments], keys, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return run
