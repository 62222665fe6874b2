"""Choose a box, draw its coins, and count the draws that begin as observed and the matches after them."""

from dataclasses import dataclass

import numpy as np

from montybox.puzzles import bits, draws
from montybox.puzzles.batches import ListedBatch, PackedBatch
from montybox.puzzles.bertrand.boxes import Boxes


@dataclass(frozen=True)
class ThreePairs:
    """Three equally likely boxes of two coins, 64 draws to a machine word."""

    puzzle: Boxes
    chunk_rounds = bits.CHUNK_ROUNDS

    @staticmethod
    def can_play(puzzle: Boxes) -> bool:
        return (
            [len(box) for box in puzzle.boxes] == [2, 2, 2] and puzzle.is_even and len(puzzle.observed) == 1
        )

    def play(self, random: np.random.Generator) -> PackedBatch:
        lanes, (low, high) = bits.draw_door(random)
        chosen = (low & ~high, high & ~low, low & high)
        # Where the chosen box's left coin, and its right coin, is of the observed kind.
        left, right = np.zeros_like(lanes), np.zeros_like(lanes)
        for box, there in zip(self.puzzle.boxes, chosen, strict=True):
            for coin, side in zip(box, (left, right), strict=True):
                if coin == self.puzzle.observed:
                    side |= there
        swap = (left ^ right) & bits.fair_coins(random)
        first, second = left ^ swap, right ^ swap
        return PackedBatch(lanes, [first, first & second])


class AnyBoxes:
    chunk_rounds = draws.CHUNK_ROUNDS

    def __init__(self, puzzle: Boxes) -> None:
        self._priors = draws.Lottery(puzzle.priors)
        self._sizes = np.array([len(box) for box in puzzle.boxes])
        self._starts = self._sizes.cumsum() - self._sizes
        self._alike = np.array([coin == puzzle.observed for coin in "".join(puzzle.boxes)])

    def play(self, random: np.random.Generator) -> ListedBatch:
        box = self._priors.draw(random)
        size, start = self._sizes[box], self._starts[box]
        first, second = draws.draw_below(random, size), draws.draw_below(random, size - 1)
        second += second >= first
        seen = self._alike[start + first]
        return ListedBatch([seen, seen & self._alike[start + second]])


class SeveralSeen:
    """Draws coin after coin, without putting any back.

    In each box, the coins of the kind sought count first.
    """

    def __init__(self, puzzle: Boxes) -> None:
        self._priors = draws.Lotteries([puzzle.priors])
        self._sizes = np.array([len(box) for box in puzzle.boxes], np.float64)
        sought = puzzle.observed + puzzle.wanted
        self._left = np.array(
            [
                [box.count(coin) - sought[:drawn].count(coin) for box in puzzle.boxes]
                for drawn, coin in enumerate(sought)
            ],
            np.float64,
        )
        self.chunk_rounds = max(draws.BATCH_ROUNDS, draws.CHUNK_ROUNDS // len(sought))

    def play(self, random: np.random.Generator) -> ListedBatch:
        box = self._priors.draw(random)
        coins, seen = self._sizes.take(box), np.ones(draws.BATCH_ROUNDS, np.bool_)
        as_sought = seen
        for left in self._left:
            seen = as_sought
            as_sought = seen & (random.random(draws.BATCH_ROUNDS) * coins < left.take(box))
            coins = np.maximum(coins - 1, 0)
        return ListedBatch([seen, as_sought])
