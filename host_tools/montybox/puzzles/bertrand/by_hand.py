"""Draw the coins one at a time, from a box that you cannot see into."""

import random

from montybox.languages.messages import gettext, in_english
from montybox.puzzles.bertrand.boxes import CLASSIC_BOXES, CLASSIC_OBSERVED, read_boxes
from montybox.puzzles.bertrand.phrases import METALS, box_name, metal
from montybox.puzzles.scene import Piece, Scene

DRAW = "draw"


class CoinsByHand:
    def __init__(
        self,
        boxes: str = " ".join(CLASSIC_BOXES),
        observed: str = CLASSIC_OBSERVED,
        priors: str | None = None,
        **_: object,
    ) -> None:
        self.rules = read_boxes(boxes, observed, priors)
        self._box = ""
        self._shuffled = ""  # the box's coins, in the order in which they will come out
        self._drawn = ""
        self._counted = self._matches = 0

    def press(self, key: str) -> None:
        if key != DRAW:
            return
        if self._needs_new_box:
            (self._box,) = random.choices(self.rules.boxes, [float(prior) for prior in self.rules.priors])
            self._shuffled = "".join(random.sample(self._box, len(self._box)))
            self._drawn = ""
        coin = self._shuffled[len(self._drawn)]
        self._drawn += coin
        if self._answers_the_question:
            self._counted += 1
            if coin == self.rules.wanted:
                self._matches += 1

    def scene(self) -> Scene:
        # A metal's English name is also its CSS class.
        coins = [
            Piece(coin, look=f"coin {in_english(METALS.get(coin, ''))}", name=metal(coin))
            for coin in self._drawn
        ]
        move = gettext("Draw from a new box") if self._needs_new_box else gettext("Draw the next coin")
        tally = gettext(
            "After {seen}, the next coin was {coin} in {hits} of {total} draws.",
            seen=metal(self.rules.observed),
            coin=metal(self.rules.wanted),
            hits=self._matches,
            total=self._counted,
        )
        return Scene(
            title=gettext("Draw the coins by hand"),
            prompt=self._prompt(),
            pieces=coins or [Piece("?", look="coin", name=gettext("No coin yet"))],
            moves=[Piece(move, DRAW)],
            tally=tally,
        )

    def _prompt(self) -> str:
        if not self._drawn:
            return gettext("A box is chosen at random, and you cannot see which.")
        box = box_name(self._box)
        if self._answers_the_question:
            return gettext("The next coin is {last}. It was box {box}.", last=metal(self._drawn[-1]), box=box)
        if self._needs_new_box:
            return gettext(
                "This draw does not count: the question is about draws that begin with {seen}. It was box "
                "{box}.",
                seen=metal(self.rules.observed),
                box=box,
            )
        return gettext("So far: {drawn}. What will the next coin from this box be?", drawn=metal(self._drawn))

    @property
    def _answers_the_question(self) -> bool:
        """Whether the observed coins have been drawn, and then one more."""
        return self._drawn[:-1] == self.rules.observed

    @property
    def _needs_new_box(self) -> bool:
        is_empty = self._drawn == self._shuffled
        could_still_count = self.rules.observed.startswith(self._drawn)
        return is_empty or not could_still_count
