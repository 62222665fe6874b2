"""A museum's rounds, without the presses. It runs on the PC, and also on an emulated Pico."""

import random

from montybox_fw.formats.record import Round

ROUNDS_A_DAY = 300
OPENING_UTC = 1_790_000_000


def visitors(rule, seed=1, is_dated=True):
    """The box is switched on each morning, and its ticks run 50 parts in a million slower than its clock."""
    random.seed(seed)
    seq = day = 0
    while True:
        day += 1
        ms, clock_ms = 0, random.randrange(3_600_000)
        for _ in range(ROUNDS_A_DAY):
            played = _play(rule)
            longest_wait_s = random.choice([5] * 30 + [60] * 12 + [300] * 7 + [1500])
            ms += 6000 + 100 * played.tenths + random.randrange(1000 * longest_wait_s)
            seq += 1
            played.seq, played.boot, played.uptime = seq, day, ms // 1000
            if is_dated:
                played.utc = OPENING_UTC + 86_400 * day + (clock_ms + ms + ms // 20_000) // 1000
            yield played


def _play(rule):
    played = Round(rule, random.randint(1, 3))
    played.pick = random.randint(1, 3)
    if rule == "bertrand":
        played.mixed = random.choice([door for door in (1, 2, 3) if door != played.car])
        behind = {played.car: ["car"], played.mixed: ["car", "goat"]}
        played.first = random.choice(behind.get(played.pick, ["goat"]))
    else:
        played.opened = random.choice([door for door in (1, 2, 3) if door not in (played.car, played.pick)])
    played.choice = random.choice(["stick"] * 10 + ["switch"] * 9 + ["left"])
    played.tenths = 600 if played.choice == "left" else random.randint(10, 200)
    return played
