"""`make test-board` on the emulated chip, which is a sound Pico with no randomness."""

import subprocess
import sys

import pytest

from tests.rig.board_report import failures

pytestmark = [pytest.mark.chip, pytest.mark.timeout(7200)]


def test_only_the_draws_fail(chip, db, tmp_path):
    command = [sys.executable, "-m", "dev.board", chip.port]
    done = chip.serve(lambda: subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
    print(f"\n{done.stdout}")
    assert failures(done.stdout) == {"Bias": "FAIL", "Dependence": "FAIL", "Fresh draws": "FAIL"}
    assert "Of 30,000 draws" in done.stdout
    assert "A stretch of 40 draws after one reset came again" in done.stdout
    assert done.returncode == 1
    assert not db.exists()
