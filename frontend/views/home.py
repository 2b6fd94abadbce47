from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from frontend import visitors
from frontend.first_steps import HIDING_COOKIE, first_steps
from frontend.shelves import shelves
from frontend.views.visits import COOKIE_SECONDS, open_tables
from simulations.models import Job
from tables.models import BlindTest, Table
from tables.models.tables import plain_code
from variants.accounts import sign_up_is_open, signed_in
from variants.models import Designer, Variant, Visibility

SHOWN = 10
TABLES_SHOWN = 30


def _landing(request: HttpRequest, wrong_code: str | None = None) -> HttpResponse:
    context = {
        "shelves": shelves(request.user.is_authenticated),
        "may_play": visitors.may_play(),
        "tables": open_tables(request)[:TABLES_SHOWN],
        "sign_up": sign_up_is_open(),
        "has_admin": Designer.objects.filter(is_superuser=True).exists(),
        "wrong_code": wrong_code,
    }
    return render(request, "landing.html", context, status=200 if wrong_code is None else 404)


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return _landing(request)
    designer = signed_in(request)
    variants = Variant.objects.select_related("owner").annotate(
        last=Max("versions__number"), saved=Max("versions__created")
    )
    own = variants.worked_on_by(designer).order_by("-saved")
    others = variants.visible_to(designer).exclude(pk__in=Variant.objects.worked_on_by(designer))
    shared = others.filter(archived=False).exclude(visibility=Visibility.PRIVATE)
    blind_tests = designer.blind_tests.select_related("a__variant", "b__variant")
    games = shelves(for_designer=True)
    context = {
        "shelves": games,
        "steps": first_steps(request),
        "starter": next((shelf for shelf in games if shelf.cover), None),
        "variants": [variant for variant in own if not variant.archived],
        "archived": [variant for variant in own if variant.archived],
        "shared": Paginator(shared.order_by("-saved"), SHOWN).get_page(request.GET.get("shared")),
        "tables": open_tables(request)[:TABLES_SHOWN],
        "blind_tests": blind_tests.order_by("-pk")[:SHOWN],
        "jobs": Job.objects.filter(owner=designer).for_a_list().order_by("-pk")[:SHOWN],
    }
    return render(request, "home.html", context)


@login_required
@require_POST
def hide_steps(request: HttpRequest) -> HttpResponse:
    response = redirect("home")
    who = str(request.user.pk)
    response.set_cookie(HIDING_COOKIE, who, COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def find_table(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("code", "").strip()
    if table := Table.objects.with_code(code).first():
        return redirect(table)
    if test := BlindTest.objects.filter(code=plain_code(code)).first():
        return redirect(test)
    return _landing(request, wrong_code=code[:16])
