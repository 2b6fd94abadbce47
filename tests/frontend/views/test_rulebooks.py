"""A rulebook's pictures, and who may see them."""

import io
import re

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from tables.actions import seating
from tests.pictures import picture
from tests.rules.games.free_table.test_equipment import variant
from variants.models import Variant, Visibility
from variants.pictures import store_picture
from variants.versions import create_variant


@pytest.fixture
def secret():
    return store_picture(picture(size=(7, 7)))


@pytest.fixture
def version(owner, secret):
    files = f"map.png#{store_picture(picture(size=(300, 200)))}\nsecret.png#{secret}"
    rules = "# Set-up\n![The map](map.png)\n\n![](gone.png)"
    ruleset = variant("name\nImp\n").changed(texts={"rules": rules, "files": files})
    return create_variant(owner, "Mine", ruleset)


def picture_on(client, page):
    [address] = re.findall(r'<img src="([^"]+)" alt="The map"', client.get(page).text)
    assert Image.open(io.BytesIO(client.get(address).content)).size == (300, 200)
    return address


def test_pictures_show_to_all_who_may_read_the_rulebook_and_to_nobody_else(
    designer, stranger, owner, version, secret
):
    guest, page = Client(), version.get_absolute_url()
    own = picture_on(designer, page)
    assert "&quot;gone.png&quot; is missing" in designer.get(page).text
    (other := Client()).force_login(stranger)
    assert (other.get(own).status_code, guest.get(own).status_code) == (404, 302)

    table = seating.open_table(owner, version, ["human", "human"])
    at_table = picture_on(guest, table.get_absolute_url())
    assert picture_on(guest, reverse("replay", args=[table.code])) == at_table
    assert guest.get(re.sub(r"\w{32}", secret, at_table)).status_code == 404

    Variant.objects.update(visibility=Visibility.LINK)
    link = reverse("linked-variant", args=[version.variant_id, version.variant.link_key])
    shared = picture_on(guest, link)
    Variant.objects.update(visibility=Visibility.PRIVATE)
    assert guest.get(shared).status_code == 404
