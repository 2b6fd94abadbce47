"""Installs outside the checkout, in an environment that has only what the package asks for."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from rules.compiled import MARK
from rules.loading.registry import games_with_bots
from tests.compilers import NOT_SOURCE, HeldCompiler, small_checkout, unmark
from tests.needs import need
from tests.sites import ROOT, wait_for

# Where it is at hand, it fetches the dependencies in a tenth of the time.
UV = shutil.which("uv")


def run(*command, **env):
    env = os.environ | {"PLAYBENCH_COMPILE": "", "PYTHONPATH": ""} | env
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "playbench"
    return shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*NOT_SOURCE))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder


def install(environment, what, **env):
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    pins = ["--constraint", ROOT / "constraints.txt"]
    if UV and str(what).endswith(".whl"):
        certificates = {"UV_SYSTEM_CERTS": "1", "UV_NATIVE_TLS": "1"}
        run(UV, "pip", "install", "--python", environment, *pins, what, **certificates)
    run(*pip, "uninstall", "--yes", "playbench")
    run(*pip, "install", "--no-compile", *pins, what, **env)


def assert_works(new_site, environment, engine):
    # A checkout on the path would be tested in place of the install.
    command = [environment / "bin" / "playbench"]
    site = new_site("--workers", "1", command=command, env={"PYTHONPATH": ""})
    for slug in games_with_bots():
        report = json.loads(site.run("simulate", slug, "--games", "3", "--json").stdout)
        assert (report["engine"], report["games"]) == (engine, 3)
    code = site.open_table()
    with httpx.Client(base_url=site.url, trust_env=False) as guest:
        pages = "".join(guest.get(page).text for page in (f"/t/{code}/", "/admin/login/"))
        files = set(re.findall(r'"(/static/[^"]+)"', pages))
        assert {file.rsplit(".", 1)[1] for file in files} >= {"css", "js", "svg"}
        assert [file for file in files if guest.get(file).status_code != 200] == []
        assert "<h1 id=" in guest.get("/manual/rules-tutorial/").text
        assert guest.get("/static/ace/ace.js").status_code == 200
        wait_for(lambda: guest.get(f"/t/{code}/faces/").json()["faces"], "a card")


@pytest.mark.slow
def test_a_built_wheel_holds_the_compiled_engine(new_site, source, environment, tmp_path):
    need(["cc", "gcc"], "apt install gcc, or xcode-select --install")
    # The checkout's own install compiles every game. Here the engine and one game will do.
    for games in ("games", "workshop"):
        files = (source / "rules" / games).rglob("*.py")
        unmark(file for file in files if "shape_duel" not in file.parts)
    build = [sys.executable, "-m", "build", "--installer", "uv" if UV else "pip"]
    run(*build, "--outdir", tmp_path, source, MYPYC_OPT_LEVEL="0", UV_NATIVE_TLS="1")
    install(environment, *tmp_path.glob("*.whl"))
    assert_works(new_site, environment, "compiled")


@pytest.mark.slow
def test_a_git_url_installs_even_with_no_compiler(new_site, source, environment):
    git = [need("git", "apt install git"), "-C", source]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "All")
    install(environment, f"git+{source.as_uri()}", CC="no-such-compiler")
    assert_works(new_site, environment, "interpreted")


@pytest.mark.slow
def test_a_second_build_in_one_folder_holds_no_file_that_has_gone(tmp_path):
    checkout = small_checkout(tmp_path / "checkout")
    gone = checkout / "rules" / "gone.py"

    def built():
        command = [sys.executable, "setup.py", "--quiet", "build_py"]
        env = os.environ | {"PLAYBENCH_COMPILE": "0", "PYTHONPATH": ""}
        subprocess.run(command, cwd=checkout, env=env, check=True)
        return {file.name for file in checkout.glob("build/lib*/rules/*.py")}

    gone.write_bytes(MARK)
    before = built()
    gone.unlink()
    assert before - built() == {"gone.py"}


@pytest.mark.slow
def test_run_serves_before_the_engine_is_compiled(new_site, tmp_path):
    checkout, compiler = small_checkout(tmp_path / "checkout"), HeldCompiler(tmp_path)
    # What an install that was killed leaves behind.
    run(sys.executable, "-m", "venv", "--without-pip", checkout / ".venv")
    (checkout / ".venv" / "unfinished").touch()
    (checkout / ".venv" / "half-a-package").touch()
    env = compiler.env | {"PYTHONPATH": "", "PLAYBENCH_PURE": ""}
    command = [checkout / "run", "--version"]
    both = [subprocess.Popen(command, env=os.environ | env, stderr=subprocess.PIPE) for _ in "12"]
    with ThreadPoolExecutor() as threads:
        told = b"".join(threads.map(lambda each: each.communicate()[1], both))
    assert [each.returncode for each in both] == [0, 0], told
    assert told.count(b"Installing Playbench") == 1
    assert not (checkout / ".venv" / "half-a-package").exists()

    site = new_site("--workers", "1", env=env, command=[checkout / "run"])
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as guest:
        assert guest.get("/").status_code == 200
        assert guest.get("/healthz").json()["engine"] == "interpreted"
        compiler.release()
        wait_for(lambda: guest.get("/healthz").json()["engine"] == "compiled", "the build")
