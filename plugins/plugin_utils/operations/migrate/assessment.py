"""What a migration will do, in words for someone who must approve it."""

from __future__ import annotations

from dataclasses import asdict

from ...base import screen
from ...base.files import to_yaml, write_output
from ...base.findings import some
from ...base.objects import Object, name_of
from ...cluster.migration import SWITCHED, step_of
from ...engine.outputs import output_file
from .way import NodeByNode, Outline, Way


def _outline(way: Way, action: str, is_limited: bool) -> Outline:
    old, forward = way.record.source.title(), way.outline()
    drains = isinstance(way, NodeByNode)
    if action == "rollback":
        back = (
            f"drain it, put it back on {old}, recreate its other pods, prove traffic, uncordon"
            if drains
            else "give it its old agent again"
        )
        rest = () if is_limited else (f"Remove Calico and its operator, and put {old}'s objects back as they were.",)
        disruption = "Each of those nodes' pods is evicted once." if drains else "No pod is touched."
        return Outline(f"Go back to {old}.", (f"For each node that has moved: {back}.", *rest), disruption, "None.")
    if action == "finish":
        steps = (
            "Have TKG let go of the CNI, if it installed it.",
            f"Remove what is left of {old}, from the API and the nodes.",
        )
        return Outline("End the migration.", steps, "No pod is evicted.", "This run.")
    return forward


def show(way: Way, action: str, due: list[Object], is_limited: bool) -> None:
    run, outline = way.run, _outline(way, action, is_limited)
    policies = way.policies() if action == "switch" else []
    run.report.sections["migration"] = {
        "source": way.record.source,
        "action": action,
        **asdict(outline),
        "policies": policies,
    }
    lines = [screen.wrapped("Method:     ", outline.method)]
    lines += [screen.wrapped(f"Step {number}:     ", step) for number, step in enumerate(outline.steps, 1)]
    if isinstance(way, NodeByNode) and action != "finish":
        lines.append(screen.wrapped("Nodes:      ", some(map(name_of, due), 50) or "none are left for this run"))
    lines += [
        screen.wrapped("Disruption: ", outline.disruption),
        screen.wrapped("No return:  ", outline.point_of_no_return),
    ]
    run.say("\n".join([f"From {way.record.source.title()} to Calico {run.plan.cni.version}: {action}", *lines]))
    if action == "switch" and (path := output_file(run.task, "migrate_policy_file")):
        write_output(
            path, to_yaml(*policies) if policies else "# The migration makes no policy.\n", "migrate_policy_file"
        )


def nodes_by_side(nodes: list[Object]) -> Object:
    switched = [name_of(node) for node in nodes if step_of(node) == SWITCHED]
    return {"switched": switched, "remaining": [name for name in map(name_of, nodes) if name not in switched]}
