"""Which software made a result. A seed repeats one only with the same versions."""

from collections.abc import Mapping

from montybox_fw import release


def versions() -> dict[str, str]:
    import numpy

    return {"montybox": release.NUMBER, "numpy": numpy.__version__}


def made_with(used: Mapping[str, str]) -> str:
    return "Montybox {montybox}, NumPy {numpy}".format(**used)
