import os
import signal

import pytest

from config.server import memory
from rules.loading.registry import game_named, games
from rules.rulesets import preset
from tests import tiers
from tests.players import Player
from tests.services import Postgres, Redis
from tests.sites import Site, share_images
from tests.toy_games import HIGH_CARD


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="also the slow tests: installs, faults, the scaled set-up and the other presets",
    )


def pytest_report_header(config):
    if not config.getoption("all"):
        return "The quick tier. Add --all for every test, or name a file to run it whole."
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report


# These take longest, and start first so that no core waits for them at the end.
LONGEST = ("test_installing", "test_checks", "sites", "test_faults", "browser", "server")


def _group(item):
    """Tests that share servers or a browser stay in one process, which starts those once."""
    if "sites" in item.fixturenames or "[scaled" in item.name:
        return "sites"
    return f"{item.path.parent.name}/{item.path.stem}"


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))
    yield
    items.sort(key=lambda item: [word not in _group(item) for word in LONGEST])
    tiers.select(config, items)


def pytest_collection_finish():
    memory.settle()
    # A shell's background job ignores Ctrl-C, and the servers that it starts would do so too.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _forget_rates():
    from tables import rates

    for rate in vars(rates).values():
        if isinstance(rate, rates.Rate):
            rate.reset()


@pytest.fixture(autouse=True)
def _close_sockets():
    yield
    for player in list(Player.everyone):
        player.close()
    Player.everyone.clear()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One running site for the tests that neither stop it nor mind each other's data."""
    site = Site(tmp_path_factory.mktemp("site"), test_games=True, warm=True)
    yield site.start()
    site.stop()


@pytest.fixture
def new_site(tmp_path):
    """Makes and starts sites of a test's own. It takes Site's arguments after the folder."""
    sites = []

    def make(*arguments, **options):
        sites.append(Site(tmp_path / f"site-{len(sites)}", *arguments, **options))
        return sites[-1].start()

    yield make
    for site in sites:
        site.stop()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def scaled_sites(tmp_path_factory, postgres, redis):
    """Two Daphnes, with a worker each, on one PostgreSQL, one Redis and one data folder."""
    folder = tmp_path_factory.mktemp("scaled")
    env = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "PLAYBENCH_DATA": str(folder / "data"),
    }
    sites = [Site(folder / name, "--workers", "1", env=env, test_games=True) for name in "ab"]
    share_images(folder / "data")
    try:
        yield [site.start() for site in sites]
    finally:
        for site in sites:
            site.stop()


@pytest.fixture(params=["embedded", pytest.param("scaled", marks=pytest.mark.slow)])
def sites(request):
    """Two web servers of one site: the same one twice, or two processes of a scaled site."""
    if request.param == "scaled":
        return request.getfixturevalue("scaled_sites")
    return [request.getfixturevalue("site")] * 2


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create(username="owner")


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create(username="stranger")


@pytest.fixture
def co_designer(django_user_model, version):
    designer = django_user_model.objects.create(username="co-designer")
    version.variant.co_designers.add(designer)
    return designer


@pytest.fixture
def version(owner):
    """The first version of the owner's variant of Shape Duel, which has six cards."""
    from variants.versions import create_variant

    standard = preset(game_named("shape-duel"))
    small = standard.changed(sheets={"characters": standard.sheets["characters"][:6]})
    return create_variant(owner, "Small deck", small)


@pytest.fixture(scope="session")
def one_page_game():
    """The standard preset of a game whose layout is a single page."""
    from cards.jobs.layouts import has_layouts

    standards = (preset(game) for game in games().values())
    return next(
        each for each in standards if has_layouts(each) and len([*each.game.faces(each)]) == 1
    )


@pytest.fixture
def layout_version(owner, one_page_game):
    from variants.versions import create_variant

    return create_variant(owner, "Boards", one_page_game)


@pytest.fixture
def high_card(owner, monkeypatch):
    """A version of a short game with hidden hands."""
    from variants.versions import create_variant

    monkeypatch.setitem(games(), HIGH_CARD.slug, HIGH_CARD)
    return create_variant(owner, "Secret name", preset(HIGH_CARD), "Secret note")


@pytest.fixture
def designer(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """Makes each training in this process tiny, and lists the (start, effort) of those begun.

    They are kept in a data folder of the test's own.
    """
    from simulations.play import training

    begun = []

    class Brief(training.Training):
        from_data = training.Training.from_data

        def __init__(self, ruleset, players, seed, start, effort):
            begun.append((start, effort))
            super().__init__(ruleset, players, seed, start, effort * 0.02)

    monkeypatch.setattr(training, "Training", Brief)
    monkeypatch.setenv("PLAYBENCH_DATA", str(tmp_path / "data"))
    return begun
