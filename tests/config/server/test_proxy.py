"""The site behind a real nginx, with the configuration that the manual gives."""

import os
import re
import ssl

import httpx
import pytest
import trustme
from websockets.sync.client import connect

from tests.config.server.test_serve import create_designer
from tests.needs import need
from tests.services import Service
from tests.sites import ROOT, Site

pytestmark = pytest.mark.slow


class Nginx(Service):
    def __init__(self):
        self.program = need("nginx", "apt install nginx-light, or brew install nginx")
        self.authority, self.site = trustme.CA(), None

    def prepare(self):
        public = f"https://localhost:{self.port}"
        self.site = Site(self.folder / "site", "--public-url", public, "--workers", "0", warm=True)
        self.authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
            self.folder / "site.pem"
        )
        server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
        server = re.sub(r"(ssl_certificate\w*) \S+", r"\1 site.pem;", server)
        server = server.replace("443", f"127.0.0.1:{self.port}").replace(
            "8000", str(self.site.port)
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid pid; {'user root;' * (os.geteuid() == 0)} events {{}}"
            f"http {{ access_log off; {scratch} {server} }}"
        )

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


def test_signing_in_joining_and_playing_through_https():
    with Nginx() as proxy:
        site, public = proxy.site.start(), f"https://localhost:{proxy.port}"
        trust = ssl.create_default_context()
        proxy.authority.configure_trust(trust)
        try:
            with httpx.Client(base_url=public, verify=trust, trust_env=False) as browser:
                created = create_designer(browser, site.invitation, Origin=public)
                assert "max-age" in created.headers["Strict-Transport-Security"]
                assert "Your bench" in browser.get(created.headers["Location"]).text
                table = site.post("/tables", variant="shape-duel", seats=["human", "random"])
                page = browser.get(table["url"]).text
                form = {"name": "Guest", "csrfmiddlewaretoken": browser.cookies["playbench_csrf"]}
                joined = browser.post(f"{table['url']}join/", data=form, headers={"Origin": public})
            assert f'value="{public}/t/{table["code"]}/"' in page
            cookie = next(c for c in joined.headers.get_list("set-cookie") if "/ws/" in c)
            assert "Secure" in cookie
            headers = {"Cookie": cookie.split(";")[0], "Origin": public}
            address = f"wss://localhost:{proxy.port}/ws/tables/{table['code']}/"
            with connect(address, ssl=trust, additional_headers=headers, proxy=None) as socket:
                assert '"seat":0' in socket.recv(60)
            site.env["PLAYBENCH_PUBLIC_URL"] = public
            checked = site.run("manage", "check", "--deploy", "--fail-level", "WARNING")
            assert checked.returncode == 0, checked.stderr
        finally:
            site.stop()
