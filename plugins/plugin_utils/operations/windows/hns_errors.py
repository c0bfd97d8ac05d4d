"""HNS failure codes as sentences."""

from __future__ import annotations

_MEANINGS = {
    0x803B0001: "HNS did not find the network; it was deleted meanwhile, so run again",
    0x803B0002: "HNS did not find the endpoint; it was deleted meanwhile, so run again",
    0x803B0004: "HNS did not find the virtual switch; reboot the node and run again",
    0x803B0006: (
        "HNS did not find the network adapter, or another virtual switch holds it. Compare Get-NetAdapter on the "
        "node, and name the adapter (with teaming, the team's) in windows_hns_adapter"
    ),
    0x803B000A: "HNS rejected the network as invalid",
    0x803B000B: "HNS does not offer this type of network; install the Containers feature and current Windows updates",
    0x803B0010: "HNS already has a network of that name; Calico made it meanwhile, so run again",
    0x803B0015: "this Windows build does not support the request; install current Windows updates",
    0x803B001B: "HNS could not read the request",
    0x803B0020: "the HNS service has stopped; run Start-Service hns on the node",
    0x80070005: "access was denied; the user must be in the Administrators group",
    0x800706B5: "the HNS service does not answer; run Start-Service hns on the node",
    0x800706BA: "the HNS service does not answer; run Start-Service hns on the node",
    0x800706D9: "a service that HNS needs is not running; start the Windows Defender Firewall service (mpssvc)",
}


def explain(code: int | None, message: str) -> str:
    """`code` may be signed, as the native call returns it, or unsigned, as replies carry it."""
    said = message.strip().rstrip(":.")
    if not code:
        return said
    code &= 0xFFFFFFFF
    return f"{_MEANINGS.get(code, 'HNS refused the request')} (0x{code:08X}, {said})"
