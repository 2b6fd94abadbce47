"""Shows a designer the messages about a version that they have just saved."""

from django.contrib import messages
from django.http import HttpRequest

from variants.versions import Saved


def announce(request: HttpRequest, saved: Saved) -> None:
    number = saved.version.number
    if saved.is_new:
        messages.success(request, f"Version {number} is saved.")
    else:
        messages.info(request, f"Version {number} is like this already, so no version was added.")
    for notice in saved.notices:
        messages.warning(request, notice)
