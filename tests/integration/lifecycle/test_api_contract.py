"""The API client, its watches and the Lease, through the faulty proxy to the real server."""

import os
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.engine import converge, lock
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.run import Run
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.task import Task
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.waiting import TimedOut, wait
from ansible_collections.podnet.cni.plugins.plugin_utils.kube import api as api_module
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.api import Query
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.changes import Want, pending, write
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.errors import Conflict, Unauthorized, Unreachable
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.lease import Holder, Lease

from tests.lab import faulty
from tests.lab.client import new, timestamp
from tests.lab.faulty import FaultyProxy
from tests.lab.process import wait_for

MAPS = "/api/v1/namespaces/default/configmaps"
LEASE = ("Lease", "podnet-cni", "kube-system")


@pytest.fixture(scope="module")
def plane(module_lab):
    return module_lab.control_plane()


@pytest.fixture
def proxy(plane):
    with FaultyProxy(plane) as proxy:
        yield proxy
    plane.api.delete(*LEASE)
    plane.api.request("DELETE", MAPS)


@pytest.fixture
def make_run(proxy, tmp_path):
    def make(name="localhost", **variables):
        variables = {"cni_kubeconfig": str(proxy.kubeconfig), "cni_timeout": 120, "cni_backup": False, **variables}
        return Run(Task(variables.get, tmp_path, name=name, environ={}))

    return make


def first(count, fault, when=lambda request: True):
    faults = iter([fault] * count)
    return lambda request: next(faults, None) if when(request) else None


def config_map(name, **data):
    return new("ConfigMap", name, "default", data=data)


@pytest.mark.parametrize("fault", [408, 500, 502, 503, 504, faulty.RESET, faulty.LOST, faulty.CUT_SHORT])
def test_a_write_is_sent_again(plane, proxy, make_run, fault):
    proxy.choose = first(2, fault, lambda request: request.is_write)
    api = make_run().api
    write(api, pending(api, [Want(config_map("a", key="1"))]), dry_run=False)
    assert [request.fault for request in proxy.requests if request.is_write] == [fault, fault, None]
    assert plane.api.get("ConfigMap", "a", "default")["data"] == {"key": "1"}


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(proxy, make_run, as_date):
    api, started = make_run().api, time.time()
    proxy.choose, proxy.retry_after = first(1, 429), formatdate(started + 2, usegmt=True) if as_date else "1"
    assert api.get("/version")["major"] == "1"
    assert time.time() - started >= 1


def test_a_retry_after_beyond_our_patience_fails_without_asking_again(proxy, make_run):
    proxy.choose, proxy.retry_after = first(1, 429), "3600"
    with pytest.raises(Unreachable, match="keeps answering 429 to GET /version"):
        make_run().api.get("/version")
    assert len(proxy.requests) == 1


@pytest.mark.parametrize(
    ("fault", "phrase"),
    [(503, "keeps answering 503"), (faulty.STALL, "cni_request_timeout"), (faulty.TRICKLE, "cni_request_timeout")],
)
def test_a_server_that_never_recovers_ends_the_call(proxy, make_run, fault, phrase):
    proxy.choose = lambda request: fault
    api = make_run(cni_request_timeout=2).api
    api.patience = api.first_patience = 0.5
    with pytest.raises(Unreachable, match=phrase):
        api.get("/version")


def test_a_later_task_is_patient_with_a_server_that_an_earlier_one_reached(proxy, make_run):
    def impatient():
        api = make_run().api
        api.first_patience, proxy.choose = 0, first(1, faulty.RESET)
        return api.get("/version")

    with pytest.raises(Unreachable):
        impatient()
    make_run().api.get("/version")
    assert impatient()["major"] == "1"


def test_a_wrong_token_is_not_tried_again(proxy, make_run):
    proxy.token_for = lambda token: "wrong"
    with pytest.raises(Unauthorized, match="log in again"):
        make_run().api.get(MAPS)
    assert len(proxy.requests) == 1


def test_an_expired_continue_token_restarts_the_list(plane, proxy, make_run, monkeypatch):
    monkeypatch.setattr(api_module, "PAGE", 2)
    for name in "abcde":
        plane.api.create(config_map(name))

    def expire_once(request):
        if "continue" in request.query and plane.api.get("ConfigMap", "a", "default"):
            plane.api.delete("ConfigMap", "a", "default")
            return 410
        return None

    proxy.choose = expire_once
    assert [obj["metadata"]["name"] for obj in make_run().api.list(MAPS)] == list("bcde")
    assert len(proxy.requests) == 4
    proxy.choose = lambda request: 410 if "continue" in request.query else None
    with pytest.raises(CniError, match="410"):
        make_run().api.list(MAPS)


def wait_for_map(run, **options):
    return wait(run, "b", {"maps": Query(MAPS)}, lambda live: [] if live["maps"] else ["no map yet"], **options)


@pytest.mark.parametrize("fault", [None, 410, 429, 500, faulty.EXPIRED, faulty.RESET, faulty.LOST, faulty.CUT_SHORT])
def test_a_change_during_a_broken_watch_is_seen(plane, proxy, make_run, fault):
    def change_and_break(request):
        if request.is_watch:
            plane.api.apply(config_map("b"))
            return fault
        return None

    proxy.choose = change_and_break
    assert wait_for_map(make_run()).one("maps")["metadata"]["name"] == "b"
    assert [request.is_watch for request in proxy.requests] == [False, True, *([False] if fault else [])]
    if fault == 429:
        assert proxy.requests[2].at - proxy.requests[1].at >= 1


def test_a_wait_outlasts_an_outage_and_the_403s_of_a_starting_server(plane, proxy, make_run):
    run, script = make_run(), iter([None, faulty.RESET, 503, 403])

    def outage(_request):
        fault = next(script, None)
        if fault == 403:
            plane.api.create(config_map("b"))
        return fault

    run.api.patience, proxy.choose = 0, outage
    assert wait_for_map(run)["maps"]


def test_a_watch_that_stalls_ends_with_the_wait(proxy, make_run):
    proxy.choose = lambda request: faulty.STALL if request.is_watch else None
    with pytest.raises(TimedOut, match="no map yet"):
        wait_for_map(make_run(), seconds=1)


def test_a_conflict_is_decided_again_on_what_the_other_writer_left(plane, make_run):
    plane.api.create(config_map("a", count="1"))
    run, seen = make_run(), []

    def doubled():
        live = plane.api.get("ConfigMap", "a", "default")
        seen.append(live["data"]["count"])
        if len(seen) == 2:
            plane.api.patch("ConfigMap", "a", {"data": {"count": "5"}}, "default")
        wanted = config_map("a", count=str(int(seen[-1]) * 2))
        return pending(run.api, [Want(wanted, "merge", live["metadata"]["resourceVersion"])])

    converge.settle(run, doubled)
    assert (seen, plane.api.get("ConfigMap", "a", "default")["data"]) == (["1", "1", "5"], {"count": "10"})


def lease(make_run, name, pid=None, seconds=600):
    return Lease(make_run().api, Holder(pid or os.getpid(), name), seconds)


def holder(plane):
    return plane.api.get(*LEASE)["spec"]["holderIdentity"]


def test_of_many_who_try_at_once_one_gets_the_lease_and_the_others_are_told_who(plane, make_run):
    refusals = []

    def take(name):
        try:
            lease(make_run, name).acquire(0, print)
        except CniError as error:
            refusals.append(str(error))

    threads = [threading.Thread(target=take, args=(f"run-{number}",)) for number in range(6)]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    assert [holder(plane) in text for text in refusals] == [True] * 5


def test_an_expired_lease_is_taken_and_its_old_holder_neither_renews_nor_releases_it(plane, make_run):
    old, other = lease(make_run, "old"), lease(make_run, "other")
    old.acquire(0, print)
    assert old.renew()
    plane.api.patch(*LEASE[:2], {"spec": {"renewTime": timestamp(601).replace("Z", ".000000Z")}}, LEASE[2])
    other.acquire(0, print)
    assert not old.renew()
    old.release()
    assert "other" in holder(plane)
    other.release()
    assert plane.api.get(*LEASE) is None


def test_a_dead_process_of_this_machine_gives_way_at_once_and_one_elsewhere_does_not(plane, make_run):
    process = subprocess.Popen([sys.executable, "-c", ""])
    process.wait()
    lease(make_run, "dead", process.pid).acquire(0, print)
    lease(make_run, "next").acquire(0, print)
    elsewhere = {"metadata": {"annotations": {"podnet.cni/process": f"other-machine/1/{process.pid}"}}}
    plane.api.patch(*LEASE[:2], elsewhere, LEASE[2])
    with pytest.raises(CniError, match="run next"):
        lease(make_run, "third").acquire(0, print)


def test_only_an_abandoned_lease_is_swept(plane, make_run):
    lease(make_run, "other").acquire(0, print)
    lock.sweep(make_run())
    plane.api.patch(*LEASE[:2], {"spec": {"renewTime": timestamp(601).replace("Z", ".000000Z")}}, LEASE[2])
    lock.sweep(make_run())
    assert plane.api.get(*LEASE) is None


def test_a_lease_whose_answer_was_lost_is_still_ours(plane, proxy, make_run):
    proxy.choose = first(1, faulty.LOST, lambda request: request.is_write)
    lease(make_run, "mine").acquire(0, print)
    assert "mine" in holder(plane)


def test_a_wait_keeps_the_lease_alive(plane, make_run):
    run = make_run(cni_lease_seconds=5)
    lock.take(run)
    taken = plane.api.get(*LEASE)["spec"]["renewTime"]
    waiter = threading.Thread(target=wait_for_map, args=(run,))
    waiter.start()
    wait_for(lambda: plane.api.get(*LEASE)["spec"]["renewTime"] > taken, "a renewal")
    plane.api.create(config_map("b"))
    waiter.join()


def test_a_run_that_lost_its_lease_writes_no_more(plane, make_run):
    run = make_run()
    lock.take(run)
    run.memory.lease_renewed -= 3600
    plane.api.patch(*LEASE[:2], {"spec": {"holderIdentity": "someone else"}}, LEASE[2])
    with pytest.raises(Conflict, match="Lease ran out"):
        converge.apply(run, pending(run.api, [Want(config_map("a"))]))
    assert plane.api.get("ConfigMap", "a", "default") is None
