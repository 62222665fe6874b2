"""Fair draws for 64 rounds in each machine word, a round to each bit position (a lane).

A door is two words, which hold the low and the high bit of its number, 1 to 3. The third door, given
two others, is then their exclusive or. Changing these draws changes what every seed gives.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from montybox.puzzles.batches import Bits

# Small enough to stay in the processor's cache, and large enough to hide the cost of a NumPy call.
WORDS = 2**14
CHUNK_ROUNDS = 2**26


class Door(NamedTuple):
    low: Bits
    high: Bits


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
    return Door(*(np.full(WORDS, 2**64 - 1 if number & bit else 0, np.uint64) for bit in (1, 2)))


def draw_door(random: np.random.Generator) -> tuple[Bits, Door]:
    """The lanes that hold a draw, 3 in 4, and a fair door in each of them."""
    door = Door(fair_coins(random), fair_coins(random))
    return door.low | door.high, door


def draw_two_doors(random: np.random.Generator) -> tuple[Bits, Door, Door]:
    """The lanes that hold a draw, 27 in 32, and two fair and independent doors in each of them.

    Four bits give each of the nine pairs once, and seven patterns with a door 0. A fifth bit doubles
    these, and nine of the fourteen are mended into one more of each pair.
    """
    has_first, (first_low, first_high) = draw_door(random)
    lanes, (second_low, second_high) = draw_door(random)
    spare = fair_coins(random)
    # No second door: the first takes its place and door 3 comes first, if the spare bit is set.
    missing = ~lanes
    second_low |= first_low & missing
    second_high |= first_high & missing
    first_low |= missing
    first_high |= missing
    lanes |= has_first & spare
    # No first door: the spare bit makes it 1 or 2.
    missing = np.invert(has_first, out=has_first)
    spare &= missing
    first_low |= spare
    spare ^= missing
    first_high |= spare
    return lanes, Door(first_low, first_high), Door(second_low, second_high)


def differ(one: Door, other: Door) -> Bits:
    low, high = third_door(one, other)
    low |= high
    return low


def third_door(one: Door, other: Door) -> Door:
    """The door that is neither of two, or 0 where they are the same."""
    return Door(one.low ^ other.low, one.high ^ other.high)


def other_door(door: Door, coin: Bits) -> Door:
    """The lower of the two other doors, or the higher where `coin` is set."""
    low, high = ~door.low, ~door.high
    low |= coin ^ door.high
    high |= coin
    return Door(low, high)
