"""How pod traffic crosses between nodes. Checks, probes and remedies all take it from here."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Opening:
    """Something that the network between the nodes must let through."""

    # As "udp/4789"; None for what has no port.
    port: str | None
    use: str
    # Used only between subnets, so that it may rightly be closed within one.
    between_subnets: bool = False
    # False for what the agents need but no packet of a pod waits on.
    carries_pods: bool = True

    def __str__(self) -> str:
        return f"{self.port.upper().replace('/', ' ')} ({self.use})" if self.port else self.use


@dataclass(frozen=True)
class Traffic:
    """The defaults stand for a CNI of which nothing is known."""

    openings: tuple[Opening, ...] = ()
    # The bytes that encapsulation adds to a packet.
    overhead: int = 0
    # The pods' MTU, where it is fixed.
    mtu: int | None = None
    mtu_variable: str = "the CNI's MTU"
    vxlan_device: str | None = None

    @property
    def ports(self) -> dict[str, Opening]:
        return {opening.port: opening for opening in self.openings if opening.port}

    @property
    def to_allow(self) -> str:
        """For the remedy of traffic that is blocked."""
        known = " and ".join(str(opening) for opening in self.openings if opening.carries_pods)
        return known or "the CNI's traffic (UDP 4789 or 8472 for VXLAN, TCP 179 for BGP)"
