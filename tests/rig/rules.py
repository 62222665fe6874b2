"""The firmware's rules, called with plain values."""

from functools import cache

from montybox_fw.formats.record import Round
from montybox_fw.games import hosts


def host_opens(host, car, pick, coin):
    """The box's own hosts all throw a two-sided die."""
    return _die(host).opens(car, pick, coin)


def bertrand_won(pick, mixed, choice):
    played = Round("bertrand", 1, mixed)
    played.pick, played.choice = pick, choice
    return played.won()


@cache
def _die(host):
    return hosts.Die(hosts.named(host))
