"""Find MicroPython's unix port, or install conda-forge's into .tools/."""

import asyncio
import shutil
from functools import cache
from pathlib import Path

from filelock import FileLock

TOOLS = Path(__file__).parents[2] / ".tools"
PACKAGE = "micropython 1.29.*"


@cache
def find_micropython():
    if on_path := shutil.which("micropython"):
        return on_path
    program = TOOLS / "micropython" / "bin" / "micropython"
    TOOLS.mkdir(exist_ok=True)
    with FileLock(TOOLS / "micropython.lock"):
        if not program.exists():
            asyncio.run(_install(program.parents[1]))
    return str(program)


async def _install(prefix):
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [PACKAGE], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    print(find_micropython())
