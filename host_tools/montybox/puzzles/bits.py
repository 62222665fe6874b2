"""Fair draws for 64 rounds at a time, which is what makes the three-door game so fast to simulate.

An array of 64-bit words holds one yes-or-no fact about many rounds. Each bit position is a "lane", and
belongs to one round. So `a & b` works out "a and b" for every round at once.

A door's number takes two bits, and so two such arrays:

    door   high  low
      1      0    1
      2      1    0
      3      1    1
    none     0    0

The exclusive or (`^`) of two different doors is the third door, and of the same door twice is none. Two
random bits are no door one time in four. Such a lane is not drawn again: it just holds no round, and is not
counted.

Work is done in place (`&=`, `out=`) where it can be, because fresh memory costs more than the operation on
it. Changing these draws, or their order, changes what every seed gives.
"""

from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from montybox.puzzles.batches import Bits, Flags

# Small enough for the processor's last cache, and large enough that threads seldom wait for each other.
WORDS = 3 * 20_480
CHUNK_ROUNDS = 100_000_000
EVERY_LANE = 2**64 - 1
# Each digit settles half of a biased coin's lanes. After this many, most words have no lane left.
DIGITS_FOR_EVERY_WORD = 7

PackedDoors: TypeAlias = Bits
"""A door in each lane, as two rows of words: the LOW and the HIGH bit of its number."""
LOW, HIGH = 0, 1


def keep_memory_between_batches() -> None:
    """Linux's C library hands large freed blocks back to the system, and getting them again halves the speed.

    Its limit for "large" rises to the largest block that it has seen freed (M_MMAP_THRESHOLD in `man
    mallopt`). So one array that is larger than a batch is made and dropped. On other systems this does
    nothing.
    """
    np.empty(24 * 2**20, np.uint8)


def fair_coins(random: np.random.Generator, words: int = WORDS) -> Bits:
    return random.bit_generator.random_raw(words)


def biased_coins(random: np.random.Generator, chance: Fraction, lanes: Bits) -> Bits:
    """Set each of `lanes` with exactly this chance.

    A lane is set if a random number from 0 to 1 is below the chance. The two are compared one binary digit at
    a time. Half of the time the digits differ, which decides it: the number is lower if the chance has the 1.
    """
    heads, undecided = np.zeros_like(lanes), lanes.copy()
    times, out_of = chance.as_integer_ratio()  # Sums with fractions are slow.
    for _ in range(DIGITS_FOR_EVERY_WORD):
        if times == 0:
            return heads
        if times == out_of:
            return heads | undecided
        digit, times = divmod(2 * times, out_of)
        decided = fair_coins(random, lanes.size)
        decided &= undecided
        undecided ^= decided
        if digit:
            heads |= decided
    # Only the words that still have an undecided lane go on, with the chance's remaining digits.
    unsettled = np.flatnonzero(undecided != 0)
    if unsettled.size:
        heads[unsettled] |= biased_coins(random, Fraction(times, out_of), undecided[unsettled])
    return heads


def fixed_door(number: int) -> PackedDoors:
    """The same door in every lane. Its rows are one word long, and NumPy repeats them as needed."""
    high, low = divmod(number, 2)
    return np.array([[EVERY_LANE if low else 0], [EVERY_LANE if high else 0]], np.uint64)


def draw_door(random: np.random.Generator) -> tuple[Bits, PackedDoors]:
    """The lanes that hold a round, 3 in 4, and a fair door in each of them."""
    door = fair_coins(random, 2 * WORDS).reshape(2, WORDS)
    return door[LOW] | door[HIGH], door


def draw_two_doors(random: np.random.Generator) -> tuple[Bits, PackedDoors, PackedDoors]:
    """The lanes that hold a round, about 4 in 5, and two fair and independent doors in each of them.

    Random bits are the main cost, so few are wasted. Five bits make three doors, and so ten make three pairs.
    The first two thirds of the words take two doors from each set of five. The last third pairs up the doors
    that are left over, where both sets were usable.
    """
    lanes, doors = np.empty(WORDS, np.uint64), np.empty((2, 2, WORDS), np.uint64)
    third = WORDS // 3
    two_thirds = 2 * third
    five_bits = fair_coins(random, 5 * two_thirds).reshape(5, two_thirds)
    first, second = doors
    left_over = _make_three_doors(
        five_bits, lanes[:two_thirds], first[:, :two_thirds], second[:, :two_thirds]
    )
    first[:, two_thirds:] = left_over[:, :third]
    second[:, two_thirds:] = left_over[:, third:]
    np.bitwise_and(lanes[:third], lanes[third:two_thirds], out=lanes[two_thirds:])
    return lanes, first, second


def _make_three_doors(five_bits: Bits, lanes: Bits, first: PackedDoors, second: PackedDoors) -> PackedDoors:
    """Turn 27 of the 32 patterns of five bits into the 27 ways to choose three doors.

    It fills in `first` and `second`, sets `lanes` where the pattern is one of the 27, and returns the third.
    The bits are read as two numbers a and b, each from 0 to 3, and a spare bit:

        a      b      spare   first    second   third    patterns
        door   door   1 or 0  a        b        1 or 2   18
        0      door   1 or 0  1 or 2   b        3         6   "mended"
        door   0      1       3        a        3         3   "mended"
        the other five are thrown away
    """
    a, b, spare = five_bits[:2], five_bits[2:4], five_bits[4]
    has_a = a[LOW] | a[HIGH]
    has_b = np.bitwise_or(b[LOW], b[HIGH], out=lanes)
    no_b = ~has_b
    mended = has_a & has_b
    np.invert(mended, out=mended)

    # lanes = has_b or (has_a and spare)
    has_a &= spare
    lanes |= has_a

    # The second door is b, or with no b, it is a.
    np.bitwise_and(a, no_b, out=second)
    second |= b

    # The first door is a. Where that is mended, the spare bit sets its low bit, or else its high bit.
    # With no b the high bit is set as well, which makes door 3.
    a[HIGH] |= no_b
    np.bitwise_and(mended, spare, out=first[LOW])
    np.bitwise_xor(mended, first[LOW], out=first[HIGH])
    first |= a

    # The third door is 1 or 2 by the spare bit, or 3 where mended. It takes over b's memory.
    third = b
    np.bitwise_or(spare, mended, out=third[LOW])
    np.invert(spare, out=third[HIGH])
    third[HIGH] |= mended
    return third


def in_each_round(words: Bits, lanes: Bits) -> Flags:
    """A flag for each of the `lanes` that holds a round, in the order in which the rounds are counted."""
    every_word = np.ascontiguousarray(np.broadcast_to(words, lanes.shape))
    flags, is_round = (np.unpackbits(each.view(np.uint8)).view(np.bool_) for each in (every_word, lanes))
    return flags[is_round]


def door_numbers(door: PackedDoors, lanes: Bits) -> NDArray[np.uint8]:
    """The same, for a door."""
    return in_each_round(door[LOW], lanes) + 2 * in_each_round(door[HIGH], lanes).view(np.uint8)


def is_no_door(door: PackedDoors, out: Bits | None = None) -> Bits:
    """The lanes in which both bits are 0. So `is_no_door(a ^ b)` is where a and b are the same door."""
    either: Bits = np.bitwise_or(door[LOW], door[HIGH], out=out)
    return np.invert(either, out=either)


def other_door(door: PackedDoors, coin: Bits) -> PackedDoors:
    """The lower of the two other doors, or the higher where `coin` is set. It overwrites `coin`.

    door   coin 0   coin 1
      1       2        3
      2       1        3
      3       1        2
    """
    other = np.invert(door, out=np.empty((2, coin.size), np.uint64))
    other[HIGH] |= coin  # not door's high bit, or the coin
    coin ^= door[HIGH]
    other[LOW] |= coin  # not door's low bit, or the coin differs from door's high bit
    return other
