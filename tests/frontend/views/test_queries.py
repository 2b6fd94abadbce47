from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from simulations.jobs import queue
from tables.actions import chat_and_notes, rematches
from tests.tables.played import play, table_of_two
from variants.versions import add_version, create_variant


def test_pages_make_as_many_queries_for_much_as_for_little(owner, high_card, designer):
    other = create_variant(owner, "Other", high_card.ruleset)
    blind = rematches.open_blind_test(owner, high_card, other, ["human"] * 2)

    def add():
        for fields in ({"blind_test": blind}, {}):
            table = play(table_of_two(owner, high_card, **fields)[0])
            chat_and_notes.give_feedback(table.players.first(), {"fun": 3, "one_change": "More"})
        table_of_two(owner, high_card)
        add_version(high_card.variant, high_card.ruleset, owner)
        create_variant(owner, "Another", high_card.ruleset)
        queue.submit(owner, [high_card], 2, 10, ["random"], 1)
        return table

    def counts():
        found = {}
        for url in urls:
            designer.get(url)
            with CaptureQueriesContext(connection) as queries:
                assert designer.get(url).status_code == 200
            found[url] = len(queries)
        return found

    table, variant = add(), high_card.variant_id
    urls = [
        "/",
        high_card.get_absolute_url(),
        reverse("playtests", args=[variant, 1]),
        reverse("notes", args=[variant]),
        *(reverse(page, args=[variant]) for page in ("history", "sharing")),
        *(reverse(page, args=[variant, 2]) for page in ("diff", "print")),
        *(f"/api/v1/{each}" for each in ("variants", "tables", "feedback", "notes", "simulations")),
        f"/api/v1/variants/{variant}/versions",
        table.get_absolute_url(),
        blind.get_absolute_url(),
        reverse("replay", args=[table.code]),
        *(f"/admin/{each}/" for each in ("tables/table", "simulations/job", "variants/version")),
    ]
    add()
    few = counts()
    for _ in range(3):
        add()
    assert counts() == few
