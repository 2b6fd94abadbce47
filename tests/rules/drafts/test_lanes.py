"""The children that read drafts: their limits, and how designers share them."""

import os
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from rules.drafts import checking, children, lanes
from rules.drafts.children import Overrun
from rules.drafts.lanes import MAX_WAITING, Lane, Superseded
from rules.problems import Refused
from rules.vetting import Busy
from tests.rules.drafts import tasks
from tests.rules.drafts.texts import draft
from tests.sites import wait_for


@pytest.fixture(scope="module")
def lane():
    lane = Lane(1, seconds=5, niceness=1)
    yield lane
    lane.close()


class Queue:
    """Sends tasks to a lane, one after the other. None of them ends before `order` is asked for."""

    def __init__(self, lane, folder, threads):
        self.lane, self.folder, self.threads = lane, folder, threads
        self.sent = {}

    def send(self, designer, name, page="", waiting=None):
        call = (designer, page, tasks.note, self.folder, name)
        self.sent[name] = self.threads.submit(self.lane.run, *call)
        if waiting is None:
            wait_for((self.folder / f"{name} began").exists, "the task to begin")
        else:
            wait_for(lambda: self.lane.waiting == waiting, "the task to wait")
        return self.sent[name]

    def order(self):
        (self.folder / "go").touch()
        self.threads.shutdown()
        return (self.folder / "order").read_text().split()


@pytest.fixture
def queue(lane, tmp_path):
    with ThreadPoolExecutor(20) as threads:
        yield Queue(lane, tmp_path, threads)
        (tmp_path / "go").touch()


def test_a_child_checks_drafts_without_django_and_outlives_a_refusal(lane):
    child = lane.run("ann", "", os.getpid)
    assert child != os.getpid()
    assert psutil.Process(child).nice() == min(19, os.nice(0) + 1)
    assert lane.run("ann", "", checking.check, draft())["counts"] == [2, 3]
    assert not {"django", "celery"} & {*lane.run("ann", "", tasks.loaded)}
    with pytest.raises(Refused, match="line 3: No"):
        lane.run("ann", "", tasks.refuse)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        lane.run("ann", "", divmod, 1, 0)
    assert lane.run("ann", "", "os:getpid") == child


def test_whoever_was_served_longest_ago_goes_next(queue):
    queue.send("ann", "a1")
    for waiting, name in enumerate(["a2", "a3", "b1", "b2", "c1"], 1):
        queue.send({"a": "ann", "b": "ben", "c": "cy"}[name[0]], name, waiting=waiting)
    assert queue.order() == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_a_newer_draft_takes_the_place_of_the_same_pages_older_one(queue):
    queue.send("dee", "running", "tab")
    older = queue.send("dee", "older", "tab", waiting=1)
    queue.send("dee", "other-tab", "second tab", waiting=2)
    queue.send("eve", "other-designer", "tab", waiting=3)
    queue.send("dee", "newer", "tab", waiting=3)
    with pytest.raises(Superseded):
        older.result(60)
    assert queue.order() == ["running", "other-designer", "newer", "other-tab"]


def test_one_designer_cannot_fill_the_queue_and_nobody_waits_for_ever(queue, lane, monkeypatch):
    queue.send("fay", "running")
    for number in range(1, MAX_WAITING + 1):
        queue.send("fay", f"f{number}", waiting=number)
    with pytest.raises(Busy, match="at most 8"):
        lane.run("fay", "", os.getpid)
    monkeypatch.setattr(lanes, "WAIT_SECONDS", 0.01)
    with pytest.raises(Busy, match="too busy"):
        lane.run("gus", "", os.getpid)
    assert len(queue.order()) == MAX_WAITING + 1


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (tasks.spin, "took over 0.2 seconds"),
        pytest.param(tasks.hoard, "took over 500 MB", marks=pytest.mark.slow),
        pytest.param(tasks.crash, "crashed", marks=pytest.mark.slow),
    ],
)
def test_a_child_that_overruns_is_killed_and_replaced(lane, monkeypatch, task, message):
    first = lane.run("ann", "", os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(lane, "seconds", 0.2)
        with pytest.raises(Overrun, match=message):
            lane.run("ann", "", task)
    assert not psutil.pid_exists(first)
    assert lane.run("ann", "", os.getpid) != first


@pytest.mark.slow
def test_a_child_that_only_waits_is_killed_too(lane, monkeypatch, tmp_path):
    first = lane.run("ann", "", os.getpid)
    monkeypatch.setattr(children, "PATIENCE", 0.02)
    with pytest.raises(Busy):
        lane.run("ann", "", tasks.note, tmp_path, "never")
    assert not psutil.pid_exists(first)


@pytest.mark.slow
def test_one_designer_leaves_the_other_child_free(tmp_path):
    lane = Lane(2, seconds=5, niceness=1)
    with ThreadPoolExecutor(3) as threads:
        queue = Queue(lane, tmp_path, threads)
        queue.send("ann", "a1")
        queue.send("ann", "a2", waiting=1)
        assert lane.run("ben", "", abs, -1) == 1
        assert queue.order() == ["a1", "a2"]
    lane.close()


@pytest.mark.slow
def test_a_child_is_replaced_once_the_engine_is_built_or_it_has_grown_or_idled(monkeypatch):
    lane = Lane(1, seconds=5, niceness=1)
    monkeypatch.setattr(children, "build_ready", lambda: False)
    interpreted = lane.run("ann", "", os.getpid)
    monkeypatch.setattr(children, "build_ready", lambda: True)
    compiled = lane.run("ann", "", os.getpid)
    assert not psutil.pid_exists(interpreted)

    with monkeypatch.context() as patch:
        patch.setattr(children, "RETIRED_AT_MEGABYTES", 1)
        assert lane.run("ann", "", os.getpid) == compiled
    assert not psutil.pid_exists(compiled)

    monkeypatch.setattr(lanes, "IDLE_SECONDS", 0.01)
    idle = lane.run("ann", "", os.getpid)
    wait_for(lambda: not psutil.pid_exists(idle), "the idle child to end")
