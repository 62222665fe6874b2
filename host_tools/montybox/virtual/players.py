"""Scripted players for the demo. They press buttons and watch the doors, and know nothing else."""

import random

from montybox.virtual.panel import Panel
from montybox_fw.engine import course
from montybox_fw.games import rules

FIRST_SWITCH_CHANCE = 0.15
LEARNING = 0.16
PAUSE_BETWEEN_PLAYERS_MS = 65_000
GLANCE_MS = 200


def play_scripted(box: Panel, players: int, rounds_each: int, whim: random.Random) -> None:
    """Each player starts out loyal to their first door, and leans toward whatever has been winning."""
    for _ in range(players):
        box.run(PAUSE_BETWEEN_PLAYERS_MS)
        switch_chance = FIRST_SWITCH_CHANCE
        for _ in range(rounds_each):
            switches = whim.random() < switch_chance
            won = _play_round(box, whim.choice(rules.DOORS), switches, whim.randrange(600, 4000))
            switch_chance += LEARNING * ((won == switches) - switch_chance)


def _play_round(box: Panel, pick: int, switches: bool, thinking_ms: int) -> bool:
    box.press(pick)
    _wait_for_open_doors(box, 1)
    box.run(thinking_ms)
    box.press(course.SWITCH_BUTTON if switches else course.STICK_BUTTON)
    _wait_for_open_doors(box, 2)
    won = rules.CAR in box.doors()
    while box.doors() != [rules.CLOSED] * 3:
        box.run(GLANCE_MS)
    box.run(GLANCE_MS)
    return won


def _wait_for_open_doors(box: Panel, count: int) -> None:
    while sum(door in (rules.GOAT, rules.CAR) for door in box.doors()) < count:
        box.run(GLANCE_MS)
