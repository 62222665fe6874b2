"""Puts a Pico's modules in the place of the unix port's."""

import gc
import os
import select
import sys

from circuit import machine_module, time_module


class Module:
    def __init__(self, base=None, **attributes):
        self.base = base
        for name, value in attributes.items():
            setattr(self, name, value)

    def __getattr__(self, name):
        return getattr(self.base, name)


class Poll:
    def register(self, stream, events):
        self.ready = getattr(stream, "ready", None)
        if not self.ready:  # `mpremote mount` waits for the wire itself.
            wire = select.poll()
            wire.register(sys.stdin, events)
            self.poll, self.ipoll = wire.poll, wire.ipoll

    def ipoll(self, _timeout):
        return (1,) if self.ready() else ()


def install(bench, setup):
    usb = bench.usb
    implementation = Module(
        sys.implementation, version=tuple(setup["version"]), _machine="Pico with " + setup["chip"]
    )
    watchdog = bench.watchdog
    gc.collect()
    rigs_own_bytes = gc.mem_alloc()
    sys.modules.update(
        # Objects here are twice the size that they have on a Pico.
        gc=Module(gc, mem_alloc=lambda: (gc.mem_alloc() - rigs_own_bytes) // 2),
        machine=Module(
            machine_module(bench),
            reset=bench.reset,
            mem32=watchdog,
            WDT=watchdog.start,
            Timer=watchdog.start_timer,
        ),
        os=Module(os, urandom=bench.urandom),
        time=time_module(bench),
        select=Module(poll=Poll, POLLIN=1, POLLOUT=4),
        micropython=Module(kbd_intr=lambda char: setattr(usb, "interrupts", char == 3)),
        sys=Module(
            sys,
            platform=setup["platform"],
            implementation=implementation,
            stdin=Module(buffer=usb, ready=usb.readable),
            stdout=Module(buffer=usb, ready=usb.writable),
        ),
    )
