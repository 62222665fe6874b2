"""Which address goes into the QR code. The tables of routes are typed in each system's layout."""

import asyncio
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest

from montybox.computer import addresses
from montybox.web.classroom import pupil_server
from tests.web.test_pupil_server import in_a_class

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t010410AC\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0101A8C0\t0003\t0\t0\t100\t00000000\t0\t0\t0
eth0\t0001A8C0\t00000000\t0001\t0\t0\t100\t00FFFFFF\t0\t0\t0
"""
WINDOWS = """Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0       172.16.4.1      172.16.4.20     50\r
          0.0.0.0          0.0.0.0      192.168.1.1      192.168.1.9     25\r
          0.0.0.0          0.0.0.0   Auf Verbindung         10.8.0.2      1\r
          0.0.0.0        128.0.0.0         10.8.0.1         10.8.0.2      1\r
"""
MACOS = """Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            192.168.1.1        UGScIg                en0
default            172.16.4.1         UGScIg                en5
default                                 fe80::%utun0                    UGcIg               utun0
"""


def test_each_systems_table_gives_its_routers_the_best_first():
    best_first = [IPv4Address("192.168.1.1"), IPv4Address("172.16.4.1")]
    assert addresses.routers_on_linux(LINUX) == best_first
    assert addresses.routers_in_netstat(WINDOWS) == best_first
    assert addresses.routers_in_netstat(MACOS) == best_first


@pytest.mark.parametrize(
    ("adapters", "routers", "first"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.1.1"}, [], None),
        ({"Ethernet 2": "192.168.56.1", "Intel(R) Wi-Fi": "172.16.4.20"}, ["172.16.4.1"], "172.16.4.20"),
        ({"utun4": "10.8.0.2", "en0": "172.20.10.2"}, ["10.8.0.1", "172.20.10.1"], "172.20.10.2"),
        ({"TAP-Windows Adapter V9": "10.8.0.2", "Wi-Fi Direct": "192.168.137.1"}, [], "192.168.137.1"),
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, [], "10.0.0.7"),
        ({"Realtek": "10.9.9.9", "Hyper-V Virtual Ethernet": "10.0.0.7"}, ["10.0.0.1"], "10.0.0.7"),
    ],
)
def test_the_address_on_the_routers_network_comes_first(monkeypatch, adapters, routers, first):
    def adapter(name, ip):
        ips = [SimpleNamespace(ip=each, network_prefix=24) for each in (ip, ("::1", 0, 0))]
        return SimpleNamespace(nice_name=name, ips=ips)

    monkeypatch.setattr(
        addresses.ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters.items()]
    )
    monkeypatch.setattr(addresses, "default_routers", lambda: list(map(IPv4Address, routers)))
    found = addresses.own_addresses()
    assert (found[:1], len(found)) == (([first], 2) if first else ([], 0))


def test_the_link_follows_a_network_that_is_joined_after_the_class_has_opened(db, monkeypatch):
    present, servers = ["127.0.0.1"], []
    monkeypatch.setattr(pupil_server, "NEW_ADDRESSES_S", 0.01)
    monkeypatch.setattr(pupil_server, "addresses_of", lambda _: list(present))
    make = pupil_server.PupilServer
    monkeypatch.setattr(
        pupil_server, "PupilServer", lambda *given: servers.append(make(*given)) or servers[0]
    )

    async def visit(*_):
        following = asyncio.create_task(servers[0].follow_addresses())
        present[:] = ["10.0.0.7"]
        while "10.0.0.7" not in servers[0].links[0]:
            await asyncio.sleep(0.01)
        following.cancel()

    in_a_class(db, visit)
    assert servers[0].addresses == ["10.0.0.7"]
