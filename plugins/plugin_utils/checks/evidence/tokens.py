"""Why a node's CNI token goes stale, and what stops it for good."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.objects import Object, dig, name_of, namespace_of, pod_spec, qualified
from ...base.snapshot import Snapshot
from ...base.versions import numbers
from ...cluster.agents import Agent
from ...kube.images import split_tag
from .workloads import environment, main_container

# A cause, and its fix.
Cause = tuple[str, str]


def lasting_causes(agent: Agent, live: Snapshot) -> list[Cause]:
    """What the cluster shows to be wrong; else the one cause that is left for its version."""
    container = main_container(agent.daemonset)
    tag = split_tag(container.get("image", ""))[1]
    installation = live.one_if_allowed("installation")
    version = numbers(tag) or numbers(dig(installation, "status", "calicoVersion"))
    return list(_defects(agent, version, live)) or [_invalidated(agent, version)]


def _text(version: tuple[int, ...]) -> str:
    return "Calico v" + ".".join(map(str, version)) if version else "Calico of an unknown version"


def _defects(agent: Agent, version: tuple[int, ...], live: Snapshot) -> Iterator[Cause]:
    daemonset = agent.daemonset
    variables = environment(main_container(daemonset))
    if str(dig(variables, "CALICO_MANAGE_CNI", "value")).lower() == "false":
        yield (
            "CALICO_MANAGE_CNI=false switches the token's refresher off",
            f"remove CALICO_MANAGE_CNI from the DaemonSet {qualified(daemonset)}",
        )
    if version and agent.windows and version < (3, 27, 3):
        yield f"{_text(version)} never refreshes the token on Windows", "upgrade to Calico v3.27.3 or later"
    elif version and version < (3, 23, 2):
        fixed = "v3.23.3" if agent.runs_flanneld else "v3.23.2"
        yield (
            f"{_text(version)} gives the plugin its pod's own token, which dies with the pod",
            f"upgrade to Calico {fixed} or later",
        )
    elif version == (3, 23, 2) and agent.runs_flanneld:
        yield "Canal v3.23.2 asks for the token of the wrong account", "upgrade to Calico v3.23.3 or later"
    elif "token_rbac" not in live.denied:
        yield from _missing_right(daemonset, variables, version, live["token_rbac"])


def _missing_right(
    daemonset: Object, variables: dict[str, Object], version: tuple[int, ...], rbac: list[Object]
) -> Iterator[Cause]:
    where, account = namespace_of(daemonset), pod_spec(daemonset).get("serviceAccountName") or "default"
    default = "calico-node" if version and version < (3, 26) else "calico-cni-plugin"
    named = variables.get("CALICO_CNI_SERVICE_ACCOUNT")
    holder = (named.get("value") or account) if named else default
    roles = {(each["kind"], namespace_of(each), name_of(each)) for each in rbac if _mints(each, holder)}
    for binding in (each for each in rbac if _binds(each, where, account)):
        kind, name = binding["roleRef"]["kind"], binding["roleRef"]["name"]
        if (kind, where if kind == "Role" else "", name) in roles:
            return
    yield (
        f"no role lets the ServiceAccount {where}/{account} create tokens for {holder}",
        f"grant {where}/{account} `create` on serviceaccounts/token for {holder}",
    )


def _mints(role: Object, holder: str) -> bool:
    return any(
        {"", "*"} & set(rule.get("apiGroups") or [])
        and {"serviceaccounts/token", "*/token", "*"} & set(rule.get("resources") or [])
        and {"create", "*"} & set(rule.get("verbs") or [])
        and holder in (rule.get("resourceNames") or [holder])
        for rule in role.get("rules") or []
    )


def _binds(binding: Object, where: str, account: str) -> bool:
    names = ("system:serviceaccounts", f"system:serviceaccounts:{where}", f"system:serviceaccount:{where}:{account}")
    return namespace_of(binding) in ("", where) and any(
        subject["name"] in names
        or (subject["name"], subject.get("namespace") or namespace_of(binding)) == (account, where)
        for subject in binding.get("subjects") or []
    )


def _invalidated(agent: Agent, version: tuple[int, ...]) -> Cause:
    if agent.windows or version >= (3, 32, 1) or (3, 31, 6) <= version < (3, 32):
        return (
            f"no known defect of {_text(version)} explains it",
            "look for what invalidates tokens: a node's clock, a new signing key, a recreated ServiceAccount",
        )
    sooner = ", or shorten CNI_TOKEN_REFRESH_INTERVAL" if version >= (3, 30) else ""
    return (
        f"{_text(version)} does not notice an invalidated token until its next renewal, up to 12 hours later",
        f"upgrade to Calico v3.31.6, v3.32.1 or later{sooner}",
    )
