"""The addresses at which a site can be reached."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil

from rules.problems import Refused, quoted

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL_LINKS = ("docker", "br-", "veth", "virbr", "bridge", "utun", "tun")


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


def lan_address() -> str:
    """This machine's likeliest address on a local network, or "" if it has none."""
    links = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL_LINKS), not ip.is_private, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in links and links[name].isup
        if not (ip := ipaddress.ip_address(each.address)).is_loopback and not ip.is_link_local
    ]
    return min(found)[2] if found else ""
