"""Turns MicroPython's unix port into a Pico, then boots it. Run by tests/rig/pico.py."""


def _boot():
    import json
    import os
    import sys

    import vfs

    setup = json.loads(os.getenv("PICO_SETUP"))
    sys.path.append(setup["circuit_folder"])
    import fakes
    from bench import Bench
    from flash import Flash

    bench = Bench(setup)
    flash = Flash(bench, setup)
    vfs.umount("/")
    try:
        littlefs = vfs.VfsLfs2(flash, progsize=256)
    except OSError:  # As a Pico does, without a word.
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        littlefs = vfs.VfsLfs2(flash, progsize=256)
    vfs.mount(littlefs, "/")
    sys.path[:] = ["", ".frozen", "/lib"]
    fakes.install(bench, setup)
    exec(setup.get("flaw", ""), {"bench": bench})  # A test's own code, which makes this a bad board.

    bench.usb.attached = True
    try:
        for name in ("boot.py", "main.py") if setup["run_main"] else ("boot.py",):
            if name in os.listdir("/"):
                with open(name) as file:
                    code = compile(file.read(), name, "exec")
                exec(code, {"__name__": "__main__"})
    except BaseException as error:
        sys.print_exception(error)
    bench.usb.attached, bench.is_at_prompt = False, True
    bench.report("stopped")


_boot()
del _boot
