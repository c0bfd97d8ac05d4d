"""Write what install would apply, for something else to deliver."""

from __future__ import annotations

from pathlib import Path

from ...base.errors import CniError
from ...base.files import to_yaml
from ...base.findings import Finding, some
from ...base.objects import Object, name_of
from ...base.redact import scrub
from ...engine.outputs import place
from ...engine.run import Run
from ...settings.export import RESOURCE_SET, Export
from . import resource_set, trees
from .contents import Contents, contents, has_secret
from .folder import File, bring_up_to_date

_NOTICE = "podnet.cni.export writes this file, and the next export undoes an edit."
_GUIDE = "APPLY.md"
_WHERE = {
    "kustomize": "With the cluster's own kubeconfig, in this order, and never with `--prune`:",
    "argocd": "Commit this folder. Then, on the cluster where Argo CD runs:",
    "flux": "Commit this folder. Then, on the cluster where Flux 2.5 or later runs:",
    RESOURCE_SET: "On the management cluster:",
}


def run(run: Run) -> Object:
    settings = run.settings(Export)
    if not settings.export_dir:
        raise CniError("export needs a folder to write to. Set export_dir, as in -e export_dir=clusters/shop/cni.")
    if scrub(settings.export_repo_url) != settings.export_repo_url and ":" in _user(settings.export_repo_url or ""):
        raise CniError("export_repo_url holds a password. Take it out: Argo CD keeps a repository's login itself.")
    run.target.offline_allowed = run.only_looks = True
    found, folder, cluster = contents(run), place(run.task, settings.export_dir), run.target.cluster
    label: dict[str, str] = {}
    if settings.export_format == RESOURCE_SET:
        label = resource_set.label_for(run, cluster)
        # Numbered, so that `kubectl apply -f .` makes the set last.
        documents = {f"{n:03}-{name_of(obj)}.yaml": [obj] for n, obj in enumerate(resource_set.objects(run, found), 1)}
        where = f" --namespace {cluster.namespace}" * bool(cluster.namespace)
        labelling = f"kubectl label{where} clusters.cluster.x-k8s.io {cluster.name} {'='.join(*label.items())}"
        commands = ["kubectl apply -f .", f"{labelling} --overwrite"]
    else:
        delivery = trees.Delivery(settings, cluster.name or "kubernetes", cluster.namespace or "default")
        documents, commands = trees.tree(found, delivery), trees.commands(found, settings.export_format)
        run.record(_unknowns(delivery, folder))
    files = {
        name: File(f"# {_NOTICE}\n{to_yaml(*objects, sort_keys=True)}", any(map(has_secret, objects)))
        for name, objects in documents.items()
    }
    files[_GUIDE] = File(_guide(_WHERE[settings.export_format], commands, found))
    bring_up_to_date(run, folder, files, cluster.name and run.report.key(run.task.name))
    name_secrets(run, found)
    run.say(f"{folder / _GUIDE} says how to deliver it. {_WHERE[settings.export_format]}\n  " + "\n  ".join(commands))
    result = {"format": settings.export_format, "files": sorted(files), "secrets": found.secrets, "label": label}
    run.report.sections["export"] = result
    return result


def _user(url: str) -> str:
    return url.partition("://")[2].rpartition("@")[0]


def name_secrets(run: Run, found: Contents) -> None:
    if found.secrets:
        summary = f"The cluster needs Secrets that are not written: {some(found.secrets)}"
        remedy = "Supply them as you do other Secrets. export_secrets: true writes those that come from variables."
        run.record([Finding("export-incomplete", "warning", summary, tuple(found.secrets), remedy)])


def _unknowns(delivery: trees.Delivery, folder: Path) -> list[Finding]:
    settings, found = delivery.settings, []
    if settings.export_format == "argocd" and not settings.export_repo_url:
        found.append(("The Application names no repository, so Argo CD cannot sync it", "Set export_repo_url."))
    is_there = folder.absolute().as_posix().endswith(f"/{delivery.path}")
    if settings.export_format != "kustomize" and not settings.export_repo_path and not is_there:
        summary = f"The files are taken to lie at {delivery.path} in the repository"
        found.append((summary, "Put them there, or set export_repo_path."))
    return [Finding("export-incomplete", "warning", summary, (), remedy) for summary, remedy in found]


def _guide(where: str, commands: list[str], found: Contents) -> str:
    parts = [f"<!-- {_NOTICE} -->", "# The pod network", where, "\n".join(["```sh", *commands, "```"])]
    if found.secrets:
        parts += ["The cluster needs these Secrets too:", "\n".join(f"- `{name}`" for name in found.secrets)]
    return "\n\n".join(parts) + "\n"
