"""Presses and pauses sent over USB, and the time allowed for a choice, on real MicroPython."""

import time
from contextlib import closing

from montybox.device.feed import last_round
from montybox.device.pico import Pico
from montybox_fw.formats import feed
from tests.rig.boxes import configure
from tests.rig.player import STICK, finish_round, reach_offer


def status_after(pico, order=None):
    with closing(Pico(pico.port)) as link:
        if order:
            link.order(order)
            time.sleep(0.2)
        pico.run(100)
        while not (status := link.poll_status()):
            pico.run(20)
        return status


def test_a_press_over_usb_is_ignored_when_remote_is_off(unplugged):
    assert status_after(unplugged.plug_in().wait_until_ready(), b"2")["phase"] != "ready"
    unplugged.unplug()
    configure(unplugged, "remote=off")
    assert status_after(unplugged.plug_in().wait_until_ready(), b"2")["phase"] == "ready"


def test_a_pause_starts_no_round_ends_by_itself_and_never_holds_up_a_round(pico):
    assert status_after(pico, feed.PAUSE)["paused"]
    pico.press(1)
    assert status_after(pico)["phase"] == "ready"
    pico.run(feed.PAUSE_MS)
    reach_offer(pico, 1)
    assert not status_after(pico, feed.PAUSE)["paused"]
    pico.press(STICK)
    assert len(pico.image.rounds()) == 1


def test_the_feed_tells_of_a_round_only_once_it_is_over(pico):
    reach_offer(pico, 1)
    assert last_round(status_after(pico)) is None
    pico.press(STICK)
    car = finish_round(pico)
    assert last_round(status_after(pico)).car == car


def test_a_longer_wait_keeps_the_offer_open(unplugged):
    configure(unplugged, "wait=5min")
    reach_offer(pico := unplugged.plug_in().wait_until_ready(), 1)
    pico.run(290_000)
    assert not pico.image.rounds()
    pico.run(11_000)
    assert [played.choice for played in pico.image.rounds()] == ["left"]
