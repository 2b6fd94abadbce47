"""The manual's pages on writing rules. Anybody may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import manual


def show(request: HttpRequest, page: str) -> HttpResponse:
    if page not in manual.PAGES:
        raise Http404
    context = {"page": manual.page(page), "name": page, "pages": manual.PAGES}
    return render(request, "manual.html", context)
