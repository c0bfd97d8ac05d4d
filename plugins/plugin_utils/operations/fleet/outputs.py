"""Keep the files of a fleet's clusters apart where the user named one place for all of them."""

from __future__ import annotations

import os

# Each variable, and whether it names a folder.
OUTPUTS = {
    "cni_report_file": False,
    "cni_render_dir": True,
    "cni_cluster_dest": False,
    "verify_junit_file": False,
    "doctor_bundle_file": False,
}


def own_place(variable: str, path: str) -> str:
    """report.json becomes report-{cluster}.json, and a folder gets a subfolder."""
    path = path.strip()
    if not path or "{cluster}" in path:
        return path
    if OUTPUTS[variable]:
        return os.path.join(path, "{cluster}")
    stem, suffix = os.path.splitext(path)
    return f"{stem}-{{cluster}}{suffix}"
