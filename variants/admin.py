from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import Max, Model, QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse

from variants.accounts import signed_in
from variants.models import ApiToken, Designer, Strategy, Variant, Version

M = TypeVar("M", bound=Model)

admin.site.unregister(Group)


class OwnWorkAdmin(admin.ModelAdmin[M]):
    """A read-only admin that every designer may open. It lists the model's `visible_to`."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        everything: Any = super().get_queryset(request)
        visible: QuerySet[M] = everything.visible_to(signed_in(request))
        return visible

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Limits a URL's filters. With any column, one could guess a secret letter by letter."""
        return lookup.removesuffix("__exact") in self.list_filter

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj and str(obj.get_absolute_url())

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


def _to_job_form(versions: list[Version]) -> HttpResponseRedirect:
    ids = ",".join(str(version.pk) for version in versions)
    return HttpResponseRedirect(f"{reverse('admin:simulations_job_add')}?versions={ids}")


@admin.register(Variant)
class VariantAdmin(OwnWorkAdmin[Variant]):
    list_display = ["name", "game", "made_by", "newest_version", "created"]
    list_filter = ["game"]
    list_select_related = ["owner"]
    search_fields = ["name"]
    fields = ["name", "game", "made_by", "created"]
    actions = ["simulate"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Variant]:
        return super().get_queryset(request).annotate(last=Max("versions__number"))

    @admin.display(ordering="owner")
    def made_by(self, variant: Variant) -> str:
        return str(variant.owner or "(preset)")

    def newest_version(self, variant: Any) -> int:
        return int(variant.last)

    @admin.action(description="Simulate the selected variants")
    def simulate(self, request: HttpRequest, chosen: QuerySet[Variant]) -> HttpResponseRedirect:
        return _to_job_form([variant.newest() for variant in chosen])


@admin.register(Version)
class VersionAdmin(OwnWorkAdmin[Version]):
    list_display = ["__str__", "id", "note", "created"]
    list_filter = ["variant__game"]
    fields = ["variant", "number", "note", "author", "created"]
    actions = ["simulate"]

    @admin.action(description="Simulate the selected versions")
    def simulate(self, request: HttpRequest, chosen: QuerySet[Version]) -> HttpResponseRedirect:
        return _to_job_form(list(chosen))


@admin.register(Strategy)
class StrategyAdmin(OwnWorkAdmin[Strategy]):
    list_display = ["name", "variant", "author", "saved"]
    list_filter = ["variant__game"]
    list_select_related = ["variant", "author"]
    fields = ["bot", "variant", "text", "author", "saved"]


@admin.register(Designer)
class DesignerAdmin(UserAdmin[Designer]):
    list_display = ["username", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "is_active", "is_staff", "is_superuser"]})
    ]


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    """Deleting a token revokes it. The account page and `playbench token` make them."""

    list_display = ["__str__", "name", "created"]
    fields = readonly_fields = ("designer", "created")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
