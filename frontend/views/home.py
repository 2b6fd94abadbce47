from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.faces import sample_faces
from frontend.views.visits import open_tables
from rules.registry import games
from simulations.models import Job
from tables.models import Table
from variants.accounts import sign_up_is_open, signed_in
from variants.models import Variant, Version, Visibility

SHOWN = 10
TABLES_SHOWN = 30


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        tables = open_tables(request)[:TABLES_SHOWN]
        return render(request, "landing.html", {"tables": tables, "sign_up": sign_up_is_open()})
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
    variants = Variant.objects.select_related("owner").annotate(
        last=Max("versions__number"), saved=Max("versions__created")
    )
    own = variants.worked_on_by(designer).order_by("-saved")
    others = variants.visible_to(designer).exclude(pk__in=Variant.objects.worked_on_by(designer))
    shared = others.filter(archived=False).exclude(visibility=Visibility.PRIVATE)
    context = {
        "shelves": shelves,
        "variants": [variant for variant in own if not variant.archived],
        "archived": [variant for variant in own if variant.archived],
        "shared": Paginator(shared.order_by("-saved"), SHOWN).get_page(request.GET.get("shared")),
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
