"""What every result can do: print itself, draw itself, become JSON, and show in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from montybox.computer.versions import versions
from montybox.errors import InputError, Notice

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block

# A table, as pandas and Polars take one: a list of cells for each column's name. An empty cell is None.
Columns: TypeAlias = dict[str, list[Any]]


@dataclass(frozen=True)
class Result(ABC):
    """What a puzzle or a report found.

    Each method imports what it needs when it is called, so that computing never waits for Rich or Matplotlib.
    """

    versions: dict[str, str] = field(default_factory=versions, kw_only=True, repr=False, compare=False)

    @abstractmethod
    def blocks(self, explain: bool) -> Iterable["Block"]:
        """Its paragraphs and tables. `explain` adds the working behind the exact answer."""

    def page_blocks(self, explain: bool) -> Iterable["Block"]:
        """A terminal shows its last lines, and a page its first. A puzzle's page shows the very first block
        above the picture, and keeps it in sight, so that should be the answer in a few words.
        """
        return self.blocks(explain)

    @abstractmethod
    def json_fields(self) -> dict[str, Any]: ...

    @abstractmethod
    def figure(self, axes: "Axes | None" = None) -> "Figure":
        """A new figure, or the one that the user's `axes` are in. `views.style.axes_for` gives either."""

    def columns(self) -> Columns:
        raise InputError("rows takes the result of simulate or sweep. For real rounds, use plays.")

    def _repr_html_(self) -> str:
        """Notebooks look for a method of this name."""
        from montybox.views.html import render_blocks, stylesheet

        blocks = self.page_blocks(explain=False)
        return f"<style>{stylesheet()}</style>{render_blocks(blocks)}"


class PuzzleResult(Result):
    """The result of a simulation. A subclass is a dataclass, and has these two among its fields."""

    seed: int
    stopped_early: bool

    def warnings(self) -> list[Notice]:
        return []


def show(result: Result, *, explain: bool = False) -> None:
    """Print a result as the command does. `explain` adds the working behind the exact answer."""
    from montybox.views.terminal import print_blocks

    print_blocks(list(result.blocks(explain)))


def as_dict(result: Result) -> dict[str, Any]:
    """What the command's --json prints. Exact fractions are text, such as "2/3"."""
    return {**result.json_fields(), "versions": dict(result.versions)}


def rows(result: Result) -> Columns:
    """A simulation's rounds, as --rows saves them, or a sweep's points, as --csv does."""
    return result.columns()


def plot(result: Result, ax: "Axes | None" = None) -> "Figure":
    """The figure that the command's --plot saves. With `ax`, its main chart is drawn on those axes."""
    return result.figure(ax)
