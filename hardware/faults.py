"""A check yields its faults in words, or nothing if all is well. A design with any gets no files."""

from collections.abc import Iterable

import click


class DesignFault(click.ClickException):
    """Also raised for a fault that leaves nothing further to check."""

    def __init__(self, *faults: str) -> None:
        super().__init__("This design would not work: " + "; ".join(faults) + ".")


def refuse(faults: Iterable[str]) -> None:
    if found := dict.fromkeys(faults):
        raise DesignFault(*found)
