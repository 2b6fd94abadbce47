from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.shelves import cover_of
from frontend.views.tables import qr_code, rules_of
from frontend.views.visits import seated
from rules.problems import Refused
from tables import seating, sequels
from tables.links import invitation_link, only_local
from tables.models import BlindTest, Status
from variants.accounts import signed_in
from variants.tokens import new_token


def _test(code: str) -> BlindTest:
    return get_object_or_404(BlindTest, code=code)


def _results(request: HttpRequest, test: BlindTest) -> HttpResponse:
    from frontend.playtest_figures import blind_ratings

    tables, link = test.tables.filter(trial=False), invitation_link(request, test)
    counted = {"tables": Count("pk"), "to_the_end": Count("pk", filter=Q(status=Status.FINISHED))}
    sides = [
        {"version": each, **tables.filter(version=each).aggregate(**counted)}
        for each in (test.a, test.b)
    ]
    context = {"test": test, "sides": sides, "link": link, "link_is_local": only_local(link)}
    ratings = blind_ratings(test)
    clear = [each for each in ratings if each["verdict"] != "unclear"]
    return render(request, "blind_results.html", context | {"ratings": ratings, "clear": clear})


@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    test, name, error = _test(code), request.POST.get("name", ""), ""
    if request.method == "POST":
        try:
            table, token = sequels.join_blind_test(
                test, name, request.POST.get("key") or new_token()
            )
            return seated(request, table, token)
        except Refused as refused:
            error = str(refused)
    elif request.user == test.host:
        return _results(request, test)
    context = {
        "test": test,
        "game": test.a.variant.game_name,
        "cover": cover_of(test.a.variant.game),
        "summary": rules_of(test.a)["summary"],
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
    test.closed = "reopen" not in request.POST
    test.save(update_fields=["closed"])
    return redirect(test)
