import asyncio

import fontpkg_nunito
import httpx
import pytest

from config.server.static_files import with_static_files
from tests.sites import ROOT


def get(site, path, **headers):
    return httpx.get(f"{site.url}/static/{path}", headers=headers, trust_env=False)


def test_a_file_is_sent_whole_and_revalidated(site):
    answer = get(site, "css/base.css")
    assert answer.content == (ROOT / "frontend/static/css/base.css").read_bytes()
    expected = {
        "Content-Type": 'text/css; charset="utf-8"',
        "Cache-Control": "max-age=0, public",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cross-Origin-Opener-Policy": "same-origin",
    }
    assert {name: answer.headers[name] for name in expected} == expected
    assert get(site, "css/base.css", **{"If-None-Match": answer.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(("seconds", "expected"), [(0, None), (60, "max-age=60")])
def test_a_site_on_https_says_so_with_its_files_too(settings, seconds, expected):
    settings.SECURE_HSTS_SECONDS = seconds

    async def fetch():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(with_static_files(None))) as web:
            return await web.get("https://localhost/static/css/base.css")

    assert asyncio.run(fetch()).headers.get("Strict-Transport-Security") == expected


def test_other_packages_files_are_served(site):
    font = next(fontpkg_nunito.ROOT.glob("files/*.ttf"))
    assert get(site, f"fonts/{font.name}").content == font.read_bytes()
    for path in ("admin/css/base.css", "ace/ace.js", "ace/css/ace.css", "ace/css/main-1.png"):
        assert get(site, path).status_code == 200


@pytest.mark.parametrize("path", ["missing.css", "css/", "%2e%2e/urls.py", "ace/mode-php.js"])
def test_nothing_else_is_served(site, path):
    assert get(site, path).status_code == 404
