"""The hold that `install` puts on a MachineHealthCheck, as Cluster API's core controller takes it."""

from tests.lab import real, seed
from tests.lab.client import condition
from tests.lab.process import wait_for

CHECK = "windows-cluster-md-0"


def test_a_held_check_condemns_no_machine_until_it_is_released(lab):
    cluster, management = lab.cluster(), lab.management()
    management.add_cluster()
    management.add_bootstrap()
    management.add_kubeconfig_secret(cluster.kubeconfig)
    management.add_machines(cluster.api.list("Node"))
    management.provision()
    management.add_health_check()
    lab.enter_context(management.controller(cluster.plane))
    variables = {"cni_management_kubeconfig": str(management.kubeconfig), "cni_cluster_name": "windows-cluster"}

    def check():
        return management.api.get("MachineHealthCheck", CHECK, "default")

    def condemned():
        """The Machines that their owner is asked to replace."""
        asked = (each for each in management.api.list("Machine") if condition(each, "OwnerRemediated"))
        return {machine["metadata"]["name"] for machine in asked}

    wait_for(lambda: check().get("status", {}).get("expectedMachines") == 3, "the controller to find the Machines")
    cluster.operator.pause()
    install = cluster.start("install", variables)
    wait_for(lambda: check()["metadata"].get("annotations") or install.process.poll() is not None, "the hold")
    wait_for(lambda: cluster.api.list("Installation") or install.process.poll() is not None, "the install")
    install.stop()
    for node in ("linux-1", "linux-2"):
        seed.set_ready(cluster.api, node, False, seconds_ago=3600)
    # A check that is not held shows when the controller has seen both nodes overstay.
    management.api.patch("Machine", "linux-2", {"metadata": {"labels": {"witness": "yes"}}}, "default")
    management.add_health_check(suffix="witness", selector={"witness": "yes"})
    assert wait_for(condemned, "the other check to act") == {"linux-2"}, install.output
    assert condemned() == {"linux-2"}

    cluster.play("install", {**variables, "cni_hold_health_checks": False, "cni_wait": False}).ok()
    wait_for(lambda: condemned() == {"linux-1", "linux-2"}, "the released check to act")
    acted = {user for user in ("admin2", "stand-in") if management.audit.writes(user)}
    assert acted == {"admin2" if real.folder() else "stand-in"}
