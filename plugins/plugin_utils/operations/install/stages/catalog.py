"""The stages of an install, in order."""

from __future__ import annotations

from . import calico, dropped, operator, overlay, windows_affinity, windows_calico, windows_kube_proxy

STAGES = (operator, overlay, calico, windows_affinity, windows_calico, windows_kube_proxy, dropped)
