"""Rich consoles on which users' text stays text: no markup, emoji codes or highlighting."""

from rich.console import Console

NARROWEST, USUAL_WIDTH = 10, 80


def console(*, stderr: bool = False) -> Console:
    """Results go to stdout; progress and warnings go to stderr."""
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if made.width < NARROWEST:  # Some schedulers set COLUMNS=0, in which Rich would print nothing.
        made.width = USUAL_WIDTH
    return made
