"""Bertrand's box: the boxes, the exact answer, and simulators that know nothing of that answer."""

from montybox.puzzles.puzzle import SEED, WORDS, Argument, Output, Puzzle
from montybox.words import told

BERTRAND = Puzzle(
    name="bertrand",
    command="bertrand",
    title=told("Bertrand's box"),
    about="Work out and simulate Bertrand's box.\n\n"
    "One coin is drawn from a random box. How likely is a second coin from that box to match it? "
    "A BOX is a word with a letter for each coin. The default is GG GS SS.",
    epilog="Example: montybox bertrand GG GS SS --tree tree.png",
    pitch=told("Three boxes hold gold and silver coins. You draw a gold one. Is the next one gold too?"),
    examples=(
        (told("A box with three coins"), "boxes=GG+GSS"),
        (told("The gold box is chosen more often"), "priors=2,1,1"),
        (told("Two gold coins seen"), "boxes=GGG+GGS+GSS+SSS&observed=GG"),
    ),
    arguments=(
        Argument(
            "boxes",
            told("Boxes"),
            told("A word for each box, with a letter for each coin."),
            "[BOX ...]",
            "GG GS SS",
            WORDS,
        ),
        Argument(
            "observed",
            told("Coins seen"),
            told("The letter of each coin seen so far, in order. Default: G, for gold."),
            "G",
            "G",
        ),
        Argument(
            "priors",
            told("Boxes' chances"),
            told("Each box's chance of being chosen, such as 2,1,1."),
            "P,P,P",
        ),
        Argument("trials", told("Draws"), told("Draws to simulate. Default: 100,000."), example="100000"),
        SEED,
    ),
    outputs=(
        Output("plot", "Save the running share of matches as .png, .svg or .pdf.", "plot.draw"),
        Output(
            "tree",
            "Save the probability tree as .png, .svg or .pdf.",
            "tree.plot_tree",
            title=told("The tree"),
        ),
    ),
)
