"""A real Windows Python under Wine, with the built wheel installed. `make test-windows` sets it up."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.rig.paths import ROOT

HOME = ROOT / ".tools" / "windows"
PYTHON, VERSION = HOME / "python", "3.12"
SITE = PYTHON / "Lib" / "site-packages"
# Wine 8 lacks a function that pyserial looks up on import, and calls only when listing ports fails.
_SITECUSTOMIZE = """
import ctypes
find = ctypes.CDLL.__getitem__
stand_ins = {"CM_MapCrToWin32Err": "CM_Get_Version"}
ctypes.CDLL.__getitem__ = lambda dll, name: find(dll, stand_ins.get(name, name))
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def environment(**more):
    return {
        **{name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ},
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        "WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin"))),
        # Wine crashes in these, or would offer to download them.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;wbemprox=;ucrtbase=n,b;winedbg.exe=",
        **more,
    }


def python_command(*arguments):
    return ["wine", str(PYTHON / "python.exe"), *map(str, arguments)]


def set_up():
    if not shutil.which("wine"):
        sys.exit("This needs Wine. On Debian: apt-get install --no-install-recommends wine wine64")
    if not (PYTHON / "python.exe").exists():
        asyncio.run(_install_python())
    if not (HOME / "prefix").exists():
        for command in (["wineboot", "-i"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(command, env=environment(), check=True, timeout=600, stderr=subprocess.DEVNULL)
    uv = [sys.executable, "-m", "uv", "--quiet", "pip", "install", "--target", SITE, "--only-binary", ":all:"]
    uv += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
        subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
        subprocess.run([*uv, "--requirement", ROOT / "requirements.txt"], check=True)
        subprocess.run([*uv, "--no-deps", "--reinstall", *Path(folder).glob("*.whl")], check=True)
    (SITE / "sitecustomize.py").write_text(_SITECUSTOMIZE)


async def _install_python():
    import rattler

    platform = rattler.Platform("win-64")
    packages = await rattler.solve(["conda-forge"], [f"python {VERSION}.*"], platforms=[platform, "noarch"])
    await rattler.install(packages, PYTHON, platform=platform, show_progress=False)


if __name__ == "__main__":
    set_up()
