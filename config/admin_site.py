"""Django's admin site, without the URLs that answer for any object, whoever asks."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver

# `view_on_site` redirects from any row's id to its page, and a table's URL is its secret.
_LEFT_OUT = ("view_on_site", "autocomplete")


class AdminSite(admin.AdminSite):
    site_header = site_title = "Playbench"
    index_title = "Admin"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [each for each in super().get_urls() if getattr(each, "name", "") not in _LEFT_OUT]
