"""The table of a form that is not saved yet, as the editor draws it."""

from dataclasses import asdict

from django.contrib.auth.decorators import login_required
from django.core.signing import Signer
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from cards.jobs import previews
from frontend.views.images import stored_image
from frontend.views.lookups import posted_id, starting_ruleset, version_or_404
from rules.engine.rng import seeded
from rules.problems import Refused
from rules.viewing import view_for
from variants.accounts import signed_in
from variants.forms import VersionForm

# One deal for every draft, so that the hand stays the same while the designer types.
SEED = 1


@login_required
@require_POST
def draft_table(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    """Deals the form's variant for `players`, and returns what the first seat sees."""
    base = version_or_404(request, variant_id, number)
    try:
        form = VersionForm(starting_ruleset(base), request.POST, named=False)
        if not form.lays_out:
            raise Http404
        if not form.is_valid():
            raise Refused(*form.all_problems())
    except Refused as error:
        return JsonResponse({"problems": [asdict(problem) for problem in error.problems]})
    ruleset, counts = form.ruleset, form.ruleset.player_counts()
    asked = posted_id(request, "players")
    players = asked if asked in counts else ruleset.usual_players()
    parts = view_for(ruleset.prepare(players).start(seeded(SEED), None), 0)["tabletop"]
    shown = (each for part in parts for each in (part, *part.get("cards", ())))
    keys = {each[side] for each in shown for side in ("face", "back") if each.get(side)}
    drawing = previews.queue_table(signed_in(request), ruleset.to_data(), keys)
    return JsonResponse(
        {
            "problems": [],
            "counts": counts,
            "players": players,
            "parts": parts,
            "remarks": ruleset.game.remarks(ruleset),
            "preview": reverse("preview", args=[drawing.pk]),
        }
    )


def _key(request: HttpRequest, fingerprint: str) -> str:
    return Signer(salt="draft-image").signature(f"{signed_in(request).pk}:{fingerprint}")


def image_url(request: HttpRequest, fingerprint: str) -> str:
    """Returns an address that works for this designer alone.

    It is signed, since a browser may load it after the next deal has replaced its preview.
    """
    return f"{reverse('draft-image', args=[fingerprint, 'webp'])}?key={_key(request, fingerprint)}"


@login_required
def draft_image(request: HttpRequest, fingerprint: str, extension: str) -> HttpResponse:
    if not constant_time_compare(request.GET.get("key", ""), _key(request, fingerprint)):
        raise Http404
    return stored_image([{"fingerprint": fingerprint}], fingerprint, extension)
