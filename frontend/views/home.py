from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.faces import sample_faces
from frontend.views.visits import open_tables
from rules.registry import games
from simulations.models import Job
from tables.models import Table
from variants.accounts import signed_in
from variants.models import Variant, Version

SHOWN = 10
TABLES_SHOWN = 30


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "landing.html", {"tables": open_tables(request)[:TABLES_SHOWN]})
    designer = signed_in(request)
    presets = Version.objects.filter(variant__owner=None).select_related("variant", "rendering")
    newest = {(each.variant.game, each.variant.name): each for each in presets.order_by("number")}
    shelves = []
    for game in games().values():
        versions = [newest[key] for name in game.presets if (key := (game.slug, name)) in newest]
        if versions:
            seats = versions[0].ruleset.usual_players()
            art = sample_faces(versions[0])
            shelves.append({"game": game, "presets": versions, "seats": seats, "art": art})
    variants = Variant.objects.filter(owner=designer).annotate(last=Max("versions__number"))
    context = {
        "shelves": shelves,
        "variants": variants.order_by("-pk"),
        "tables": open_tables(request)[:TABLES_SHOWN],
        "blind_tests": designer.blind_tests.select_related("a__variant", "b__variant").order_by(
            "-pk"
        )[:SHOWN],
        "jobs": Job.objects.filter(owner=designer).listed().order_by("-pk")[:SHOWN],
    }
    return render(request, "home.html", context)


def find_table(request: HttpRequest) -> HttpResponse:
    if table := Table.objects.with_code(request.GET.get("code", "").strip()).first():
        return redirect(table)
    messages.error(request, "No table has that code. Check it with whoever invited you.")
    return render(request, "landing.html", status=404)
