import pytest
from django.test import Client
from django.urls import reverse

from rules.problems import Refused
from simulations.jobs import queue
from simulations.models import Job
from tables.actions import chat_and_notes
from tables.actions.rematches import rematch
from tables.sockets import _host_name
from tests.frontend.views.test_accounts import NEW
from tests.tables.played import play, table_of_two
from variants.accounts import set_sign_up
from variants.versions import add_version, create_variant


def browser_of(designer):
    (browser := Client()).force_login(designer)
    return browser


def manage(designer, version, /, **fields):
    url = reverse("sharing", args=[version.variant_id])
    return designer.post(url, {"action": "save", "name": "Shared"} | fields, follow=True).context


def test_a_link_opens_a_variant_until_it_is_replaced_or_made_private(designer, version, stranger):
    other, page = browser_of(stranger), version.get_absolute_url()
    for ending in ({"action": "renew", "visibility": "link"}, {"visibility": "private"}):
        link = manage(designer, version, visibility="link")["link"]
        assert other.get(page).status_code == 404
        assert "Shuffle the 6 cards" in Client().get(link).text
        assert (other.get(link).status_code, other.get(page).status_code) == (302, 200)
        manage(designer, version, **ending)
        assert [other.get(url).status_code for url in (link, page)] == [404, 404]
    manage(designer, version, visibility="link")
    assert [other.get(url).status_code for url in (link, page)] == [404, 404]


@pytest.mark.parametrize("action", ["save", "renew"])
def test_a_narrower_audience_ends_the_old_link(designer, version, stranger, action):
    other, page = browser_of(stranger), version.get_absolute_url()
    link = manage(designer, version, visibility="listed")["link"]
    assert other.get(link).status_code == 302
    shown = manage(designer, version, action=action, visibility="link", name="Quiet")
    assert (shown["variant"].visibility, shown["variant"].name) == ("link", "Quiet")
    assert [other.get(url).status_code for url in (link, page, link[:-1] + "é/")] == [404] * 3
    assert manage(designer, version, visibility="link")["link"] == shown["link"]


def test_a_listed_variant_shows_on_others_home_pages_until_it_is_archived(
    designer, version, stranger
):
    shown = []
    for change in ({"visibility": "link"}, {"visibility": "listed"}, {"action": "archive"}):
        manage(designer, version, **change)
        shown.append("Shared" in browser_of(stranger).get("/").text)
    assert shown == [False, True, False]
    with pytest.raises(Refused, match="archived"):
        add_version(version.variant, version.ruleset, version.author)


def test_playtests_are_for_co_designers_and_not_for_readers(owner, designer, high_card, stranger):
    table = play(table_of_two(owner, high_card)[0])
    chat_and_notes.give_feedback(table.players.first(), {"fun": 3, "one_change": "Private words"})
    job, other = queue.submit(owner, [high_card], 2, 10, ["random"], 1), browser_of(stranger)
    urls = [high_card.get_absolute_url(), reverse("notes", args=[high_card.variant_id])]
    urls += [f"/api/v1/{each}" for each in ("tables", "feedback", "notes")]

    def sees():
        return {
            *(table.code in other.get(url).text for url in urls),
            other.get(job.get_absolute_url()).status_code == 200,
            other.get("/api/v1/simulations").json()["count"] == 1,
            _host_name(table, other.session.session_key) == "stranger",
        }

    manage(designer, high_card, visibility="listed")
    assert (other.get(urls[0]).status_code, sees()) == (200, {False})
    manage(designer, high_card, action="add", username="stranger")
    assert sees() == {True}
    manage(designer, high_card, action="remove", designer=stranger.pk)
    assert sees() == {False}


def test_a_job_or_a_parent_does_not_show_a_co_designer_another_variant(owner, version, co_designer):
    secret = create_variant(owner, "Secret", version.ruleset)
    forked = add_version(version.variant, version.ruleset, owner, parent=secret)
    queue.submit(owner, [secret, version], 2, 10, ["random"], 1)
    assert not Job.objects.visible_to(co_designer)
    pages = [forked.get_absolute_url() + page for page in ("", "diff/", "print/", "../history/")]
    browser = browser_of(co_designer)
    assert not any("Secret" in browser.get(url.replace("v2/../", "")).text for url in pages)
    assert browser.get(f"{pages[1]}?since={secret.pk}").status_code == 404


def test_an_invitation_makes_one_co_designer_and_no_account_on_a_closed_site(
    designer, version, stranger
):
    first, second = (manage(designer, version, action="invite")["invitation"] for _ in range(2))
    assert "Sign in to join" in Client().post(first, NEW).text
    assert [browser_of(stranger).post(first).status_code for _ in range(2)] == [302, 404]
    set_sign_up(True)
    Client().post(second, NEW)
    assert {each.username for each in version.variant.co_designers.all()} == {
        "stranger",
        "newcomer",
    }


def test_a_readers_table_shows_no_hidden_parent_and_no_version_saved_after_sharing_ends(
    designer, owner, high_card, stranger
):
    fork = create_variant(
        owner, "Fork", high_card.ruleset.changed({"turn_limit": 99}), "", high_card
    )
    manage(designer, fork, visibility="listed")
    own, theirs = (table_of_two(host, fork)[0] for host in (owner, stranger))
    changes = [Client().get(each.get_absolute_url()).context["changes"] for each in (own, theirs)]
    assert list(map(len, changes)) == [1, 0]
    manage(designer, fork, visibility="private")
    later = add_version(fork.variant, fork.ruleset, owner)
    assert [rematch(play(each), newest=True).version for each in (own, theirs)] == [later, fork]
