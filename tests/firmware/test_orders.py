"""Orders sent over USB, and the time allowed for a choice, on real MicroPython."""

import time
from contextlib import closing

import pytest

from montybox.device.feed import last_round
from montybox.device.pico import Pico
from montybox_fw.formats import feed
from tests.rig.boxes import (
    NO_ROOM_FOR_A_SEGMENT,
    SMALL_ROOM,
    configure,
    fill_log,
    fill_to_the_brim,
    small_pico,
)
from tests.rig.player import STICK, finish_round, play_round, reach_offer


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


@pytest.mark.parametrize(("room", "segments"), [(SMALL_ROOM, 1), (NO_ROOM_FOR_A_SEGMENT, 0)])
def test_a_full_log_is_reused_once_a_computer_says_that_it_holds_every_round(tmp_path, room, segments):
    with small_pico(tmp_path, room) as pico:
        fill_log(pico, rounds=5)
        fill_to_the_brim(pico.plug_in())
        assert len(pico.image.sizes("log/old")) == segments
        pico.run_monkey(seed=1, rounds=2)  # A shorter line may still fit.
        last = pico.image.rounds()[-1].seq
        assert status_after(pico, feed.held_order(last - 1))["full"] == 100
        play_round(pico.wait_until_ready())
        assert [played.seq for played in pico.image.rounds()] == list(range(1, last + 1))
        status_after(pico, feed.held_order(last))
        play_round(pico)
        assert (pico.image.rounds()[0].seq > 1, pico.image.rounds()[-1].seq) == (True, last + 1)


def test_each_game_keeps_its_own_count_of_rounds_with_no_choice(unplugged):
    for host, rounds, voids in (("devil", 4, 4), ("angel", 0, 0), ("devil", 2, 6)):
        unplugged.unplug()
        configure(unplugged, f"host={host}")
        pico = unplugged.plug_in().wait_until_ready()
        for _ in range(rounds):
            pico.send(draws=[1])  # The car is behind door 2, so the devil makes no offer.
            pico.press(1)
            finish_round(pico)
        assert status_after(pico)["voids"] == voids
    pico.unplug()
    configure(pico, "tally=clear")
    assert status_after(pico.plug_in().wait_until_ready())["voids"] == 0
