"""Rewrite a cluster's file so that TKG installs no CNI."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.objects import Object
from ...engine.outputs import output_file
from ...engine.run import Run
from ...engine.slips import unknown_variables
from ...settings.export import RESOURCE_SET, Export
from ...settings.prepare import Prepare
from .cluster_file import ClusterFile
from .delivery import resource_set_for
from .objections import objections


def run(run: Run) -> Object:
    given, wanted = run.target.settings, run.settings(Prepare)
    if not given.cni_cluster_file:
        raise CniError(
            "prepare needs the cluster's file. Set cni_cluster_file, as in -e cni_cluster_file=cluster.yaml."
        )
    file = ClusterFile(
        given.cni_cluster_file, given.cni_cluster_name, given.cni_cluster_namespace, given.cni_cluster_vars
    )
    run.report.describe(file.facts)
    run.stop_on(run.record(objections(file, run.target.management)))

    output_file(run.task, "cni_report_file")
    run.record(unknown_variables(run.task))
    dest = output_file(run.task, "cni_cluster_dest")
    rewrite = file.without_cni(str(dest) if dest else None, wanted.tkg_tkr_name)
    if run.settings(Export).export_format == RESOURCE_SET:
        delivery = resource_set_for(run, rewrite.facts)
        rewrite = file.without_cni(str(dest) if dest else None, wanted.tkg_tkr_name, delivery)
    for warning in rewrite.warnings:
        run.warn(warning)
    backup = None if run.check_mode else rewrite.save()
    run.report.describe(rewrite.facts)
    if rewrite.changed:
        change = {
            "action": "update" if rewrite.exists else "create",
            "kind": "File",
            "namespace": "",
            "name": rewrite.dest,
        }
        run.note_change(change, {"prepared": rewrite.diff} if rewrite.diff else None)
    if backup:
        run.report.sections["backup_file"] = backup
        run.say(f"The old file is kept as {backup}")
    return {"dest": rewrite.dest}
