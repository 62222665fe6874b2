"""Montybox: Monty Hall, Bertrand's box and a random number challenge, solved and simulated."""

from importlib import import_module
from typing import TYPE_CHECKING

from montybox.errors import InputError, MontyboxError

__all__ = [
    "BertrandResult",
    "GuessResult",
    "InputError",
    "MontyResult",
    "MontyboxError",
    "as_dict",
    "bertrand",
    "guess",
    "plot",
    "plot_tree",
    "show",
    "simulate",
]

if TYPE_CHECKING:
    from montybox.puzzles.bertrand.simulate import BertrandResult, bertrand
    from montybox.puzzles.guess import GuessResult, guess
    from montybox.puzzles.monty.simulate import MontyResult, simulate
    from montybox.views.puzzles.data import as_dict
    from montybox.views.puzzles.plots import plot
    from montybox.views.puzzles.text import show
    from montybox.views.puzzles.tree import plot_tree
else:
    # Each name is imported when it is first used, so that the command starts without NumPy.
    _HOMES = {
        "BertrandResult": "puzzles.bertrand.simulate",
        "bertrand": "puzzles.bertrand.simulate",
        "GuessResult": "puzzles.guess",
        "guess": "puzzles.guess",
        "MontyResult": "puzzles.monty.simulate",
        "simulate": "puzzles.monty.simulate",
        "as_dict": "views.puzzles.data",
        "plot": "views.puzzles.plots",
        "show": "views.puzzles.text",
        "plot_tree": "views.puzzles.tree",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'montybox' has no attribute '{name}'")
        return getattr(import_module(f"montybox.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
