"""Fair draws for 64 rounds in each machine word, a round to each bit position (a lane).

Work is done in place where it can be, because fresh memory costs more than the operation on it.
Changing these draws changes what every seed gives.
"""

from fractions import Fraction
from typing import TypeAlias

import numpy as np

from montybox.puzzles.batches import Bits

# Small enough for the processor's last cache, and large enough that threads seldom wait for each other.
WORDS = 3 * 20_480
CHUNK_ROUNDS = 100_000_000


def keep_memory_between_batches() -> None:
    """Linux's C library hands large freed blocks back to the system, and getting them again halves the speed.

    Its limit for "large" rises to the largest block that it has seen freed (M_MMAP_THRESHOLD in `man
    mallopt`).
    So one array that is larger than a batch is made and dropped. On other systems this does nothing.
    """
    np.empty(24 * 2**20, np.uint8)


Door: TypeAlias = Bits
"""Two rows: the low and the high bit of a door's number. Any two doors' exclusive or is the third."""


def fair_coins(random: np.random.Generator, words: int = WORDS) -> Bits:
    return random.bit_generator.random_raw(words)


def biased_coins(random: np.random.Generator, chance: Fraction, lanes: Bits) -> Bits:
    """Set each of `lanes` with exactly this chance.

    A lane draws a random number one binary digit at a time, until it differs from the chance.
    """
    heads, undecided = np.zeros_like(lanes), lanes.copy()
    for _ in range(7):
        if not chance:
            return heads
        if chance == 1:
            return heads | undecided
        digit, chance = divmod(2 * chance, 1)
        decided = fair_coins(random, lanes.size)
        decided &= undecided
        undecided ^= decided
        if digit:
            heads |= decided
    # By now most words are settled, and only the rest go on.
    unsettled = np.flatnonzero(undecided != 0)
    if unsettled.size:
        heads[unsettled] |= biased_coins(random, chance, undecided[unsettled])
    return heads


def fixed_door(number: int) -> Door:
    return np.array([[2**64 - 1 if number & bit else 0] for bit in (1, 2)], np.uint64)


def draw_door(random: np.random.Generator) -> tuple[Bits, Door]:
    """The lanes that hold a draw, 3 in 4, and a fair door in each of them."""
    door = fair_coins(random, 2 * WORDS).reshape(2, -1)
    return door[0] | door[1], door


def draw_two_doors(random: np.random.Generator) -> tuple[Bits, Door, Door]:
    """The lanes that hold a draw, about 4 in 5, and two fair and independent doors in each of them.

    Five bits make three doors. Two of them are a draw, and two such sets' third doors make another.
    """
    lanes, doors = np.empty(WORDS, np.uint64), np.empty((2, 2, WORDS), np.uint64)
    part = WORDS // 3
    in_sets, left_over = np.s_[..., : 2 * part], np.s_[..., 2 * part :]
    five_bits = fair_coins(random, 5 * 2 * part).reshape(5, -1)
    third = _make_three_doors(five_bits, lanes[in_sets], *doors[in_sets])
    doors[left_over] = third.reshape(2, 2, part).swapaxes(0, 1)
    np.bitwise_and(lanes[:part], lanes[part : 2 * part], out=lanes[left_over])
    return lanes, doors[0], doors[1]


def _make_three_doors(five_bits: Bits, lanes: Bits, first: Door, second: Door) -> Door:
    """Turn 27 of the 32 patterns of five bits into the 27 ways to choose three doors.

    It fills in `first` and `second`, sets `lanes` where the pattern is one of the 27, and returns the third.

    The bits are two numbers a and b, each from 0 to 3, and a spare bit. In 18 patterns a and b are both
    doors, and the spare bit makes the third door 1 or 2. Of the 14 patterns in which a or b is 0, nine are
    "mended": each is turned into one of the nine pairs of doors, with 3 as its third. Five are thrown away.
    """
    a, b, spare = five_bits[:2], five_bits[2:4], five_bits[4]
    has_a = a[0] | a[1]
    np.bitwise_or(b[0], b[1], out=lanes)
    no_b = ~lanes
    mended = has_a & lanes
    np.invert(mended, out=mended)
    has_a &= spare
    lanes |= has_a
    # With no b, and the spare bit set, a moves to second place and door 3 comes first.
    np.bitwise_and(a, no_b, out=second)
    second |= b
    a[1] |= no_b
    # With no a, the spare bit makes door 1 or 2.
    np.bitwise_and(mended, spare, out=first[0])
    np.bitwise_xor(mended, first[0], out=first[1])
    first |= a
    np.bitwise_or(spare, mended, out=b[0])
    np.invert(spare, out=b[1])
    b[1] |= mended
    return b


def is_zero(door: Door, out: Bits | None = None) -> Bits:
    """Where there is no door. Of an exclusive or, that is where the two doors are the same."""
    either: Bits = np.bitwise_or(door[0], door[1], out=out)
    return np.invert(either, out=either)


def other_door(door: Door, coin: Bits) -> Door:
    """The lower of the two other doors, or the higher where `coin` is set. Uses the coin up."""
    other = np.invert(door, out=np.empty((2, coin.size), np.uint64))
    other[1] |= coin
    coin ^= door[1]
    other[0] |= coin
    return other
