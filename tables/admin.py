"""Tables in Django's admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.models import Table
from variants.admin import OwnWorkAdmin


@admin.register(Table)
class TableAdmin(OwnWorkAdmin[Table]):
    list_display = ("code", "version", "host", "status", "created")
    list_filter = ["status"]
    list_select_related = ["version__variant", "host"]
    fields = [*list_display, "revision", "problem", "started", "finished", "result", "metrics"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).defer("version__data")
