"""Rich consoles on which users' text stays text: no markup, emoji codes or highlighting."""

from rich.console import Console


def console(*, stderr: bool = False) -> Console:
    """Results go to stdout; progress and warnings go to stderr."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
