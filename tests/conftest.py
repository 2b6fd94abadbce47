import os

import pytest

from tests.players import Player
from tests.sites import Site


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _close_sockets():
    yield
    for player in list(Player.everyone):
        player.close()
    Player.everyone.clear()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One running site for the tests that neither stop it nor mind each other's data."""
    site = Site(tmp_path_factory.mktemp("site"), test_games=True)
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
