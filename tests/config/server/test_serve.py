import os
import re
import stat

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from config.addresses import allowed_hosts, public_origin
from rules import ENGINE
from rules.problems import Refused
from tests.sites import ROOT, Site, alive, wait_for


def whole_family(site):
    """`serve`, the worker, and the worker's three processes."""
    return wait_for(lambda: len(found := site.processes()) >= 5 and found, "the worker")


def create_designer(client, link, **headers):
    path = httpx.URL(link).path
    form = client.get(path)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', form.text)[1]
    fields = {"username": "first", "password1": "a long secret", "password2": "a long secret"}
    headers["Cookie"] = f"playbench_csrf={form.cookies['playbench_csrf']}"
    return client.post(path, data=fields | {"csrfmiddlewaretoken": token}, headers=headers)


@pytest.mark.slow
def test_a_first_start_and_ctrl_c(new_site):
    site = new_site("--workers", "2")
    family, link = whole_family(site), site.invitation
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        wait_for(lambda: client.get("/healthz").json()["status"] == "ok", "the worker's pulse")
        assert client.get("/healthz").json().items() >= {"workers": 2, "engine": ENGINE}.items()
        assert "DEBUG" not in client.get("/no-such-page").text
        unknown_host = client.get("/", headers={"Host": "elsewhere.example"})
        assert unknown_host.status_code == 400
        assert "--public-url" in unknown_host.text
        assert create_designer(client, link).status_code == 302
        assert client.get("/admin/variants/designer/").status_code == 200
        assert client.get(link).status_code == 404
        key = site.folder / "data" / "secret-key"
        assert stat.S_IMODE(key.stat().st_mode) == 0o600

        site.stop()
        assert site.process.returncode == 0
        assert not re.search("Traceback|Warning|WARNING", site.output)
        wait_for(lambda: not any(map(alive, family)), "every process to end")

        site.start()
        assert "invitations" not in site.output
        assert client.get("/admin/variants/designer/").status_code == 200


@pytest.mark.slow
def test_the_worker_is_restarted_and_dies_with_a_killed_server(new_site):
    site = new_site("--workers", "2", warm=True)
    first = whole_family(site)
    # In another session, the worker would get half the cores however nice it is.
    assert (os.getsid(first[1].pid), first[2].nice()) == (site.process.pid, first[0].nice() + 10)
    assert "PYTHONMALLOC" not in first[1].environ()
    first[1].kill()
    wait_for(lambda: not any(map(alive, first[1:])), "the old worker's processes to end")
    second = whole_family(site)
    site.kill()
    wait_for(lambda: not any(map(alive, second)), "every process to end")


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_jobs_go_on_after_kill_9_of_an_idle_process_of_the_pool(new_site, tmp_path, start):
    """macOS spawns them."""
    (tmp_path / "sitecustomize.py").write_text(
        "from billiard.context import _default_context as context\n"
        f"context._default_context = context.get_context({start!r})"
    )
    site = new_site("--workers", "1", warm=True, env={"PYTHONPATH": f"{tmp_path}:{ROOT}"})

    def simulated():
        job = site.post("/simulations", variants=["shape-duel"], games=2)
        return site.finished_job(job["id"])["status"]

    assert simulated() == "done"
    child = site.idle_pool(2)[0]
    worker = child.parent()
    assert any("spawn_main" in word for word in child.cmdline()) == (start == "spawn")
    child.kill()
    wait_for(lambda: not alive(worker), "the worker to end")
    assert simulated() == "done"


def test_a_taken_port_gets_a_plain_message(site):
    done = site.run("serve", "--port", str(site.port))
    assert done.returncode == 2
    assert done.stderr.startswith(f"playbench: Port {site.port} is already in use.")


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"DATABASE_URL": "mysql://host/name"}, "DATABASE_URL must be like"),
        ({"REDIS_URL": "localhost"}, "REDIS_URL must be like"),
        ({"PLAYBENCH_PUBLIC_URL": "play.example.org"}, "must be like https://"),
        ({"PLAYBENCH_DATA": "/dev/null/data"}, "cannot be made"),
        ({"PLAYBENCH_CHUNKS_AHEAD": "many"}, "PLAYBENCH_CHUNKS_AHEAD must be"),
    ],
)
def test_a_bad_environment_gets_a_plain_message(tmp_path, env, message):
    done = Site(tmp_path, env=env).run("serve", "--port", "0")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert message in done.stderr


def test_token_prints_a_token_and_nothing_else(site):
    assert re.fullmatch(r"\w{48}\n", site.run("token", "another", "--create").stdout)
    unknown = site.run("token", "nobody")
    assert (unknown.returncode, unknown.stdout) == (2, "")
    assert "--create" in unknown.stderr


@pytest.mark.slow
def test_host_serves_that_address(new_site):
    site = new_site("--host", "localhost", "--workers", "0", warm=True)
    assert f"running at http://localhost:{site.port}/" in site.output
    assert httpx.get(f"http://localhost:{site.port}/", trust_env=False).status_code == 200


def test_a_lan_may_use_any_name_for_the_machine():
    assert allowed_hosts("0.0.0.0", "") == allowed_hosts("192.168.1.5", "") == ["*"]
    assert "*" not in allowed_hosts("127.0.0.1", "https://play.example.org")


@pytest.mark.slow
@pytest.mark.parametrize("keeps_host", [True, False])
def test_public_url_is_all_that_a_proxy_needs(new_site, keeps_host):
    public = "https://play.example.org"
    site = new_site("--public-url", f"{public}/", "--workers", "0", warm=True)
    assert site.invitation.startswith(f"{public}/invitations/")
    headers = {"Host": "play.example.org", "X-Forwarded-Proto": "https"} if keeps_host else {}
    with httpx.Client(base_url=site.url, headers=headers, trust_env=False) as client:
        foreign = create_designer(client, site.invitation, Origin="https://elsewhere.example")
        assert foreign.status_code == 403
        created = create_designer(client, site.invitation, Origin=public)
    assert created.status_code == 302
    assert all("Secure" in cookie for cookie in created.headers.get_list("set-cookie"))
    table = site.post("/tables", variant="shape-duel", seats=["human", "random"])
    assert table["url"] == f"{public}/t/{table['code']}/"
    assert site.connect(table["code"], headers={"Origin": public}).state["status"] == "waiting"
    with pytest.raises(InvalidStatus):
        site.connect(table["code"], headers={"Origin": "http://play.example.org"})


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Play.Example.org:443/", "https://play.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_url_becomes_the_origin_that_browsers_send(typed, origin):
    assert public_origin(typed) == origin


@pytest.mark.parametrize(
    "typed", ["ftp://a.example", "https://a.example/x", "http://a:b", "http://"]
)
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(Refused, match="must be like"):
        public_origin(typed)
