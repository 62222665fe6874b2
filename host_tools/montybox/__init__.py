"""Montybox: Monty Hall, Bertrand's box and a random number challenge, solved and simulated."""

from importlib import import_module
from typing import TYPE_CHECKING

from montybox.errors import InputError, MontyboxError
from montybox.puzzles.results import as_dict, plot, rows, show
from montybox_fw import release

__version__ = release.NUMBER

__all__ = [
    "BertrandResult",
    "GuessResult",
    "Host",
    "InputError",
    "MontyResult",
    "MontyboxError",
    "Report",
    "SweepResult",
    "as_dict",
    "bertrand",
    "guess",
    "plays",
    "plot",
    "plot_tree",
    "report",
    "rows",
    "show",
    "simulate",
    "sweep",
]

if TYPE_CHECKING:
    from montybox.actions.report import plays, report
    from montybox.puzzles.bertrand.simulate import BertrandResult, bertrand
    from montybox.puzzles.bertrand.tree import plot_tree
    from montybox.puzzles.guess.simulate import GuessResult, guess
    from montybox.puzzles.monty.result import MontyResult
    from montybox.puzzles.monty.simulate import simulate
    from montybox.puzzles.monty.sweeps.result import SweepResult
    from montybox.puzzles.monty.sweeps.run import sweep
    from montybox.reports.statistics.analysis import Report
    from montybox_fw.games.hosts import Host
else:
    # Each name is imported when it is first used, so that the command starts without NumPy.
    _HOMES = {
        "montybox.actions.report": ["plays", "report"],
        "montybox.reports.statistics.analysis": ["Report"],
        "montybox.puzzles.bertrand.simulate": ["BertrandResult", "bertrand"],
        "montybox.puzzles.bertrand.tree": ["plot_tree"],
        "montybox.puzzles.guess.simulate": ["GuessResult", "guess"],
        "montybox.puzzles.monty.result": ["MontyResult"],
        "montybox.puzzles.monty.simulate": ["simulate"],
        "montybox.puzzles.monty.sweeps.result": ["SweepResult"],
        "montybox.puzzles.monty.sweeps.run": ["sweep"],
        "montybox_fw.games.hosts": ["Host"],
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'montybox' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
