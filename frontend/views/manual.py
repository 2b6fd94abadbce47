"""The manual's pages on writing rules. Anybody may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import manual


def show(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.PAGES:
        raise Http404
    context = {"page": manual.page(name), "name": name, "pages": manual.PAGES}
    return render(request, "manual.html", context)
