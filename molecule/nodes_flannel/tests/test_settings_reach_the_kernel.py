import json
import signal

from tests.lab.nodes.story import nodes_of, probe_namespaces
from tests.lab.process import wait_for


def test_the_tunnel_has_the_port_and_vni_asked_for(scenario):
    (link,) = json.loads(nodes_of(scenario).run("node-2", "ip", "-json", "-details", "link", "show", "flannel.7"))
    tunnel = link["linkinfo"]["info_data"]
    assert (tunnel["id"], tunnel["port"]) == (7, 8475)


def test_pods_have_the_mtu_asked_for(scenario):
    (link,) = json.loads(nodes_of(scenario).run("node-1", "ip", "-json", "link", "show", "master", "cni0"))
    assert link["mtu"] == 1400


def test_a_cancelled_run_removes_its_pods(scenario):
    running = nodes_of(scenario).start("verify")
    wait_for(lambda: "Waiting for the probe servers" in running.output, "the probes to start")
    assert probe_namespaces(scenario.api)
    running.process.send_signal(signal.SIGTERM)
    assert running.wait().rc != 0
    wait_for(lambda: not probe_namespaces(scenario.api), "the namespace to go")
    assert "Waiting for the probes (" not in running.output
