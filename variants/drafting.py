"""Hands a request's rules to a child process, in its designer's turn."""

import hashlib
import pickle
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from rules.drafts.checking import attempt
from rules.drafts.children import Overrun, Work
from rules.drafts.lanes import CHECKS, Lane
from rules.problems import Problem, Refused
from rules.vetting import Busy, vetted_by


def in_child(request: HttpRequest, lane: Lane, page: str, work: Work, *arguments: Any) -> Any:
    """As `Lane.run`. The request keeps its own thread meanwhile, and nothing that others need."""
    designer = getattr(request, "auth", None) or request.user
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
    return lane.run(designer.pk, page, work, *arguments)


@lru_cache(256)
def _verdict(digest: bytes) -> list[list[Problem]]:
    """Returns a list that gets the problems of the call with this digest, once it is vetted."""
    return []


def _vet(request: HttpRequest, reading: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    verdict = _verdict(hashlib.sha256(pickle.dumps((reading, arguments))).digest())
    if not verdict:
        try:
            in_child(request, CHECKS, "", attempt, reading, arguments)
            verdict.append([])
        except (Busy, Overrun):
            # Another time, the same rules may pass.
            raise
        except Refused as refusal:
            verdict.append(refusal.problems)
    if verdict[0]:
        raise Refused(*verdict[0])


class Vetting:
    """Middleware: whatever view it may be, a child reads new rules before this process does."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with vetted_by(partial(_vet, request)):
            return self.get_response(request)
