"""Our middleware: the content security policy, refusals of a NUL or a method, and rate limits."""

from typing import Any
from unicodedata import normalize

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from config.errors import refusal, wrong_method
from tables import rates

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_SIGN_IN = ("sign-in", "admin:login")


class ContentSecurityPolicy(MiddlewareMixin):
    """Stops pages from loading anything from another host, or running an injected script."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


class NoNul(MiddlewareMixin):
    """Refuses a URL that holds a NUL: PostgreSQL raises an error on one, even in a search."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "%00" not in request.get_full_path():
            return None
        return refusal(request, 400, "This request was refused", "An address cannot hold a NUL.")


class WrongMethod(MiddlewareMixin):
    """Django has a handler for a 404, but none for a 405."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return wrong_method(request, response) if response.status_code == 405 else response


def _address(request: HttpRequest) -> str:
    peer = request.META.get("REMOTE_ADDR", "")
    return rates.address_of(peer, request.headers.get("X-Forwarded-For", ""))


def _too_many(request: HttpRequest, rate: rates.Rate) -> HttpResponse:
    response = refusal(request, 429, "Not so fast", rate.message)
    response["Retry-After"] = str(rate.seconds)
    return response


def _failures(request: HttpRequest) -> list[tuple[rates.Rate, Any]]:
    """Returns the rate limits, with their keys, that this request counts against if it fails."""
    match, address = request.resolver_match, _address(request)
    if match and match.view_name in _SIGN_IN and request.method == "POST":
        # Normalised as the sign-in form does, or full-width letters would evade the limit.
        name = normalize("NFKC", request.POST.get("username", "").strip()[:200]).casefold()
        return [(rates.WRONG_PASSWORDS, (address, name)), (rates.WRONG_PASSWORDS_IN_ALL, address)]
    if match and ("code" in match.kwargs or match.view_name == "find-table"):
        return [(rates.WRONG_CODES, address)]
    return []


class RateLimits(MiddlewareMixin):
    """Limits wrong passwords, wrong table codes, and attempts to join one table."""

    def process_view(
        self, request: HttpRequest, view: Any, arguments: Any, names: dict[str, Any]
    ) -> HttpResponse | None:
        for rate, key in _failures(request):
            if rate.spent(key):
                return _too_many(request, rate)
        at_a_table = request.method == "POST" and "code" in names
        if at_a_table and not rates.JOINS.allows((_address(request), names["code"][:20].upper())):
            return _too_many(request, rates.JOINS)
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        match = request.resolver_match
        # A failed sign-in answers 200, since it shows its form again.
        if match and response.status_code == (200 if match.view_name in _SIGN_IN else 404):
            for rate, key in _failures(request):
                rate.allows(key)
        return response
