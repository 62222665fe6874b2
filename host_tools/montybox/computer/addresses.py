"""The addresses at which others can reach this computer, found without sending anything."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple

import ifaddr

EVERY_ADDRESS = "0.0.0.0"
LINUX_ROUTES = Path("/proc/net/route")
NETSTAT_WAIT_S = 3
# By the names that Linux, macOS and Windows give to their adapters.
_VPN = re.compile(
    r"^(u?tun|tap|ppp|ipsec|wg|zt)|vpn|wintun|wireguard|tailscale|anyconnect|pangp|fortinet", re.I
)
_VIRTUAL_MACHINES = re.compile(r"^(docker|br-|virbr|bridge)|vbox|virtualbox|vmnet|vmware|hyper-v", re.I)
# Linux has the router's address in hexadecimal, lowest byte first.
_LINUX_DEFAULT = re.compile(r"^\S+\t0{8}\t(?P<router>\w{8})\t\w+\t\d+\t\d+\t(?P<metric>\d+)\t0{8}", re.M)
# Windows ends its line with the metric. macOS gives none, and lists the best route first.
_NETSTAT_DEFAULT = re.compile(
    r"^ *(default|0\.0\.0\.0 +0\.0\.0\.0) +(?P<router>\d+\.\d+\.\d+\.\d+)( +[\d.]+ +(?P<metric>\d+))?", re.M
)


class _Adapter(NamedTuple):
    name: str
    interface: IPv4Interface


def addresses_of(listener: socket.socket) -> list[str]:
    address, _ = listener.getsockname()
    return own_addresses() if address == EVERY_ADDRESS else [address]


def own_addresses() -> list[str]:
    """The likeliest for a class comes first: that on the network of the default route's router."""
    adapters = [
        _Adapter(adapter.nice_name, IPv4Interface((each.ip, each.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # ifaddr gives an IPv6 address as a tuple.
    ]
    usable = [each for each in adapters if not (each.interface.is_loopback or each.interface.is_link_local)]
    if len(usable) > 1:
        routers = default_routers()
        usable.sort(key=lambda adapter: _unlikeliness(adapter, routers))
    return [str(each.interface.ip) for each in usable]


def default_routers() -> list[IPv4Address]:
    """From the system's table of routes, the best first. There are none if it cannot be read."""
    try:
        if sys.platform == "linux":
            return routers_on_linux(LINUX_ROUTES.read_text())
        netstat = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=NETSTAT_WAIT_S, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return []
    return routers_in_netstat(netstat.stdout.decode("ascii", "replace"))


def routers_on_linux(table: str) -> list[IPv4Address]:
    routes = sorted(_LINUX_DEFAULT.finditer(table), key=lambda route: int(route["metric"]))
    return [IPv4Address(bytes.fromhex(route["router"])[::-1]) for route in routes]


def routers_in_netstat(table: str) -> list[IPv4Address]:
    routes = sorted(_NETSTAT_DEFAULT.finditer(table), key=lambda route: int(route["metric"] or 0))
    return [IPv4Address(route["router"]) for route in routes]


def _unlikeliness(adapter: _Adapter, routers: list[IPv4Address]) -> tuple[int, ...]:
    """A VPN may have taken the default route, and pupils still cannot be on it."""
    network = adapter.interface.network
    place_of_router = next((place for place, router in enumerate(routers) if router in network), len(routers))
    return (
        bool(_VPN.search(adapter.name)),
        place_of_router,
        bool(_VIRTUAL_MACHINES.search(adapter.name)),
        not adapter.interface.ip.is_private,
    )
