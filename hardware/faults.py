"""A check yields its faults in words, or nothing if all is well. A design with any gets no files."""

from collections.abc import Iterable

import click


def refuse(faults: Iterable[str]) -> None:
    if found := dict.fromkeys(faults):
        raise click.ClickException("This design would not work: " + "; ".join(found) + ".")
