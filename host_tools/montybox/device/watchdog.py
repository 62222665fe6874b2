"""Keep a watchdog from restarting a board while its program is stopped.

An exhibit stops its own, in a way that no real chip has tried. Someone else's program may leave one running.
"""

from montybox_fw.drivers.watchdog import ADDRESSES, CONTROL, ENABLED, TIMEOUT_MS

FEED_MS = 500
# The board's own timer does the feeding, so it goes on through a long command or a wait for a person. It ends
# at a soft reset. Only a watchdog that is running already is taken hold of, since that would start one.
STOP_OR_FEED = f"""
import machine, sys
for _chip, _control in {[(chip, address + CONTROL) for chip, address in ADDRESSES.items()]}:
    if _chip in sys.implementation._machine and machine.mem32[_control] & {ENABLED}:
        machine.mem32[_control] &= ~{ENABLED}
        if machine.mem32[_control] & {ENABLED}:
            _watchdog = machine.WDT(timeout={TIMEOUT_MS})
            _feeder = machine.Timer(period={FEED_MS}, callback=lambda _: _watchdog.feed())
"""
