"""Recognises the import of a variant file, the only request that may exceed the usual size."""

from importlib import import_module

from django.conf import settings
from django.http import parse_cookie
from django.urls import reverse

from rules.versions.variant_files import MAX_FILE_BYTES
from variants.accounts import designer_with

# The file's limit, plus room for the form around it.
MAX_IMPORT_BYTES = MAX_FILE_BYTES + 100_000


def is_import(path: str) -> bool:
    return path.partition("?")[0] in (reverse("import-variant"), reverse("api-1:import_file"))


def sender(authorization: str, cookies: str) -> str:
    """Returns the id of the designer whom these headers sign in, or "". The view checks again."""
    from django.contrib.auth import SESSION_KEY

    if designer := designer_with(authorization.partition(" ")[2]):
        return str(designer.pk)
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    return str(import_module(settings.SESSION_ENGINE).SessionStore(key).get(SESSION_KEY, ""))
