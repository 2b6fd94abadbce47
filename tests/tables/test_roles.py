"""A table's socket as its variant's owner, a co-designer, another designer and a guest."""

import json

SETUP = """
import json
from django.test import Client
from rules.loading.registry import game_named
from rules.rulesets import preset
from tables.actions import host, seating
from variants.models import Designer
from variants.versions import create_variant

people = {role: Designer.objects.create(username=role) for role in ("owner", "partner", "stranger")}
version = create_variant(people["owner"], "Mine", preset(game_named("high-card")))
version.variant.co_designers.add(people["partner"])
tables = [seating.open_table(people["owner"], version, ["human"] * 2) for _ in "ab"]
tokens = [[seating.join(table, "Guest")[1] for _ in "ab"][0] for table in tables]
host.OpenHands(action="open_hands", on=True).apply(tables[1])
sessions = {"guest": "none"}
for role, designer in people.items():
    (client := Client()).force_login(designer)
    sessions[role] = client.session.session_key
print(json.dumps([[table.code for table in tables], tokens[1], sessions]))
"""


def test_open_hands_are_shown_only_to_the_designers_who_watch(sites):
    site = sites[1]
    done = sites[0].run("manage", "shell", "--no-imports", "--command", SETUP)
    assert done.returncode == 0, done.stderr
    (closed, opened), token, sessions = json.loads(done.stdout)

    def sees_hands(code, role, token=None):
        cookie = {"Cookie": f"playbench_session={sessions[role]}"}
        return "hands" in site.connect(code, token, headers=cookie).state["view"]

    assert [role for role in sessions if sees_hands(closed, role)] == []
    assert [role for role in sessions if sees_hands(opened, role)] == ["owner", "partner"]
    assert not sees_hands(opened, "owner", token)
    told = site.connect(opened, token)
    assert (told.state["open_hands"], told.events[-1]["kind"]) == (True, "table:open_hands")
