"""Wait for a cluster that is being created: its Cluster object, its kubeconfig Secret, then its API."""

from __future__ import annotations

import time

from ...base.errors import CniError
from ...base.objects import dig
from ...cluster.documents import ClusterNotFound
from ...engine.run import Run
from ...engine.waiting import Progress, wait
from ...kube.api import Call, Query
from ...kube.errors import Unreachable

_POLL_SECONDS = 0.5


def run(run: Run) -> None:
    target = run.target
    if not target.management:
        raise CniError("The role tkg_cluster reads the management cluster. Set cni_management_kubeconfig.")
    if run.check_mode:  # nothing is being created in a dry run, so there is nothing to wait for
        run.announce()
        return
    _await_cluster(run)
    if target.uses_secret:
        query = Query(*target.secret_path)
        missing = [f"the Secret {query.name} does not exist yet"]
        wait(
            run,
            "the cluster's kubeconfig",
            {"secret": query},
            lambda found: [] if dig(found.one("secret"), "data", "value") else missing,
            api=target.management,
        )
    _await_api(run)
    # The Cluster gained fields meanwhile, and later calls need their patience.
    target.forget("api", "described")
    run.refresh()


def _await_cluster(run: Run) -> None:
    target, progress = run.target, Progress(run, "the Cluster")
    while True:
        try:
            if target.described:
                run.report.cluster.update(name=target.described.name, namespace=target.described.namespace)
            return
        except ClusterNotFound as error:
            # Without a name, or without Cluster API, no wait can end well.
            served = target.management and target.management.preferred_version("cluster.x-k8s.io")
            if not (target.settings.cni_cluster_name and served):
                raise
            _pause(progress, error)


def _await_api(run: Run) -> None:
    progress = Progress(run, "the cluster's API")
    run.api.patience = run.api.first_patience = 0
    while True:
        try:
            # kubeadm's admin kubeconfig gets its rights a moment after the API first answers.
            reply = run.api.call(Call("GET", "/api/v1/namespaces/kube-system", allow=(403, 404)))
            if reply.ok or not run.target.uses_secret:
                return
            _pause(progress, CniError(reply.message))
        except Unreachable as error:
            _pause(progress, error)


def _pause(progress: Progress, error: CniError) -> None:
    if progress.left <= 0:
        raise progress.timed_out([str(error)])
    progress.show([str(error)])
    time.sleep(_POLL_SECONDS)
