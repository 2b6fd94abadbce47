from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tables.models import BlindTest, Table

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def invitation_link(request: HttpRequest, table: Table | BlindTest) -> str:
    """A link that works for the people who are sent it, whatever address the sender uses."""
    local = split_domain_port(request.get_host())[0] in _THIS_MACHINE
    if site := settings.PUBLIC_URL or (local and settings.LAN_URL):
        return f"{site}{table.get_absolute_url()}"
    return request.build_absolute_uri(table.get_absolute_url())


def only_local(link: str) -> bool:
    return split_domain_port(link.split("/")[2])[0] in _THIS_MACHINE
