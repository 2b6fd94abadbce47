import socket
from types import SimpleNamespace

import psutil
import pytest

from config import addresses

WIFI = {"wlp2s0": "192.168.1.20"}


@pytest.mark.parametrize(
    ("links", "in_container", "wanted"),
    [
        (WIFI | {"wg0": "10.0.0.2", "podman0": "10.88.0.1"}, False, "192.168.1.20"),
        (WIFI | {"office-vpn": "10.0.0.2", "tailscale0": "100.64.0.7"}, False, "192.168.1.20"),
        ({"en0": "172.20.10.2", "utun3": "10.0.0.2"}, False, "172.20.10.2"),
        ({"eth0": "172.18.4.2"}, False, "172.18.4.2"),
        ({"wg0": "10.0.0.2", "docker0": "172.17.0.1"}, False, "10.0.0.2"),
        ({"docker0": "172.17.0.1"}, False, ""),
        ({"eth0": "172.17.0.2"}, False, ""),
        ({"eth0": "192.168.48.3"}, True, ""),
        ({"eth0": "192.168.1.20", "docker0": "172.17.0.1"}, True, "192.168.1.20"),
    ],
)
def test_invitations_carry_an_address_that_others_reach(
    monkeypatch, tmp_path, links, in_container, wanted
):
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in (links | {"lo": "127.0.0.1"}).items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    up = dict.fromkeys(found, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(addresses, "_CONTAINER_FILES", [tmp_path / ("." if in_container else "no")])
    assert addresses.lan_address() == wanted
