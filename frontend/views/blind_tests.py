from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.shelves import cover_of
from frontend.views.tables import qr_code, rules_of
from frontend.views.visits import codes_sat_at, seated
from rules.problems import Refused
from tables.actions import rematches, seating
from tables.links import invitation_link, only_local
from tables.models import BlindTest, Feedback
from tables.models.tables import plain_code
from tables.review import playtests
from variants.accounts import signed_in
from variants.models import Version
from variants.tokens import new_token

PAGE = 20


def _test(code: str) -> BlindTest:
    return get_object_or_404(BlindTest, code=plain_code(code))


def _side(request: HttpRequest, test: BlindTest, version: Version, letter: str) -> dict[str, Any]:
    """Collects one version's tables in a blind test, and their players' feedback."""
    tables = test.tables.filter(version=version).order_by("-pk")
    said = Feedback.objects.filter(player__table__in=tables).select_related("player__table")
    lists: dict[str, QuerySet[Any]] = {
        "tables": playtests.listed(tables),
        "feedback": said.order_by("-pk"),
    }
    counts = playtests.played_by_people(tables).aggregate(
        begun=Count("pk"), to_the_end=Count("pk", filter=playtests.to_the_end())
    )
    pages = {
        name: Paginator(rows, PAGE).get_page(request.GET.get(f"{name}-{letter}"))
        for name, rows in lists.items()
    }
    return {"version": version, "letter": letter, **counts, **pages}


def _results(request: HttpRequest, test: BlindTest) -> HttpResponse:
    from frontend.reports.playtest_figures import blind_ratings

    link, ratings = invitation_link(request, test), blind_ratings(test)
    clear = [each for each in ratings if each["verdict"] != "unclear"]
    context = {
        "test": test,
        "link": link,
        "link_is_local": only_local(link),
        "sides": [_side(request, test, test.a, "a"), _side(request, test, test.b, "b")],
        "ratings": [each for each in ratings if any(side["games"] for side in each["sides"])],
        "clear": sorted(clear, key=lambda each: -each["gap"]),
        "too_few": all(each["too_few"] for each in ratings),
    }
    return render(request, "blind_results.html", context)


@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    test, name, error = _test(code), request.POST.get("name", ""), ""
    if request.method != "POST" and request.user == test.host:
        return _results(request, test)
    if own := rematches.table_to_return_to(test, codes_sat_at(request)):
        return redirect(own)
    if request.method == "POST":
        try:
            table, token = rematches.join_blind_test(
                test, name, request.POST.get("key") or new_token()
            )
            return seated(request, table, token)
        except Refused as refused:
            error = str(refused)
    summary, other = (rules_of(version)["summary"] for version in (test.a, test.b))
    context = {
        "test": test,
        "game": test.title,
        "cover": cover_of(test.a.variant.game),
        "summary": summary if summary == other else "",
        "join_key": new_token(),
        "join_error": error,
        "typed_name": name,
        "max_name_length": seating.MAX_NAME_LENGTH,
    }
    return render(request, "blind_test.html", context)


def qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(invitation_link(request, _test(code)))


@login_required
@require_POST
def close(request: HttpRequest, code: str) -> HttpResponse:
    test = get_object_or_404(signed_in(request).blind_tests, code=code)
    if "reopen" in request.POST:
        test.closed = False
        test.save(update_fields=["closed"])
    else:
        rematches.close_blind_test(test)
    return redirect(test)
