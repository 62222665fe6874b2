"""What the commands that stop a box's game have in common."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from montybox.cli.options import warn

if TYPE_CHECKING:
    from montybox.device.visit import Box
    from montybox.protocols import Track

NOT_RUNNING = (
    "The game did not start again. Unplug the box and plug it in; if that fails, run `montybox flash`."
)


@contextmanager
def visiting(device: str | None) -> Iterator["Box"]:
    from montybox.device.visit import visit

    with visit(device) as box:
        yield box
    if not box.running:
        warn(NOT_RUNNING)


def progress(description: str) -> "Track":
    from rich.progress import track

    from montybox.views.console import console

    def show(items: list[str]) -> Iterable[str]:
        return track(items, description, console=console(stderr=True), transient=True)

    return show if sys.stderr.isatty() else iter
