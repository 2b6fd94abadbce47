"""The addresses at which a site can be reached."""

import ipaddress
import socket
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from rules.problems import Refused, quoted

EVERYWHERE = ("0.0.0.0", "::")
# Network interfaces to this machine's containers and virtual machines, which nobody else reaches.
_INNER_LINKS = (
    *("docker", "podman", "br-", "veth", "cni", "flannel", "cali", "lxc", "lxd", "incus"),
    *("virbr", "vboxnet", "vmnet", "vmenet"),
)
# The usual names of Wi-Fi and Ethernet, on Linux and macOS. A VPN can have any name.
_REAL_LINKS = ("wl", "en", "eth")
# Docker and Podman leave one of these in a container.
_CONTAINER_FILES = (Path("/.dockerenv"), Path("/run/.containerenv"))
_CONTAINER_NETWORKS = (ipaddress.ip_network("172.17.0.0/16"), ipaddress.ip_network("10.88.0.0/16"))


def public_origin(url: str) -> str:
    """The scheme, host and port of a public URL, as a browser sends them in Origin."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or parts.scheme not in ("http", "https") or parts.path.strip("/") or parts.query:
        raise Refused(
            f"The public URL {quoted(url)} must be like https://play.example.org, with no path."
        )
    usual = port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{bracketed(host)}" + ("" if usual else f":{port}")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def allowed_hosts(listening_on: str, public_url: str) -> list[str]:
    if not is_loopback(listening_on):
        # A LAN knows a machine by names and addresses that the machine itself cannot list.
        return ["*"]
    hosts = ["localhost", "127.0.0.1", "::1", listening_on, urlsplit(public_url).hostname]
    return [bracketed(host) for host in hosts if host]


def _of_a_container(link: str, ip: ipaddress.IPv4Address, links: Iterable[str]) -> bool:
    # A container that shares its host's network sees the host's interfaces to other containers.
    if not link.startswith(("eth", "tap")) or any(each.startswith(_INNER_LINKS) for each in links):
        return False
    return any(map(Path.exists, _CONTAINER_FILES)) or any(ip in n for n in _CONTAINER_NETWORKS)


def lan_address() -> str:
    """This machine's likeliest address on a local network, or "" if it knows none."""
    links = psutil.net_if_stats()
    found = [
        (not name.startswith(_REAL_LINKS), not ip.is_private, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in links and links[name].isup and not name.startswith(_INNER_LINKS)
        for each in addresses
        if each.family == socket.AF_INET
        if not (ip := ipaddress.IPv4Address(each.address)).is_loopback and not ip.is_link_local
        if not _of_a_container(name, ip, links)
    ]
    return min(found)[2] if found else ""
