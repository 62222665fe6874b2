import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import montybox

ODD_RESULTS = {
    "one trial": lambda: montybox.simulate(1, seed=1),
    "all void": lambda: montybox.simulate(2, host="ignorant", doors=10**6, seed=1),
    "long caption": lambda: montybox.simulate(priors=range(1, 101), pick=100, host="ignorant", seed=1),
    "a few runs": lambda: montybox.simulate(100, repeat=30, seed=1),
    "many runs, some void": lambda: montybox.simulate(2, repeat=500, host="devil", seed=1),
    "long boxes": lambda: montybox.bertrand(["G" * 999 + "S", "ABCDEFGHIJKLMNOP"] * 9, seed=1),
    "huge range": lambda: montybox.guess(target=0, min=-1e12, max=1e12, attempts=600, runs=5, seed=1),
}


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def fits(figure):
    drawn, page = (
        figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer()),
        figure.bbox_inches.padded(0.02),
    )
    return page.contains(*drawn.min) and page.contains(*drawn.max)


def test_the_plot_draws_the_runs_own_curve_and_the_exact_lines():
    result = montybox.simulate(2000, host="ignorant", priors=[1, 1, 2], pick=3, seed=1)
    (axes,) = montybox.plot(result).axes
    stick, stick_exact, switch, switch_exact = axes.lines
    assert axes.get_xscale() == "log"
    assert stick.get_xydata()[-1].tolist() == [result.stick.played, result.stick.rate]
    assert switch.get_xydata()[-1].tolist() == [result.switch.played, result.switch.rate]
    assert (stick_exact.get_ydata()[0], switch_exact.get_ydata()[0]) == (2 / 3, 1 / 3)
    assert f"{result.void} rounds" in axes.get_title().replace("\n", " ")


@pytest.mark.parametrize("name", ODD_RESULTS)
def test_odd_results_stay_on_the_page_with_labelled_axes(name):
    figure = montybox.plot(ODD_RESULTS[name]())
    figure.draw_without_rendering()
    assert fits(figure)
    assert all(axes.get_xlabel() and axes.get_ylabel() for axes in figure.axes)


def test_rare_wins_get_a_closer_view():
    (axes,) = montybox.plot(montybox.simulate(doors=100, open=1, seed=1)).axes
    assert 0.02 < axes.get_ylim()[1] < 0.05


def test_the_histogram_holds_every_run():
    (axes,) = montybox.plot(montybox.simulate(1000, repeat=700, seed=1)).axes
    assert [bars.get_data().values.sum() for bars in axes.patches] == [700, 700]


def test_the_tree_marks_the_surviving_paths():
    labels = texts(montybox.plot_tree(montybox.bertrand("GG GSS")))
    assert [label for label in labels if label.endswith(("both gold", "ruled out"))] == [
        "1/2  both gold",
        "1/3  ruled out",
    ]
    assert any(label.endswith("3/4 (75.0%)") for label in labels)


def test_the_commands_save_their_pictures(run, tmp_path):
    png, svg, pdf = (tmp_path / f"picture.{kind}" for kind in ("PNG", "svg", "pdf"))
    run("bertrand", "--plot", png, "--tree", svg)
    run("guess", "--target", 1, "--min", 1, "--max", 9, "--attempts", 9, "--plot", pdf)
    assert png.read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    assert pdf.read_bytes().startswith(b"%PDF")


def test_a_picture_that_cannot_be_saved_does_not_cost_the_result(run, tmp_path):
    link = tmp_path / "link.png"
    link.symlink_to(tmp_path / "gone" / "picture.png")
    printed = run("simulate", "--plot", link, exit_code=1)
    assert "2/3" in printed.stdout
    assert "Cannot save" in printed.stderr


@pytest.mark.parametrize("name", ODD_RESULTS)
def test_given_axes_get_the_chart_and_the_rest_of_their_figure_is_left_alone(name):
    figure = Figure()
    mine, other = figure.subplots(1, 2)
    assert montybox.plot(ODD_RESULTS[name](), ax=mine) is figure
    assert all((mine.has_data(), mine.get_title(), mine.get_xlabel(), mine.get_legend()))
    assert (figure.axes, figure.legends, figure.texts, other.has_data()) == ([mine, other], [], [], False)


def test_several_axes_are_refused():
    with pytest.raises(montybox.InputError, match="one Matplotlib Axes"):
        montybox.plot(montybox.simulate(10), ax=Figure().subplots(2))


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_one_seed_gives_one_file_which_names_the_versions(tmp_path, kind):
    by_command, by_python = tmp_path / f"a.{kind}", tmp_path / f"b.{kind}"
    command = [sys.executable, "-m", "montybox", "simulate", "--seed", "1", "--plot", by_command]
    subprocess.run(command, check=True, capture_output=True)
    figure = montybox.plot(montybox.simulate(seed=1))
    figure.savefig(tmp_path / "first.jpg")
    figure.savefig(by_python)
    assert by_command.read_bytes() == by_python.read_bytes()
    assert f"Montybox {montybox.__version__}, NumPy {np.__version__}".encode() in by_python.read_bytes()
