"""An admin's page: who may join, and links for those who lost their password."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from frontend import visitors
from frontend.views.lookups import posted_id
from variants import accounts
from variants.links import site_url
from variants.models import Designer

PAGE = 50


@login_required
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    admin, action = accounts.signed_in(request), request.POST.get("action")
    if not admin.is_superuser:
        raise Http404
    people = Designer.objects.exclude(username=visitors.ACCOUNT)
    unused, link, about = accounts.open_invitations().filter(makes_account=True), "", ""
    if action == "invite":
        link = accounts.invite(admin)
        about = f"This link makes one account, within {accounts.INVITATION_DAYS} days."
    elif action == "reset":
        designer = get_object_or_404(people, pk=posted_id(request, "designer"))
        link = accounts.reset_path(designer)
        about = f"With this link, {designer} sets a new password. It works once, within 3 days."
    elif action:
        if action == "withdraw":
            unused.delete()
        elif action in ("let-visitors", "stop-visitors"):
            visitors.let_play(action == "let-visitors")
        else:
            accounts.set_sign_up(action == "open")
        return redirect("people")
    designers = Paginator(people.order_by("username"), PAGE)
    context = {
        "link": link and site_url(request) + link,
        "about": about,
        "unused": unused.count(),
        "sign_up": accounts.sign_up_is_open(),
        "visitors_play": visitors.may_play(),
        "tables_a_day": visitors.TABLES_A_DAY,
        "designers": designers.get_page(request.GET.get("designers")),
    }
    return render(request, "people.html", context)
