from tests.lab import upstream
from tests.lab.lab import Lab
from tests.lab.scenario import Setup
from tests.lab.windows import stories

ADAPTER = "Team 'A' \"uplink\" $(Restart-Computer) $env:x {{ 7 * 7 }}"


def require() -> None:
    upstream.manifest_source()


def build(lab: Lab) -> Setup:
    nodes = stories.mixed_cluster(lab, 3)
    stories.install_by_hand(nodes.cluster, "v3.29.7")
    stories.wait_for_deadlock(nodes)

    # After a reboot HNS cannot choose these two's teamed adapters, so Calico cannot even make External.
    awkward, rebooting = nodes["windows-1"].machine, nodes["windows-2"].machine
    for machine in (awkward, rebooting):
        machine.hns.chooses_adapter = False
        machine.reboot()
    awkward.hns.adapter, awkward.outage, awkward.hns.address_delay = ADAPTER, 1, 6
    rebooting.after_write = lambda: len(rebooting.hns_writes) == 1 and rebooting.reboot()

    variables = {**nodes.cluster.variables, "windows_hns_grace": 2, "lab_disks": stories.disks(nodes)}
    return Setup(variables, {"workload": nodes.plane}, nodes.site.groups())
