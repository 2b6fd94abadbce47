"""The site's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="playbench-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["PLAYBENCH_DATA"] = _folder
# The first process of a run names it, and the others inherit the name.
os.environ.setdefault("PLAYBENCH_TEST_SHARED", f"{_folder}/shared")
# Tests start many processes, and each would otherwise compile the project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A site that a test starts must not begin to compile the engine, unless the test asks for it.
os.environ["PLAYBENCH_COMPILE"] = "0"
# Which bot fits depends on the machine, and finding out takes seconds.
os.environ["PLAYBENCH_QUICK_SECONDS"] = "0"
os.environ["PLAYBENCH_CACHE"] = f"{_folder}/cache"
for _name in (
    "DATABASE_URL",
    "REDIS_URL",
    "PLAYBENCH_PUBLIC_URL",
    "PLAYBENCH_SECRET_KEY",
    "PLAYBENCH_GAMES",
):
    os.environ.pop(_name, None)

if os.environ.get("PLAYBENCH_TEST_POSTGRES"):
    from tests.services import Postgres

    _server = Postgres().__enter__()
    atexit.register(_server.__exit__)
    os.environ["DATABASE_URL"] = _server.url("postgres")

from config.settings import *  # noqa: E402, F403

if os.environ.pop("DATABASE_URL", None):
    del DATABASES["default"]["OPTIONS"]["pool"]  # noqa: F405
else:
    # Threads cannot share an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/tests.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
