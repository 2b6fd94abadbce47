"""Uses the routes and the socket of the site at SITE with TOKEN, and prints what it got as JSON."""

import json
import os
import time
import tomllib
import uuid

import httpx
from websockets.sync.client import connect

SITE = os.environ["SITE"]
api = httpx.Client(
    base_url=f"{SITE}/api/v1",
    headers={"Authorization": f"Bearer {os.environ['TOKEN']}"},
    timeout=90,
    trust_env=False,
)


def get(path, **query):
    return api.get(path, params=query).raise_for_status()


def post(path, **body):
    return api.post(path, json=body).raise_for_status().json()


def upload(path, name, content, **query):
    return api.post(path, files={"file": (name, content)}, params=query).raise_for_status().json()


def fields(answer):
    """For an answer whose values differ from run to run."""
    return dict.fromkeys(answer, True)


def finished(path):
    for _ in range(600):
        if (work := get(path).json())["status"] not in ("queued", "running"):
            return work
        time.sleep(0.3)
    raise TimeoutError(path)


def edit_a_variant():
    """It reads Free Table's rules from the settings, and sends them back there."""
    rows = [{"name": "Imp", "text": "Bites twice.", "copies": 9, "cost": "1"}]
    first = post(
        "/variants",
        name="Scripted",
        base="free-table",
        settings={"rules": "# Aim\nWin.\n\n# Turn\nDraw."},
        sheets={"cards": rows},
    )
    versions, version = f"/variants/{first['variant_id']}/versions", f"/versions/{first['id']}"
    settings = get(version).json()["data"]["settings"]
    second = post(versions, settings=settings | {"rules": settings["rules"] + "\nThen play."})
    third = post(versions, base=first["id"], settings={"hand_size": 1}, note="Joined in")
    file = get(f"/versions/{third['id']}/file").content
    sheet = get(f"{version}/sheets/cards", format="csv").content
    changed = sheet.replace(b"twice", b"once")
    preview = upload(f"{version}/sheets/cards", "cards.csv", changed, preview=True)
    imported = upload("/variants/import", "scripted.toml", file)
    renamed = api.patch(f"/variants/{imported['variant_id']}", json={"name": "Copy"})
    export = post("/exports", variant=third["id"], format="pdf", paper="a4", backs=False)
    export = finished(f"/exports/{export['id']}")
    schema = {game["slug"]: game for game in get("/games").json()}["free-table"]["settings"]
    return {
        "versions": [each["data"] for each in (first, second, third, imported)],
        "diff": get(f"/versions/{second['id']}/diff", since=first["id"]).json(),
        "file": tomllib.loads(file.decode()),
        "sheet": sheet.decode(),
        "preview": preview,
        "restored": post(f"{version}/restore")["data"],
        "listed": [each["number"] for each in get(versions, limit=2, offset=1).json()["items"]],
        "renamed": renamed.raise_for_status().json()["name"],
        "deleted": api.delete(f"/variants/{imported['variant_id']}").status_code,
        "schema": {key: schema["properties"]["rules"][key] for key in ("type", "maxLength")},
        "export": [fields(export), export["status"], export["pieces"]],
        "pdf": get(f"/exports/{export['id']}/file").content[:4].decode(),
    }


def simulate():
    job = post("/simulations", variants=["orchard", "orchard:wet"], players=2, games=30, seed=9)
    job = finished(f"/simulations/{job['id']}")
    return {key: job[key] for key in job if key != "id"}


class Seat:
    def __init__(self, socket):
        self.socket, self.heard, self.state = socket, {}, None
        self.wait("state")

    def wait(self, *kinds):
        while True:
            message = json.loads(self.socket.recv(90))
            self.heard[message["type"]] = message
            if message["type"] == "state":
                self.state = message
            if message["type"] in kinds:
                return message

    def until(self, wanted):
        while not wanted(self.state):
            self.wait("state")
        return self.state

    def ask(self, command, **message):
        self.socket.send(json.dumps({"type": command, "key": uuid.uuid4().hex} | message))
        return self.wait("ack", "error", "probe")

    def move(self):
        answer = self.ask("move", seq=self.state["seq"], move=self.state["moves"][0]["id"])
        return self.until(lambda state: state["seq"] >= answer["seq"])


def play():
    table = post("/tables", variant="orchard", seats=["human"] * 2, start="host", goal="Try it")
    path = f"/tables/{table['code']}"
    joined = [post(f"{path}/join", name=f"Tester {n}", key=uuid.uuid4().hex) for n in (1, 2)]
    post(f"{path}/start")

    def socket(seat):
        address = f"{SITE.replace('http', 'ws', 1)}/ws{path}/?since=0"
        headers = {"Authorization": f"Bearer {seat['token']}"}
        return connect(address, additional_headers=headers, proxy=None)

    with socket(joined[0]) as one, socket(joined[1]) as two:
        first, second = Seat(one), Seat(two)
        got = {"state": fields(first.state), "bids": first.state["moves"]}
        got["probe"] = first.ask("probe", move=first.state["moves"][0]["id"])["legal"]
        got["answers"] = [
            first.ask("chat", text="Hello")["type"],
            first.ask("note", seq=1, kind="fun", text="Good start")["type"],
            first.ask("point", piece=first.state["view"]["tabletop"][0]["piece"])["type"],
            first.ask("dance")["code"],
        ]
        first.move()
        before = second.move()["seq"]
        first.until(lambda state: state["seq"] >= before)
        first.ask("undo", seq=first.move()["seq"])
        request = second.until(lambda state: state["undo"])["undo"]
        second.ask("undo_answer", undoes=request["undoes"], agree=True)
        first.until(lambda state: state["seq"] > before + 1 and state["moves"])
        move = {"seq": first.state["seq"], "move": first.state["moves"][0]["id"]}
        post(f"{path}/host", action="pause")
        first.until(lambda state: state["paused"])
        got["paused"] = first.ask("move", **move)["code"]
        post(f"{path}/host", action="seat", seat=1, to="greedy")
        post(f"{path}/host", action="resume")
        second.wait("unseated")
        first.until(lambda state: not state["paused"])
        while not first.until(lambda state: state["moves"] or state["result"])["result"]:
            first.move()
    got["heard"] = {kind: fields(second.heard[kind]) for kind in ("chat", "point", "presence")}
    got["chat"] = second.heard["chat"]["lines"]
    got["undo"], got["result"] = fields(request), fields(first.state["result"])
    got["table"], got["log"] = fields(get(path).json()), fields(get(f"{path}/log").json())
    note = get("/notes").json()["items"][0]
    tagged = api.patch(f"/notes/{note['id']}", json={"tags": ["rules"]}).raise_for_status().json()
    return got | {"note": [tagged["text"], tagged["tags"]]}


def tokens_and_errors():
    token = post("/tokens", name="Short-lived")
    return {
        "token": fields(token),
        "statuses": [
            api.delete(f"/tokens/{token['id']}").status_code,
            api.get("/variants", headers={"Authorization": "Bearer wrong"}).status_code,
            api.get("/versions/999999").status_code,
            api.post("/tables", json={"variant": "orchard", "seats": []}).status_code,
        ],
    }


steps = (edit_a_variant, simulate, play, tokens_and_errors)
print(json.dumps({step.__name__: step() for step in steps}))
