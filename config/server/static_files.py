"""Serves static files from their packages, in front of Django, with no collectstatic step."""

from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI


def _add_security_headers(headers: Headers, path: str, url: str) -> None:
    """These files do not pass through Django's SecurityMiddleware."""
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = str(settings.SECURE_REFERRER_POLICY)
    headers["Cross-Origin-Opener-Policy"] = str(settings.SECURE_CROSS_ORIGIN_OPENER_POLICY)
    if settings.SECURE_HSTS_SECONDS:
        headers["Strict-Transport-Security"] = f"max-age={settings.SECURE_HSTS_SECONDS}"


def with_static_files(application: Any) -> ServeStaticASGI:
    """Wraps an ASGI application, which then gets every request that names no static file."""
    # Browsers revalidate every file, so that an upgrade shows at once.
    server = ServeStaticASGI(
        application,
        max_age=0,
        immutable_file_test=lambda path, url: False,
        add_headers_function=_add_security_headers,
    )
    for finder in finders.get_finders():
        for path, storage in finder.list(None):
            url = Path(settings.STATIC_URL, getattr(storage, "prefix", None) or "", path).as_posix()
            # Of two files with one name, Django takes the first.
            if url not in server.files:
                server.add_file_to_dictionary(url, storage.path(path), root=storage.location)
    return server
