"""Which software made a result. A seed repeats one only with the same versions."""

from collections.abc import Mapping
from functools import cache


@cache
def installed(package: str) -> str:
    from importlib.metadata import version  # It takes as long to import as the rest of the command's start.

    return version(package)


def versions() -> dict[str, str]:
    return {package: installed(package) for package in ("montybox", "numpy")}


def made_with(used: Mapping[str, str]) -> str:
    return "Montybox {montybox}, NumPy {numpy}".format(**used)
