"""Prove with probe pods that pod traffic flows, and name the nodes where it does not."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace

from ...base.errors import CniError, Stopped
from ...base.files import write_output
from ...base.findings import Finding, some
from ...base.objects import Object, labels_of
from ...base.redact import scrub
from ...base.snapshot import Snapshot
from ...checks.before.identity import wrong_cluster
from ...checks.before.windows_plan import machines_missing
from ...checks.evidence.rule import evaluate
from ...cluster import sources
from ...cluster.declared import windows_pools
from ...cluster.migration import still_on_flannel
from ...engine.outputs import output_file
from ...engine.run import Run
from ...engine.waiting import wait
from ...kube.images import Image, has_login, pull_secret
from ...kube.paths import stub
from ...providers.catalog import running_traffic
from ...settings.common import Registries
from ...settings.verify import ProbeImages, Verify
from . import explain, output
from .faults import locate
from .gaps import gaps
from .images import former_image
from .namespace import temporary_namespace
from .probed import Node, ProbedCluster, why_no_policy
from .probes import Answers
from .results import Result, results, totals
from .session import Session
from .workloads import Workloads, image_for, lifetime


def run(run: Run) -> Object:
    settings = run.settings(Verify)
    try:
        found, findings = _verify(run, settings)
        errors = run.record(findings)
    except CniError as error:
        # Never leave the file of an earlier run to speak for this one.
        _write_junit(run, [], [("verify", str(error))])
        raise
    run.report.sections["verify"] = section = {**totals(found), "results": [asdict(result) for result in found]}
    run.say("\n".join(f"  {line}" for line in output.table(found)))
    failed = {result.node for result in found if result.status == "failed"}
    _write_junit(run, found, [(each.id, each.summary) for each in errors if failed.isdisjoint(each.nodes)])
    if errors:
        raise Stopped(errors)
    return {"verify": section}


def errors_now(run: Run, only: Collection[str] = ()) -> list[Finding]:
    """What the probes find, on those nodes or on all, with nothing shown or reported."""
    run.refresh()
    found = _verify(run, run.settings(Verify), only)[1]
    return [each for each in found if each.severity == "error" and each.id not in run.options.cni_ignore]


def _verify(run: Run, settings: Verify, only: Collection[str] = ()) -> tuple[list[Result], list[Finding]]:
    chosen, registries = run.settings(ProbeImages), run.settings(Registries)
    run.announce()
    run.stop_on(run.record(_wrong_cluster(run)))
    if not settings.verify_node_selector:
        run.record(machines_missing(windows_pools(run.target.cluster, run.live["nodes"])))
    probed = _probed(run, settings)
    probed = replace(probed, nodes=[node for node in probed.nodes if not only or node.name in only])
    images = {node.name: image_for(node, chosen, registries) for node in probed.nodes}
    secrets = _pull_secrets(run, settings, registries, images)
    answers: Answers = {}
    errors: list[Finding] = []
    if run.check_mode:
        probed = replace(probed, untested=dict.fromkeys(images, "check mode starts no pods"))
    else:
        answers, found, errors = _probe(run, settings, probed, images, secrets)
        unpulled = {node for error in errors if error.id == "image-pull" for node in error.nodes}
        if former := {node: image for node in unpulled if (image := former_image(images[node]))}:
            run.say(f"Trying {some({image.destination for image in former.values()})}, which an older mirror holds.")
            second = _probe(run, settings, probed, images | former, secrets)
            if not any(error.id == "image-pull" for error in second[2]):
                answers, found, errors = second
        probed = found
    faults = locate(answers, probed)
    return results(answers, faults, probed), [*errors, *explain.findings(faults, answers, probed)]


def _probe(
    run: Run, settings: Verify, probed: ProbedCluster, images: Mapping[str, Image], secrets: Sequence[Object]
) -> tuple[Answers, ProbedCluster, list[Finding]]:
    untested = {node.name: "the node is not Ready" for node in probed.nodes if node.unready}
    ready = [node for node in probed.nodes if not node.unready]
    if not ready:
        return {}, replace(probed, untested=untested), list(gaps(probed.nodes, {}, images))
    run.require_sure_of_cluster()
    with temporary_namespace(run, lifetime(settings)) as namespace:
        session = Session(
            run, Workloads(namespace, settings, images, secrets, run.templates), ready, settings.verify_timeout
        )
        session.probe(guarded=() if probed.no_policy else {node.name for node in ready} - probed.unguarded)
    untested |= dict.fromkeys(session.troubles, "a probe pod did not run")
    probed = replace(probed, untested=untested, dns_nodes=session.dns_nodes)
    return session.answers, probed, list(gaps(probed.nodes, session.troubles, images))


def _wrong_cluster(run: Run) -> list[Finding]:
    return [each for each in evaluate([wrong_cluster], run.facts(planned=False)).findings if each.severity == "error"]


def _probed(run: Run, settings: Verify) -> ProbedCluster:
    selector = (settings.verify_node_selector or {}).items()

    def selected(live: Snapshot) -> list[Node]:
        return sorted(
            (Node.of(node) for node in live["nodes"] if selector <= labels_of(node).items()), key=lambda n: n.name
        )

    live = run.target.detailed
    if run.playbook == "install" and not run.check_mode:
        live |= wait(
            run,
            "the nodes' network",
            sources.pick("nodes"),
            lambda now: [f"{node.name}: {node.unready}" for node in selected(now) if node.lacks_network],
        )
    if not (nodes := selected(live)):
        raise CniError(
            f"No node has the labels of verify_node_selector, {dict(selector)}. Correct it, or unset it to probe all."
            if selector
            else "The cluster has no nodes to probe. Run again when one has joined."
        )
    return ProbedCluster(
        nodes,
        running_traffic(live),
        why_no_policy(settings.verify_network_policy, live.if_allowed("daemonsets")),
        unguarded=still_on_flannel(live),
    )


def _pull_secrets(run: Run, settings: Verify, registries: Registries, images: Mapping[str, Image]) -> list[Object]:
    secrets = [pull_secret(registries, "", images.values())] if has_login(registries) else []
    if reference := settings.verify_image_pull_secret:
        secret = run.api.get("/api/v1/namespaces/{}/secrets/{}".format(*reference.split("/")))
        if secret is None or "docker" not in secret["type"]:
            fault = "is no pull secret" if secret else "does not exist"
            raise CniError(
                f"verify_image_pull_secret names {reference}, which {fault}. "
                "Name a Secret of the type kubernetes.io/dockerconfigjson."
            )
        secrets.append(stub("v1", "Secret", "copied-login", type=secret["type"], data=secret["data"]))
    return secrets


def _write_junit(run: Run, found: Sequence[Result], errors: Sequence[tuple[str, str]]) -> None:
    if path := output_file(run.task, "verify_junit_file"):
        text = output.junit(found, scrub(errors), run.report.key(run.task.name))
        write_output(path, text, "verify_junit_file")
