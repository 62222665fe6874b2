"""`make firmware-lists`: rewrite the list of files that mpremote installs, and that of every release."""

import json
import zipfile
from pathlib import Path

from montybox.device import edits, firmware
from montybox.device.firmware import INIT, MAIN, PACKAGE
from montybox_fw import release

ROOT = Path(__file__).parents[2]


def package_json() -> str:
    # A packed firmware runs until its loader is replaced, so that comes after all the other modules.
    modules = sorted(firmware.sources(), key=lambda path: path == INIT)
    paths = [f"{PACKAGE}/{path}" for path in modules] + [MAIN]
    urls = ",\n".join(f"    {json.dumps([path, path])}" for path in paths)
    return f'{{\n  "version": "{release.NUMBER}",\n  "urls": [\n{urls}\n  ]\n}}\n'


def released_files() -> str:
    lines = set()
    for archive in (ROOT / "tests" / "fixtures").glob("firmware-*.zip"):
        with zipfile.ZipFile(archive) as released:
            for name in released.namelist():
                if name.startswith(f"{PACKAGE}/") and name.endswith(".py"):
                    lines.add(edits.fingerprint(name.removeprefix(f"{PACKAGE}/"), released.read(name)))
    return "".join(f"{line}\n" for line in sorted(lines))


LISTS = {
    ROOT / "firmware" / "package.json": package_json,
    ROOT / "host_tools" / "montybox" / "device" / edits.RELEASED_FILES: released_files,
}

if __name__ == "__main__":
    for path, text_of in LISTS.items():
        path.write_bytes(text_of().encode())
