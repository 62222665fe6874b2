"""Lay a finished figure out again for a phone, on which its usual width would make every word too small."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator

from montybox.views.style import LABEL_SIZE, TEXT_SIZE, add_legend, add_subtitle

INCHES_ACROSS = 5.6
LETTERS_ACROSS = 46  # of a figure's plain text
CHART_INCHES, LINE_INCHES = 3.9, 0.27  # The height is that of its charts, and of the lines around them.
MOST_TICKS = 4


def make_narrow(figure: Figure) -> None:
    subtitles = [each for each in figure.artists if isinstance(each, Text)]
    figure.suptitle(_rewrapped(figure.get_suptitle(), 34), fontsize=LABEL_SIZE + 1, fontweight="bold")
    for subtitle in subtitles:
        subtitle.remove()
        add_subtitle(figure, _rewrapped(subtitle.get_text(), LETTERS_ACROSS + 4))
    lines = figure.get_suptitle().count("\n") + 1
    lines += _list_legend(figure) + sum(map(_list_legend, figure.subfigs))
    if not figure.subfigs:
        _stack(figure)
    inches = sum(map(_narrow_axes, figure.axes))
    figure.set_size_inches(INCHES_ACROSS, inches + lines * LINE_INCHES)


def _rewrapped(text: str, letters: int) -> str:
    return fill(" ".join(text.split()), letters, break_long_words=False)


def _list_legend(part: Figure | SubFigure) -> int:
    """Put its entries one under another. Returns how many lines they take."""
    if not part.legends:
        return 0
    part.legends[0].remove()
    add_legend(part.get_axes()[0], columns=1)
    entries = part.legends[0].get_texts()
    for entry in entries:
        entry.set_text(_rewrapped(entry.get_text(), LETTERS_ACROSS - 6))
    return sum(entry.get_text().count("\n") + 1 for entry in entries)


def _stack(figure: Figure) -> None:
    """Panels that stood side by side go one under another."""
    rows = figure.add_gridspec(len(figure.axes), 1)
    for row, axes in enumerate(figure.axes):
        axes.set_subplotspec(rows[row])
        axes.tick_params(labelleft=True)


def _narrow_axes(axes: Axes) -> float:
    """Returns how many inches high it needs to be."""
    if not axes.axison:  # It is a drawing, such as a tree, whose words are placed one by one.
        for text in axes.texts:
            is_a_sentence = len(text.get_text()) > LETTERS_ACROSS
            text.set_text(_rewrapped(text.get_text(), LETTERS_ACROSS if is_a_sentence else 10))
            text.set_fontsize(TEXT_SIZE - 1)
        return axes.figure.figure.get_figheight()
    axes.title.set_text(_rewrapped(axes.get_title(), LETTERS_ACROSS - 6))
    for label in (axes.xaxis.label, axes.yaxis.label):
        label.set(text=_rewrapped(label.get_text(), LETTERS_ACROSS - 10), fontsize=TEXT_SIZE)
    locator = axes.xaxis.get_major_locator()
    if isinstance(locator, LogLocator):
        axes.xaxis.set_major_locator(LogLocator(numticks=MOST_TICKS))
    elif isinstance(locator, MaxNLocator):
        locator.set_params(nbins=MOST_TICKS)
    elif isinstance(locator, FixedLocator):
        for name in axes.get_xticklabels():
            name.set(rotation=50, ha="right")
    return CHART_INCHES + LINE_INCHES * (axes.get_title().count("\n") + 1)
