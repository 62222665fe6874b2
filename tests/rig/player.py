"""Plays on any box by its buttons, and notes what its servos showed."""

from typing import NamedTuple

STICK, SWITCH = 4, 5
CLOSED = ["closed"] * 3


class Seen(NamedTuple):
    car: int
    pick: int
    opened: int
    choice: str


def wait_for(box, condition, within_ms=10_000, step_ms=50):
    """The time that it took."""
    for waited in range(0, within_ms + 1, step_ms):
        if condition():
            return waited
        box.run(step_ms)
    raise AssertionError(f"not within {within_ms} ms: doors {box.doors()}, lamps {box.lamps()}")


def open_doors(box):
    return {door: shown for door, shown in enumerate(box.doors(), start=1) if shown in ("goat", "car")}


def reach_offer(box, pick):
    box.press(pick)
    wait_for(box, lambda: open_doors(box))
    box.run(200)
    (opened,) = open_doors(box)
    return opened


def finish_round(box):
    """Wait for every door to open and close again. Returns the car's door."""
    wait_for(box, lambda: len(open_doors(box)) == 3)
    car = box.doors().index("car") + 1
    wait_until_closed(box)
    return car


def wait_until_closed(box):
    wait_for(box, lambda: box.doors() == CLOSED)
    box.run(200)


def play_round(box, pick=1, choice="switch"):
    opened = reach_offer(box, pick)
    box.press(STICK if choice == "stick" else SWITCH)
    return Seen(finish_round(box), pick, opened, choice)


def play_rounds(box, count):
    return [play_round(box, 1 + index % 3, ("switch", "stick")[index % 2]) for index in range(count)]


def as_seen(rounds):
    return [Seen(played.car, played.pick, played.opened, played.choice) for played in rounds]
