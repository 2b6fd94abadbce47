from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def site_url(request: HttpRequest) -> str:
    """Returns the site's URL as other people reach it, even if this request is to localhost."""
    local = split_domain_port(request.get_host())[0] in THIS_MACHINE
    shared = settings.PUBLIC_URL or (local and settings.LAN_URL)
    return str(shared or request.build_absolute_uri("/")).rstrip("/")
