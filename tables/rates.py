"""Rate limits for sign-ins, joins and socket messages. Each web process counts for itself.

We do not use the `limits` package: it starts a thread every 10 ms to expire its counts, which is
too costly for a check on every move.
"""

import ipaddress
import time
from collections import Counter
from collections.abc import Hashable

from django.conf import settings


class Rate:
    """Allows each key `most` actions in a fixed window of `seconds`."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self.most, self.seconds = most, seconds
        self.message = (
            f"Too many {what}: the limit is {most:,} in {seconds} seconds. Wait a moment."
        )
        self._counts: Counter[Hashable] = Counter()
        self._window_ends = 0.0

    def spent(self, key: Hashable) -> bool:
        """Returns whether the key has reached its limit, and counts nothing."""
        if (now := time.monotonic()) >= self._window_ends:
            self.reset()
            self._window_ends = now + self.seconds
        return self._counts[key] >= self.most

    def allows(self, key: Hashable) -> bool:
        """Counts one action and returns True, or returns False if the key is at its limit."""
        if self.spent(key):
            return False
        self._counts[key] += 1
        return True

    def reset(self) -> None:
        self._counts, self._window_ends = Counter(), 0.0


# The limits that count by address are high, because 40 playtesters in one room share an address.
WRONG_PASSWORDS = Rate(10, 60, "wrong passwords for this name")
WRONG_PASSWORDS_IN_ALL = Rate(200, 60, "wrong passwords")
WRONG_CODES = Rate(300, 60, "wrong table codes")
JOINS = Rate(200, 60, "attempts at this table")
TALK = Rate(30, 10, "messages")
COMMANDS = Rate(10_000, 10, "commands")


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address


def address_of(peer: str, forwarded_for: str) -> str:
    """Returns the client's address, as the rate limits count it.

    X-Forwarded-For is trusted only if the site has a public URL and the peer is on a private
    network, as a proxy is.
    """
    try:
        # Not `is_private`, which leaves out 100.64.0.0/10, where many hosts have their proxies.
        proxied = settings.PUBLIC_URL and not _parsed(peer).is_global
        address = _parsed((proxied and forwarded_for.split(",")[-1].strip()) or peer)
    except ValueError:
        return peer
    if isinstance(address, ipaddress.IPv6Address):
        # An IPv6 subscriber has a whole /64, and could use a new address for each request.
        return str(ipaddress.ip_network((address, 64), strict=False))
    return str(address)
