"""Puts a Pico's modules in the place of the unix port's."""

import os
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
    def register(self, stream, _events):
        self.ready = stream.ready

    def ipoll(self, _timeout):
        return (1,) if self.ready() else ()


def install(bench, setup):
    usb = bench.usb
    implementation = Module(sys.implementation, version=tuple(setup["version"]))
    sys.modules.update(
        machine=machine_module(bench),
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
