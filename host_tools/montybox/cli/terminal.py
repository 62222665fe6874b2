"""How an action talks to the user in a terminal. Only results go to stdout."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from montybox.actions.user_interface import UserInterface
from montybox.errors import Notice
from montybox.languages.messages import Text
from montybox.views.printable import printable


class Terminal(UserInterface):
    def tell(self, news: Text) -> None:
        click.echo(printable(str(news)), err=True)

    def announce(self, result: Text) -> None:
        click.echo(printable(str(result)))

    def warn(self, notice: Notice | str) -> None:
        click.echo(printable(f"Warning: {notice}"), err=True)

    def track(self, job: Text, steps: list[Any]) -> Iterable[Any]:
        if not sys.stderr.isatty():
            return steps
        from rich.progress import track

        from montybox.views.console import console

        return track(steps, str(job), console=console(stderr=True), transient=True)

    def choose(self, question: Text, answers: Sequence[str]) -> str | None:
        if not sys.stdin.isatty():
            return None
        return str(click.prompt(str(question), type=click.Choice(answers, case_sensitive=False), err=True))

    def confirm(self, question: Text) -> bool | None:
        if not sys.stdin.isatty():
            return None
        return click.confirm(str(question), default=None, err=True)


TERMINAL = Terminal()
warn = TERMINAL.warn
