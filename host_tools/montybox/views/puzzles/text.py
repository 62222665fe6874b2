"""Print any puzzle's result."""

from rich.console import Group

from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.guess import GuessResult
from montybox.puzzles.monty.simulate import MontyResult
from montybox.views.console import console
from montybox.views.puzzles import bertrand_text, guess_text, monty_text

WIDEST_LINE = 100


def show(result: MontyResult | BertrandResult | GuessResult, *, explain: bool = False) -> None:
    """Print a result as the command does. `explain` adds Monty Hall's table of cases."""
    if isinstance(result, MontyResult):
        blocks = monty_text.blocks(result, explain)
    elif isinstance(result, BertrandResult):
        blocks = bertrand_text.blocks(result)
    else:
        blocks = guess_text.blocks(result)
    spaced = [part for block in blocks for part in (block, "")]
    console().print(Group(*spaced[:-1]), width=WIDEST_LINE)
