"""A variant file with more art than any other request may hold."""

import io
import random
import select
import socket

import httpx
import pytest
from PIL import Image

from tests.sites import PATIENCE


def noise(seed):
    size = (1000, 1000)
    image = Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * 10**6))
    image.save(content := io.BytesIO(), "PNG", compress_level=0)
    return content.getvalue()


def exported(site, version):
    answer = site.api.get(f"/versions/{version['id']}/file")
    assert int(answer.headers["Content-Length"]) == len(answer.content)
    return answer.content


@pytest.mark.slow
def test_what_one_site_exports_another_imports(site, new_site):
    art = [
        site.api.post("/art", files={"file": (f"{seed}.png", noise(seed))}).json()["art"]
        for seed in range(8)
    ]
    cards = [{"name": f"Card {number}", "art": each} for number, each in enumerate(art)]
    made = site.post("/variants", name="Art", base="free-table", sheets={"cards": cards})
    file = exported(site, made)
    assert len(file) > 32_000_000

    other = new_site("--workers", "0", warm=True)
    imported = other.api.post("/variants/import", files={"file": ("art.toml", file)})
    assert exported(other, imported.json()) == file

    cookies = {"playbench_session": other.session, "playbench_csrf": "x" * 32}
    with httpx.Client(cookies=cookies, timeout=PATIENCE, trust_env=False) as browser:
        page = browser.post(
            f"{other.url}/variants/import/",
            data={"csrfmiddlewaretoken": "x" * 32},
            files={"file": ("art.toml", file)},
        )
    assert page.headers["Location"].endswith("/v1/")


def begun(site, size, token=""):
    client = socket.create_connection(("127.0.0.1", site.port), timeout=PATIENCE)
    client.sendall(
        f"POST /api/v1/variants/import HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {token}\r\nContent-Length: {size}\r\n\r\n".encode()
    )
    return client


@pytest.mark.parametrize(("size", "words"), [(10**8, b"Sign in"), (5 * 10**9, b"at most 4 GB")])
def test_a_large_import_is_refused_before_it_is_sent(site, size, words):
    with begun(site, size) as client:
        answer = client.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert words in answer


def test_a_designer_sends_one_large_file_at_a_time(site):
    with begun(site, 10**8, site.token) as first, begun(site, 10**8, site.token) as second:
        (refused,), _, _ = select.select([first, second], [], [], PATIENCE)
        assert refused.makefile("rb").read().startswith(b"HTTP/1.1 429")
