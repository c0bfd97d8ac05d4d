"""Every group of settings, the collection-wide ones first."""

from __future__ import annotations

from . import calico, common, doctor, flannel, fleet, lifecycle, mirror, networking, prepare, underlay, verify, windows
from .base import Settings

GROUPS: tuple[type[Settings], ...] = (
    common.Target,
    common.RunOptions,
    common.Network,
    common.Registries,
    common.Downloads,
    common.OwnFiles,
    common.Install,
    fleet.Fleet,
    calico.CalicoRelease,
    calico.Operator,
    calico.Calico,
    networking.Bgp,
    networking.Dataplane,
    networking.Components,
    networking.Retiring,
    networking.ExtraObjects,
    doctor.Doctor,
    flannel.FlannelRelease,
    flannel.Flannel,
    lifecycle.Backup,
    lifecycle.Consent,
    lifecycle.Guarding,
    lifecycle.Rollback,
    lifecycle.Uninstall,
    mirror.Mirror,
    mirror.RegistryAccess,
    mirror.ImageCheck,
    prepare.Prepare,
    underlay.Underlay,
    underlay.NodeChecks,
    verify.ProbeImages,
    verify.Verify,
    windows.CalicoWindows,
    windows.KubeProxyWindows,
    windows.WindowsAccess,
    windows.WindowsHns,
    windows.HealthChecks,
)
