from django.contrib import admin
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.urls import include, path

from cards.views import icon
from config.api import api
from rules import ENGINE


def health(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return JsonResponse({"status": "no database", "engine": ENGINE}, status=503)
    return JsonResponse({"status": "ok", "engine": ENGINE})


admin.site.site_header = admin.site.site_title = "Playbench"
admin.site.index_title = "Admin"

urlpatterns = [
    path("healthz", health),
    path("icons/<slug:code>.svg", icon, name="icon"),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("", include("frontend.urls")),
]
