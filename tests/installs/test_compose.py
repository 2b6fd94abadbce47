import subprocess

import httpx
import yaml

from tests.sites import PLAYBENCH, ROOT


def test_the_compose_files_commands_make_a_working_site(new_site, postgres, redis):
    """They run as plain processes, on loopback, against the tests' own PostgreSQL and Redis."""
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    web, worker = services["web"], services["worker"]
    assert web["depends_on"].keys() == {"postgres", "redis"}
    env = {
        "DATABASE_URL": postgres.new_database(),
        # A queue of its own, where no other test's worker listens.
        "REDIS_URL": redis.url.removesuffix("0") + "1",
        "PLAYBENCH_PUBLIC_URL": "",
    }
    assert env.keys() <= web["environment"].keys()
    assert web["command"][:6] == ["playbench", "serve", "--host", "0.0.0.0", "--port", "8000"]
    site = new_site(*web["command"][6:], env=env)
    assert httpx.get(f"{site.url}/healthz", trust_env=False).status_code == 200
    job_id = site.post("/simulations", variants=["shape-duel"], games=100)["id"]
    assert len(site.processes()) == 1

    with subprocess.Popen([*PLAYBENCH, *worker["command"][1:]], env=site.env) as working:
        try:
            assert site.finished_job(job_id)["status"] == "done"
            assert site.run(*worker["healthcheck"]["test"][2:]).returncode == 0
        finally:
            working.terminate()
