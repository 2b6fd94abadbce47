"""Asks a site for all that it stores, and compares two releases' answers."""

import hashlib
import tomllib

import httpx

from tests.sites import PATIENCE

# These say how a run went, not what it found.
CIRCUMSTANCES = {"seconds", "seconds_left", "engine"}
# A new report may sum itself up in other words, and about another figure. A stored one may not.
SUMMARIES = {"headlines", "leading"}


def assert_kept(old, new, may_differ=CIRCUMSTANCES):
    found = list(differences(old, new, may_differ))
    assert not found, "\n".join([f"{len(found)} differences:", *found[:20]])


def differences(old, new, may_differ=CIRCUMSTANCES, path=""):
    """Yields what `new` has lost or changed. A dictionary may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{path}/{key} is missing"
            elif key not in may_differ:
                yield from differences(old[key], new[key], may_differ, f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, may_differ, f"{path}/{place}")
    elif not (_same(old, new) or _was_cut_short(old, new, path) or _gained_presets(old, new, path)):
        yield f"{path} was {old!r:.300} and is {new!r:.300}"


def _same(old, new):
    if isinstance(old, float) and isinstance(new, float):
        # The last digits of a figure depend on the processor and on scipy's version.
        return abs(old - new) <= 1e-9 * max(1, abs(old))
    return old == new and isinstance(old, bool) == isinstance(new, bool)


def _gained_presets(old, new, path):
    """A game may gain presets, after those that it had."""
    return path.endswith("/presets") and isinstance(new, list) and new[: len(old)] == old


def _was_cut_short(old, new, path):
    """In a diff, 58a2cdc gave only the start of a long text, which hid the later changes."""
    return "/diff/" in path and str(old).endswith("…") and str(new).startswith(old[:-1])


class Browser(httpx.Client):
    """A visitor of the site's pages, who keeps cookies."""

    def __init__(self, site):
        super().__init__(
            base_url=site.url,
            headers={"Connection": "close"},
            follow_redirects=True,
            timeout=PATIENCE,
            trust_env=False,
        )

    def open(self, path, **query):
        return self.get(path, params=query or None).raise_for_status()

    def submit(self, path, **fields):
        form = self.open(path).url
        fields["csrfmiddlewaretoken"] = self.cookies["playbench_csrf"]
        return self.post(form, data=fields).raise_for_status()


def _get(site, path, **query):
    return site.api.get(path, params=query).raise_for_status()


def _listed(site, path, key="id", **query):
    """By key, because a later release may add items, such as presets."""
    return {str(each[key]): each for each in _get(site, path, limit=200, **query).json()["items"]}


def _variants(site, keys):
    found = {"all": _listed(site, "/variants")}
    for variant in _listed(site, "/variants", mine=True):
        for entry in _listed(site, f"/variants/{variant}/versions").values():
            path = f"/versions/{entry['id']}"
            version = _get(site, path).json()
            found[path] = {
                "version": version,
                "diff": _get(site, f"{path}/diff", since=entry["parent_id"]).json(),
                # The file holds the uploaded pictures too.
                "file": tomllib.loads(_get(site, f"{path}/file").text),
                "sheets": {
                    name: _get(site, f"{path}/sheets/{name}", format="csv").text
                    for name in version["data"]["sheets"]
                },
            }
    return found


def _seen_from(site, code, token):
    player = site.connect(code, token)
    seen = {"state": player.state, "chat": player.hears("chat")["lines"]}
    player.close()
    return seen


def _replay(browser, code, seat):
    """A long replay comes in parts, whose events overlap."""
    frames, events = [], {}
    while True:
        first = frames[-1]["seq"] + 1 if frames else 1
        part = browser.open(f"/t/{code}/replay/data/", seat=seat, **{"from": first}).json()
        frames += part.pop("frames")
        told = {}
        for event in part.pop("events"):
            told.setdefault(str(event["seq"]), []).append(event)
        events |= told
        if not frames or frames[-1]["seq"] >= part.get("last", 0):
            return part | {"frames": frames, "events": events}


def _tables(site, keys):
    found, browser = {"all": _listed(site, "/tables", "code")}, Browser(site)
    for name, table in keys["tables"].items():
        code = table["code"]
        found[name] = {
            "log": _get(site, f"/tables/{code}/log").json(),
            "seats": [_seen_from(site, code, token) for token in [*table["tokens"], None]],
        }
        if found["all"][code]["status"] != "waiting":
            # While a game goes on, both of these are the spectator's.
            found[name]["replays"] = [_replay(browser, code, seat) for seat in ("", "1")]
    return found


def _feedback(site, keys):
    return {path: _listed(site, path) for path in ("/notes", "/feedback")}


def job_answers(site, job):
    files = ("by_game.csv",) if site.job(job)["study"] == "simulation" else ()
    return {
        "job": site.job(job),
        "files": {name: _get(site, f"/simulations/{job}/files/{name}").text for name in files},
    }


def _jobs(site, keys):
    return {str(job): job_answers(site, job) for job in keys["finished jobs"]}


def _exports(site, keys):
    path = f"/exports/{keys['export']}"
    file = hashlib.sha256(_get(site, f"{path}/file").content).hexdigest()
    return {"export": _get(site, path).json(), "file": file}


STORED = {
    "variants": _variants,
    "tables": _tables,
    "feedback": _feedback,
    "jobs": _jobs,
    "exports": _exports,
}


def routes(site):
    paths = _get(site, "/openapi.json").json()["paths"]
    return {
        f"{method} {path}": operation["operationId"]
        for path, methods in paths.items()
        for method, operation in methods.items()
    }
