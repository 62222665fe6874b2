import os
from contextlib import closing

import pytest


@pytest.fixture
def chip(monkeypatch):
    """An emulated RP2040 with MicroPython alone. Its seconds last up to a minute each."""
    if not os.environ.get("PICO_UF2"):
        pytest.skip("opt-in: name a MicroPython UF2 for the Pico in PICO_UF2")
    from tests.rig.chip import Chip

    monkeypatch.setenv("MONTYBOX_TIMEOUT", "600")
    with closing(Chip(os.environ["PICO_UF2"])) as chip:
        chip.run(500)
        yield chip
