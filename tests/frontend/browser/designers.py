"""Sets up a running site's designer, with a password and a variant."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from tests.frontend.browser.pages import press
from tests.sites import PATIENCE, ROOT

PASSWORD = "seven green meeples"
_SCRIPT = f"""
import json, sys
from rules.rulesets import from_data
from variants.models import Designer
from variants.versions import create_variant

designer = Designer.objects.get(username="scripter")
designer.set_password({PASSWORD!r})
designer.save()
version = create_variant(designer, "Mine", from_data(json.load(sys.stdin)))
print(version.pk, version.get_absolute_url())
"""


def store(site, ruleset):
    """The new version's id and page. It belongs to the designer whose token the site's API uses."""
    assert site.token
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", _SCRIPT],
        input=json.dumps(ruleset.to_data()),
        env=site.env,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def create_the_first_designer(page, site):
    page.goto(site.invitation)
    page.get_by_label("Username").fill("dana")
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Create my account")
    expect(page.get_by_role("heading", name="Your bench")).to_be_visible()


def sign_in(page, then):
    page.goto(then)
    page.get_by_label("Username").fill("scripter")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        press(page, "Sign in")
