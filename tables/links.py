"""The links that invite people to a table."""

from django.http import HttpRequest
from django.http.request import split_domain_port

from tables.models import BlindTest, Table
from variants.links import THIS_MACHINE, site_url


def invitation_link(request: HttpRequest, table: Table | BlindTest) -> str:
    return site_url(request) + table.get_absolute_url()


def only_local(link: str) -> bool:
    """Returns whether the link works only on this machine, as one to localhost does."""
    return split_domain_port(link.split("/")[2])[0] in THIS_MACHINE
