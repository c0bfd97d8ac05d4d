"""Write kube-proxy-windows. It is not waited for here: it starts only once Calico has made its network."""

from __future__ import annotations

from ...engine.converge import converge
from ...engine.run import Run
from .stages import windows_kube_proxy


def run(run: Run) -> None:
    if windows_kube_proxy.applies(run.plan):
        converge(run, windows_kube_proxy)
    else:
        run.say("The cluster has no Windows nodes. Set cni_windows: true to install kube-proxy ahead of them.")
