"""What the card editor asks while templates are edited, in either form. Nothing is saved."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from cards.jobs import previews
from frontend.designs import decks, words
from frontend.designs.decks import Deck
from frontend.designs.pairs import from_pairs, in_pairs
from frontend.designs.proofs import STAGE, Proofs
from frontend.views import workshop
from frontend.views.beginnings import beginning_or_404
from frontend.views.draft_tables import image_url
from frontend.views.lookups import starting_ruleset, version_or_404
from rules.drafts.lanes import TABLES, Superseded
from rules.drawing.templates.remarks import remarks
from rules.drawing.templates.text import TEMPLATES, read_templates
from rules.problems import Refused
from rules.rulesets import Ruleset
from variants.accounts import signed_in
from variants.drafting import in_child
from variants.forms import VersionForm
from variants.models import Version

# Returns the ruleset that a form starts from, and the one that it would save.
Reading = Callable[[HttpRequest, Version], tuple[Ruleset, Ruleset]]
# The remarks on more cards than this take a web process too long.
_FEW_CARDS = 150


def in_form(request: HttpRequest, version: Version) -> tuple[Ruleset, Ruleset]:
    form = VersionForm(starting_ruleset(version), request.POST, named=False)
    if not form.card_texts():
        raise Http404
    if not form.is_valid():
        raise Refused(*form.all_problems())
    return form.base, form.ruleset


def in_workshop(request: HttpRequest, version: Version) -> tuple[Ruleset, Ruleset]:
    base = beginning_or_404(version, signed_in(request)).ruleset
    return base, workshop.as_saved(request, base)[0]


def _kept(request: HttpRequest, token: str) -> Deck | None:
    return decks.kept((signed_in(request).pk, request.path, token))


def _read(request: HttpRequest, version: Version, reading: Reading) -> tuple[Deck, str]:
    base, ruleset = reading(request, version)
    token = ruleset.fingerprint
    deck = Deck(base.text(TEMPLATES), ruleset)
    decks.keep((signed_in(request).pk, request.path, token), deck)
    return deck, token


def _typed(request: HttpRequest, deck: Deck) -> str:
    """Returns what the form is to hold: the posted text, after any visual edit or new columns."""
    typed = TEMPLATES.checked(request.POST.get("templates", deck.before))
    if "design" in request.POST:
        typed = deck.written(from_pairs(request.POST.get("design", "")), deck.stored(typed))
    deck.require_quick(typed)
    if typed != deck.before and (earlier := _kept(request, request.POST.get("earlier", ""))):
        return deck.followed(earlier, typed)
    return typed


def _remarks(request: HttpRequest, deck: Deck, text: str) -> list[str]:
    ruleset = deck.with_templates(text)
    if len(deck.dresser.cards) <= _FEW_CARDS:
        return remarks(ruleset)
    try:
        return list(in_child(request, TABLES, "remarks", remarks, ruleset))
    except Superseded:
        return []


def _shown(request: HttpRequest, deck: Deck, text: str) -> dict[str, Any]:
    """Describes the templates and the chosen card, and has a worker paint what is wanted."""
    post, templates = request.POST, read_templates(text)
    if not deck.dresser.cards:
        raise Refused("There are no cards to design yet. Add a row to a sheet first.")
    back, wanted = post.get("side") == "backs", post.getlist("image")
    proofs = Proofs(deck, templates, back, post.get("template", ""), post.get("card", ""))
    order = previews.queue_faces(signed_in(request), proofs.faces(wanted), large=STAGE)
    fronts, backs = zip(*proofs.takes.values(), strict=True)
    in_gallery = any(image.startswith("look ") for image in wanted)
    return {
        "text": text,
        "data": in_pairs(templates),
        "guess": in_pairs(deck.guess) if in_gallery else None,
        "takes": {"fronts": fronts, "backs": backs},
        "view": proofs.view(in_gallery),
        "images": {image: image_url(request, name) for image, name in order.ready.items()},
        "more": order.more,
        "warnings": order.warnings,
        "preview": order.preview and reverse("preview", args=[order.preview.pk]),
    }


@login_required
@require_POST
def design(request: HttpRequest, variant_id: int, number: int, reading: Reading) -> JsonResponse:
    """Takes the whole form, or else the token `deck` that an earlier answer gave for it."""
    version = version_or_404(request, variant_id, number)
    answer: dict[str, Any] = {"problems": []}
    try:
        if "deck" not in request.POST:
            deck, token = _read(request, version, reading)
            answer["deck"] = deck.described() | {"token": token}
        elif found := _kept(request, request.POST.get("deck", "")):
            deck = found
        else:
            return JsonResponse(answer | {"forgotten": True})
        typed = answer["typed"] = _typed(request, deck)
        if "remarks" in request.POST:
            answer["remarks"] = _remarks(request, deck, deck.stored(typed))
        else:
            answer |= _shown(request, deck, deck.stored(typed))
    except Refused as error:
        answer["problems"] = [asdict(problem) for problem in error.problems]
    return JsonResponse(answer)


@login_required
def design_words(request: HttpRequest) -> JsonResponse:
    return JsonResponse(words.words())
