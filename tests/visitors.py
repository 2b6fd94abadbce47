"""A browser without scripts. Cookies ignore the port, so all of a site's servers know it."""

import re

import httpx

from tests.sites import PATIENCE

# Any value will do, as long as the cookie and the header agree.
_CSRF = "c" * 32


class Visitor:
    def __init__(self, designer_of=None):
        self.cookies = httpx.Cookies()
        self.cookies.set("playbench_csrf", _CSRF, "127.0.0.1")
        if designer_of:
            self.cookies.set("playbench_session", designer_of.session, "127.0.0.1")

    def _ask(self, method, site, path, **more):
        options = {"headers": {"X-CSRFToken": _CSRF}, "timeout": PATIENCE, "verify": False}
        with httpx.Client(cookies=self.cookies, trust_env=False, **options) as client:
            response = client.request(method, site.url + path, **more)
            self.cookies = client.cookies
        return response

    def get(self, site, path):
        response = self._ask("GET", site, path)
        assert response.status_code == 200
        return response

    def send(self, site, path, **form):
        """Posts a form, and returns the path that it leads to."""
        response = self._ask("POST", site, path, data=form)
        assert response.status_code == 302, re.findall("errorlist.*", response.text)
        return response.headers["Location"]

    def sit(self, site, path):
        """Opens the socket of a table's page, with this browser's cookies."""
        code = path.split("/")[2]
        request = httpx.Request("GET", f"{site.url}/ws/tables/{code}/", cookies=self.cookies)
        return site.connect(code, headers={"Cookie": request.headers["Cookie"]})
