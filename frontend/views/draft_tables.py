"""The table of a form that is not saved yet, as the editor draws it."""

from dataclasses import asdict
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from cards.jobs import previews
from frontend.faces import faces_of
from frontend.views.lookups import posted_id, version_or_404
from rules.drawing.art import illustrated_faces
from rules.engine.rng import seeded
from rules.problems import Refused
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys
from rules.viewing import view_for
from variants.accounts import signed_in
from variants.forms import VersionForm, lays_out
from variants.models import Designer, Version

# One deal for every draft, so that the hand stays the same while the designer types.
SEED = 1


@login_required
@require_POST
def draft_table(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    """Deals the form's variant for `players`, and returns what the first seat sees."""
    base = version_or_404(request, variant_id, number)
    try:
        form = VersionForm(base.ruleset, request.POST, named=False)
        if not lays_out(base.ruleset.game):
            raise Http404
        if not form.is_valid():
            raise Refused(*form.all_problems())
    except Refused as error:
        return JsonResponse({"problems": [asdict(problem) for problem in error.problems]})
    ruleset, counts = form.ruleset, form.ruleset.player_counts()
    asked = posted_id(request, "players")
    players = asked if asked in counts else ruleset.usual_players()
    parts = view_for(ruleset.prepare(players).start(seeded(SEED), None), 0)["tabletop"]
    return JsonResponse(
        {
            "problems": [],
            "counts": counts,
            "players": players,
            "parts": parts,
            "remarks": ruleset.game.remarks(ruleset),
            **_pictures(signed_in(request), base, ruleset, parts),
        }
    )


def _pictures(
    designer: Designer, base: Version, ruleset: Ruleset, parts: list[dict[str, Any]]
) -> dict[str, Any]:
    """Finds the parts' images among the saved version's, and has changed boards painted."""
    from cards.paint.painting import fingerprint

    shown = [each for part in parts for each in (part, *part.get("cards", ()))]
    wanted = {each.get(side) for each in shown for side in ("face", "back")}
    looks = {
        face.key: fingerprint(face) for face in illustrated_faces(ruleset) if face.key in wanted
    }
    drawn = {face["fingerprint"]: face["preview"] for face in faces_of(base)}
    faces = {key: drawn[name] for key, name in looks.items() if name in drawn}
    boards = {}
    for sheet in (sheet.name for sheet in ruleset.game.sheets if sheet.fit):
        for place, row in enumerate(row_keys(row.name for row in ruleset.sheets[sheet])):
            if (key := face_key(sheet, row)) in looks and key not in faces:
                drawing = previews.queue(designer, ruleset, sheet, place, looks[key])
                boards[key] = reverse("preview", args=[drawing.pk])
    return {"faces": faces, "boards": boards, "pending": base.rendering.pending}
