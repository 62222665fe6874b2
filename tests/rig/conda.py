"""Programs that the tests need, from the path or else from conda-forge."""

import asyncio
import shutil
from functools import cache

from filelock import FileLock

from tests.rig.paths import ROOT

TOOLS = ROOT / ".tools"


@cache
def find_program(name, version="*"):
    """The package has the program's name, and is installed into .tools/."""
    if on_path := shutil.which(name):
        return on_path
    program = TOOLS / name / "bin" / name
    TOOLS.mkdir(exist_ok=True)
    with FileLock(TOOLS / f"{name}.lock"):
        if not program.exists():
            asyncio.run(_install(f"{name} {version}", program.parents[1]))
    return str(program)


async def _install(package, prefix):
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, show_progress=False)
