"""Answers errors that no view handles: with a page for a person, and with JSON under /api/."""

import errno
import sqlite3
import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

DISK_FULL = "The site's disk is full, so this was not saved. Nothing that was saved before is lost."
FAULT = "The error is in the server's log. Nothing that was saved before is lost."
# Known by its code, so that a site on SQLite need not load psycopg.
_POSTGRES_DISK_FULL = "53100"


def _from_a_program(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refusal(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if _from_a_program(request):
        return JsonResponse({"detail": message}, status=status)
    return render(request, "refusal.html", {"title": title, "message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 10**6
        message = f"A request holds at most {most} MB apart from its files."
        return refusal(request, 413, "That is too large", message)
    if _from_a_program(request):
        return JsonResponse({"detail": f"The request was refused: {exception}"}, status=400)
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _from_a_program(request):
        return JsonResponse({"detail": "There is no such route."}, status=404)
    return defaults.page_not_found(request, exception)


def wrong_method(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """Rewrites a 405 for the API. Ninja makes it as plain text, past its exception handlers."""
    if not _from_a_program(request):
        return response
    allowed = ", ".join(sorted(response["Allow"].split(", ")))
    message = f"This route does not take {request.method}. It takes {allowed}."
    return JsonResponse({"detail": message}, status=405, headers={"Allow": allowed})


def _disk_is_full(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        or _disk_is_full(error.__cause__)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    status, message = (507, DISK_FULL) if _disk_is_full(sys.exception()) else (500, FAULT)
    if _from_a_program(request):
        return JsonResponse({"detail": message}, status=status)
    # Rendered without the request: showing who is signed in needs the database, which may be down.
    page = render_to_string("refusal.html", {"title": "Something went wrong", "message": message})
    return HttpResponse(page, status=status)
