"""The page on which an owner shares a variant, and the page that its sharing link opens."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from frontend.faces import faces_of
from frontend.rulebooks import rulebook_context
from frontend.views.images import picture_in_rulebook, stored_image
from frontend.views.lookups import managed_or_404, posted_id
from frontend.views.variants import desk_context
from rules.problems import Refused
from variants import sharing
from variants.accounts import INVITATION_DAYS, invite, open_invitations, signed_in
from variants.links import site_url
from variants.models import Variant, Visibility


class SharingForm(forms.Form):
    name = forms.CharField(max_length=80)
    visibility = forms.ChoiceField(choices=Visibility.choices)


def _act(request: HttpRequest, variant: Variant, action: str) -> str:
    if action == "add":
        sharing.add_co_designer(variant, request.POST.get("username", "").strip())
        return "They can now change it, and see its playtests."
    if action == "remove":
        variant.co_designers.remove(posted_id(request, "designer"))
        return "They are no longer a co-designer."
    if action == "withdraw":
        variant.invitations.all().delete()
        return "The invitations are withdrawn."
    if action in ("archive", "unarchive"):
        sharing.change(variant, archived=action == "archive")
        return "It is archived." if variant.archived else "It is back on your bench."
    if not (form := SharingForm(request.POST)).is_valid():
        raise Refused("Give it a name of up to 80 characters, and choose who may see it.")
    had_link, old_key = variant.visibility != Visibility.PRIVATE, variant.link_key
    sharing.change(variant, new_link=action == "renew", **form.cleaned_data)
    ended = had_link and variant.link_key != old_key
    return "Saved. The old link no longer works." if ended else "Saved."


@login_required
@never_cache
def manage(request: HttpRequest, variant_id: int) -> HttpResponse:
    variant, invitation = managed_or_404(request, variant_id), ""
    if (action := request.POST.get("action")) == "invite":
        invitation = site_url(request) + invite(signed_in(request), variant)
    elif action:
        try:
            messages.success(request, _act(request, variant, action))
        except Refused as error:
            messages.error(request, str(error))
        return redirect("sharing", variant.pk)
    context = desk_context(request, variant.newest()) | {
        "variant": variant,
        "link": site_url(request) + reverse("linked-variant", args=[variant.pk, variant.link_key]),
        "invitation": invitation,
        "days": INVITATION_DAYS,
        "unused": open_invitations().filter(variant=variant).count(),
        "co_designers": variant.co_designers.order_by("username"),
    }
    return render(request, "sharing.html", context)


def _linked(variant_id: int, key: str) -> Variant:
    shared = Variant.objects.exclude(visibility=Visibility.PRIVATE)
    variant = get_object_or_404(shared, pk=variant_id)
    if not constant_time_compare(variant.link_key, key):
        raise Http404
    return variant


def linked(request: HttpRequest, variant_id: int, key: str) -> HttpResponse:
    """Opens a sharing link. Someone with no account sees only the newest rules and cards."""
    variant = _linked(variant_id, key)
    if request.user.is_authenticated:
        variant.readers.add(signed_in(request))
        return redirect(variant)
    version = variant.newest()
    page = f"{request.path}v{version.number}/"
    context = {"version": version, "faces": faces_of(version, page)}
    with suppress(Refused):
        context |= rulebook_context(version.ruleset, page)
    return render(request, "linked.html", context)


def linked_picture(
    request: HttpRequest, variant_id: int, key: str, number: int, picture: str
) -> HttpResponse:
    version = get_object_or_404(_linked(variant_id, key).versions, number=number)
    return picture_in_rulebook(version, picture)


def linked_image(
    request: HttpRequest, variant_id: int, key: str, number: int, fingerprint: str, extension: str
) -> HttpResponse:
    version = get_object_or_404(_linked(variant_id, key).versions, number=number)
    return stored_image(version.rendering.faces, fingerprint, extension)
