from django.contrib import admin
from django.urls import include, path

from cards.views import icon
from config.api import api
from config.health import healthz

admin.site.site_header = admin.site.site_title = "Playbench"
admin.site.index_title = "Admin"

urlpatterns = [
    path("healthz", healthz),
    path("icons/<slug:code>.svg", icon, name="icon"),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("", include("frontend.urls")),
]
