"""Bertrand's box: the boxes, the exact answer, and simulators that know nothing of that answer."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from montybox.languages.messages import lazy_gettext
from montybox.puzzles.bertrand.phrases import METALS
from montybox.puzzles.puzzle import SEED, Argument, ArgumentKind, Choice, PictureOutput, Puzzle
from montybox.puzzles.results import plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from montybox.puzzles.bertrand.by_hand import CoinsByHand
    from montybox.puzzles.bertrand.simulate import BertrandResult
    from montybox.puzzles.box_game import OnBox
    from montybox.views.blocks import Block


class BertrandPuzzle(Puzzle):
    def solve(self, **arguments: Any) -> "BertrandResult":
        from montybox.puzzles.bertrand.simulate import bertrand

        return bertrand(**arguments)

    def by_hand(self) -> type["CoinsByHand"]:
        from montybox.puzzles.bertrand.by_hand import CoinsByHand

        return CoinsByHand

    def background(self) -> Iterable["Block"]:
        from montybox.puzzles.bertrand import background

        return background.blocks()

    def on_box(self) -> "OnBox":
        from montybox.puzzles.bertrand import on_box

        return on_box


def _draw_tree(result: "BertrandResult") -> "Figure":
    from montybox.puzzles.bertrand.tree import plot_tree

    return plot_tree(result)


COINS = tuple(Choice(letter, name) for letter, name in METALS.items())
BERTRAND = BertrandPuzzle(
    name="bertrand",
    command="bertrand",
    title=lazy_gettext("Bertrand's box"),
    about="Work out and simulate Bertrand's box.\n\n"
    "One coin is drawn from a random box. How likely is a second coin from that box to match it? "
    "A BOX is a word with a letter for each coin. The default is GG GS SS.",
    epilog="Example: montybox bertrand GG GS SS --tree tree.png",
    pitch=lazy_gettext(
        "Three boxes hold gold and silver coins. You draw a gold one. Is the next one gold too?"
    ),
    examples=(
        (lazy_gettext("A box with three coins"), "boxes=GG+GSS"),
        (lazy_gettext("The gold box is chosen more often"), "priors=2,1,1"),
        (lazy_gettext("Two gold coins seen"), "boxes=GGG+GGS+GSS+SSS&observed=GG"),
    ),
    arguments=(
        Argument(
            "boxes",
            lazy_gettext("Boxes"),
            lazy_gettext("A word for each box, with a letter for each coin."),
            metavar="[BOX ...]",
            example="GG GS SS",
            kind=ArgumentKind.WORDS,
            choices=COINS,
            picker="coins",
        ),
        Argument(
            "observed",
            lazy_gettext("Coins seen"),
            "",
            "The letter of each coin seen so far, in order. Default: G, for gold.",
            metavar="G",
            kind=ArgumentKind.CHOICE,
            choices=COINS,
        ),
        Argument(
            "priors",
            lazy_gettext("Boxes' chances"),
            lazy_gettext("Each box's chance of being chosen, such as 2,1,1."),
            metavar="P,P,P",
        ),
        Argument(
            "trials",
            lazy_gettext("Draws"),
            "",
            "Draws to simulate. Default: 100,000.",
            kind=ArgumentKind.COUNT,
            example="100000",
        ),
        SEED,
    ),
    outputs=(
        PictureOutput("plot", "Save the running share of matches as .png, .svg or .pdf.", plot),
        PictureOutput(
            "tree",
            "Save the probability tree as .png, .svg or .pdf.",
            _draw_tree,
        ),
    ),
)
