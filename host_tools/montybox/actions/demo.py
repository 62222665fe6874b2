"""Show the whole product with no board: scripted plays on the virtual box, their report, and a simulation."""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

from montybox.actions.user_interface import UserInterface
from montybox.archive.sources import SCRIPTED
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.simulate import simulate
from montybox.puzzles.results import plot
from montybox.readers.load import load
from montybox.reports.page import write_page
from montybox.reports.statistics.analysis import Report, analyse
from montybox.views.blocks import Picture, Section
from montybox.views.style import save_figure
from montybox.virtual.box import VirtualBox
from montybox.virtual.players import play_scripted

PLAYERS = 30
ROUNDS_EACH = 20
SIMULATED_ROUNDS = 100_000_000
STEP_MS = 40  # Coarser than a Pico's, which makes hours of play take seconds.


@dataclass(frozen=True)
class Demo:
    report: Report
    simulation: MontyResult
    plot_file: Path
    page_file: Path


def make_demo(folder: Path, ui: UserInterface) -> Demo:
    """Save a page and a plot in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    ui.tell(f"{PLAYERS} scripted players each play {ROUNDS_EACH} rounds on the virtual box...")
    report = _report_on_scripted_plays()
    simulation = simulate(SIMULATED_ROUNDS)
    plot_file, page_file = folder / "simulation.png", folder / "report.html"
    figure = plot(simulation)
    save_figure(figure, plot_file)
    about = f"This computer then drew and played {simulation.trials:,} rounds of the same game."
    section = Section("A large simulation", [about, Picture("Chart of the simulation", lambda: figure)])
    write_page(report, page_file, [section])
    return Demo(report, simulation, plot_file, page_file)


def _report_on_scripted_plays() -> Report:
    with tempfile.TemporaryDirectory() as folder:
        box = VirtualBox(Path(folder), SCRIPTED, STEP_MS)
        play_scripted(box, PLAYERS, ROUNDS_EACH, random.Random())
        db = Path(folder, "scripted plays")  # The report gives this name as its source.
        box.archive_plays(db)
        return analyse(load([db]))
