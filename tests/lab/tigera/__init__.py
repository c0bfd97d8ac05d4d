"""tigera-operator in the lab: the real program where LAB_PROGRAMS has its version, else a stand-in."""

from __future__ import annotations

from contextlib import ExitStack

from tests.lab import real
from tests.lab.control_plane import ControlPlane
from tests.lab.tigera.operator import Operator
from tests.lab.tigera.processes import CalicoApi, RealOperator
from tests.lab.tigera.startup import NodeStartup


class Tigera(ExitStack):
    """The operator, and those effects of its pods that it depends on.

    With `real_nodes`, Calico's API server is left to its own pods.
    """

    def __init__(self, plane: ControlPlane, real_nodes: bool = False) -> None:
        super().__init__()
        self.stand_in, self.real = Operator(plane), RealOperator(plane)
        self._parts = [self.stand_in, NodeStartup(plane, real_nodes)]
        if real.versions("operator", "operator"):
            self._parts += [self.real] if real_nodes else [self.real, CalicoApi(plane)]

    def __enter__(self) -> Tigera:
        if self.real in self._parts:
            real.require_no_route_out()
        for part in self._parts:
            self.enter_context(part)
        return self

    def pause(self) -> None:
        self.stand_in.pause()
        self.real.pause()

    def resume(self) -> None:
        self.stand_in.resume()
        self.real.resume()


def operator_for(plane: ControlPlane, real_nodes: bool = False) -> Tigera:
    return Tigera(plane, real_nodes)
