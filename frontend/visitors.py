"""Games against bots for people who are not signed in, and the limits on them.

Every table has a host, so theirs belong to an account that nobody can sign in to.
"""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils import timezone

from rules.problems import Refused
from tables.actions.host import End
from tables.models import OPEN, Table
from tables.rates import Rate, address_of
from variants.models import Designer

# Nobody can sign up under this name, since forms refuse brackets.
ACCOUNT = "(visitors)"
TABLES_AN_ADDRESS = Rate(60, 3600, "tables")
TABLES_A_DAY = 500
DAY = timedelta(days=1)
# How many stale tables each new one ends: enough to keep up, and too few to delay the visitor.
ENDED_AT_ONCE = 3


def account() -> Designer:
    fields = {"is_staff": False, "password": make_password(None)}
    return Designer.objects.get_or_create(username=ACCOUNT, defaults=fields)[0]


def may_play() -> bool:
    return not Designer.objects.filter(username=ACCOUNT, is_active=False).exists()


def let_play(allowed: bool) -> None:
    Designer.objects.filter(pk=account().pk).update(is_active=allowed)


def admit(request: HttpRequest, host: Designer) -> None:
    """Enforces the limits on visitors' tables. Call it before opening a table for any host."""
    if host.username != ACCOUNT:
        return
    if not host.is_active:
        raise Refused("On this site, only designers open tables.")
    yesterday = timezone.now() - DAY
    if host.tables.filter(created__gt=yesterday).count() >= TABLES_A_DAY:
        raise Refused(
            f"Visitors have opened {TABLES_A_DAY} tables in a day, which is the limit. "
            "Come back later, or sign in."
        )
    forwarded = request.headers.get("X-Forwarded-For", "")
    if not TABLES_AN_ADDRESS.allows(address_of(request.META.get("REMOTE_ADDR", ""), forwarded)):
        raise Refused(
            f"Your address has opened {TABLES_AN_ADDRESS.most} tables in an hour, which is the "
            "limit. Come back later, or sign in."
        )
    # Visitors' tables have no host to end them, so the stale ones are ended here.
    old = Table.objects.filter(host=host, status__in=OPEN, created__lt=yesterday)
    for table in old.exclude(last_move__gt=yesterday)[:ENDED_AT_ONCE]:
        End(action="end").apply(table)
