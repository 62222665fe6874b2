"""Progress on stderr, for runs that last long enough to need it."""

from time import monotonic

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from montybox.views.console import console

QUIET_SECONDS = 0.7
SECONDS_BETWEEN_LINES = 5


class ProgressDisplay:
    """A bar in a terminal, and a plain line now and then anywhere else."""

    def __init__(self, done: str, beside_the_bar: str) -> None:
        """`done` begins each line, as "Played" does."""
        self._done = done
        self._console = console(stderr=True)
        columns = (
            BarColumn(30),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.description}", markup=False),
        )
        self._bar = Progress(*columns, console=self._console, transient=True, redirect_stdout=False)
        self._task = self._bar.add_task(beside_the_bar)
        self._quiet_until = monotonic() + QUIET_SECONDS

    def update(self, played: int, total: int) -> None:
        self._bar.update(self._task, completed=played, total=total)
        if monotonic() < self._quiet_until or played == total:
            return
        if self._console.is_interactive:
            self._bar.start()
        else:
            self._console.print(
                f"{self._done} {played:,} of {total:,} ({played / total:.0%}).", soft_wrap=True
            )
            self._quiet_until = monotonic() + SECONDS_BETWEEN_LINES

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
