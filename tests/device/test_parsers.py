"""Fuzz what reads the settings, the memory and the live feed."""

import json
import random
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montybox.device.feed import FeedReader, read_status
from montybox.device.pico import Pico
from montybox.device.settings import read_memory
from montybox.errors import MontyboxError
from montybox.live.real_box import LiveRealBox
from montybox.live.recorder import Recorder
from montybox.live.register import Register
from montybox.web.game.real_box_page import RealBoxPage
from montybox_fw.formats import feed, record
from montybox_fw.formats.memory import Memory
from montybox_fw.formats.settings import Settings, defaults
from tests.rig.paths import FIXTURES
from tests.rig.player import play_round

V1 = FIXTURES / "v1"
STATUS = {
    "box": "B01",
    "log": "L01",
    "rule": "classic",
    "phase": "ready",
    "doors": ["closed"] * 3,
    "lamps": 1,
    "screen": ["Stick", 50] * 4,
    "score": [1, 1, 2, 1, 2],
    "voids": 0,
    "last": "",
    "sealed": [],
    "remote": True,
    "paused": False,
    "lesson": "",
    "envelope": "",
    "full": 0,
    "lights": {"choose": False, "bars": [14, 7, 7]},
}
LINE = feed.encode(dict(STATUS))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


def assert_safe(stored):
    """Whatever was read is something that `config` would have accepted."""
    rewritten = Settings(json.dumps({"version": 1, **stored}).encode())
    assert (rewritten.faults, rewritten.values) == ([], stored)


@given(
    st.binary()
    | st.dictionaries(st.sampled_from(["version", *defaults()]), values).map(json.dumps).map(str.encode)
)
def test_any_settings_file_gives_safe_values(text):
    assert_safe(Settings(text).values)


def test_mutated_settings_give_the_same_safe_values_on_real_micropython(pico):
    noise, good = random.Random(1), (V1 / "settings.json").read_bytes()
    texts = [
        b"",
        b"[]",
        b"null",
        b'{"version": "1"}',
        b"[" * 3000,
        b"\xff\xfe{\0}\0",
        good.replace(b"1460", b"1e999"),
    ]
    for _ in range(250):
        at = noise.randrange(len(good))
        junk = noise.choice([noise.randbytes(2), b"9", b'"', b"-", b".5", b"[", b",", b""])
        texts.append(good[:at] + junk + good[at + noise.choice([0, 1, 1, 30, 999]) :])
    with closing(Pico(pico.port)) as link:
        link.stop()
        link.run("from montybox_fw.formats.settings import Settings")
        for start in range(0, len(texts), 4):
            some = texts[start : start + 4]
            on_the_box = link.ask(f"[(read.values, bool(read.faults)) for read in map(Settings, {some!r})]")
            assert on_the_box == [(read.values, bool(read.faults)) for read in map(Settings, some)]
            for stored, _ in on_the_box:
                assert_safe(stored)


@pytest.mark.parametrize("resave", [bytes, lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")])
def test_the_settings_and_memory_of_version_1_still_open(unplugged, resave):
    unplugged.image.replace("settings.json", resave((V1 / "settings.json").read_bytes()))
    unplugged.image.replace("memory.txt", (V1 / "memory.txt").read_bytes())
    pico = unplugged.plug_in().wait_until_ready()
    assert (pico.screen()[0], pico.news(), pico.tally()) == ("Lazy host", "", ["4/11", "13/19"])
    assert unplugged.circuit.last_pulse_us[16] == 1460
    remembered = read_memory(unplugged.image)
    assert (remembered.pulled, remembered.unlogged) == (("L0000abcd", 20), ("5eed1234", 7))
    assert remembered.boots == [("L0000abcd", 1, 12, 1_790_000_000)]


def test_the_box_plays_beside_newer_files_and_leaves_them_alone(unplugged):
    newer = {"settings.json": b'{"version": 2}', "memory.txt": record.seal('{"version": 2}').encode()}
    for name, content in newer.items():
        unplugged.image.replace(name, content)
    play_round(unplugged.plug_in().wait_until_ready())
    assert {name: unplugged.image.read(name) for name in newer} == newer


@given(st.integers(0, 150), st.binary(max_size=5))
def test_a_damaged_memory_is_empty_or_whole(at, junk):
    good = (V1 / "memory.txt").read_bytes()
    assert Memory(good[:at] + junk + good[at + 1 :]).text() in (Memory().text(), Memory(good).text())


@given(st.binary(max_size=3000), st.integers(1, 400))
def test_the_feed_finds_its_line_after_any_junk_in_any_pieces(junk, piece):
    reader, stream = FeedReader(), junk + LINE
    found = [reader.take(stream[start : start + piece]) for start in range(0, len(stream), piece)]
    assert [status for status in found if status] == [STATUS]


@given(st.integers(1, len(LINE) - 2), st.binary(max_size=3))
def test_a_damaged_feed_line_is_dropped_and_never_misread(at, junk):
    assert FeedReader().take(LINE[:at] + junk + LINE[at + 1 :]) in (None, STATUS)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    return RealBoxPage(
        LiveRealBox(Register(Recorder(folder / "plays.sqlite")), folder, None, is_collecting=True)
    )


@given(changes=st.dictionaries(st.sampled_from(list(STATUS)), values, max_size=2))
def test_whatever_the_feed_accepts_the_page_can_show(page, changes):
    if status := read_status(feed.encode(STATUS | changes)):
        page.box._hear(status)
        page.refresh()
        sent = json.loads(json.dumps(page.parts.in_spoken_language(), allow_nan=False))
        assert (sent["box"]["phase"], sent["box"]["screen"]) == (status["phase"], status["screen"])


def test_a_newer_feed_is_refused():
    with pytest.raises(MontyboxError, match="newer Montybox"):
        read_status(record.seal('{"feed": 2}').encode())
