from django.contrib import admin
from django.urls import include, path

from cards.views import icon
from config.api import api
from config.health import healthz

handler400 = "config.errors.bad_request"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"

urlpatterns = [
    path("healthz", healthz),
    path("icons/<slug:code>.svg", icon, name="icon"),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("", include("frontend.urls")),
]
