import signal

from tests.lab.nodes import traces
from tests.lab.nodes.story import nodes_of, probe_namespaces
from tests.lab.process import wait_for


def test_pods_have_the_mtu_asked_for(scenario):
    assert traces.pod_mtus(nodes_of(scenario), "node-1") == {1400}


def test_a_cancelled_run_removes_its_pods(scenario):
    running = nodes_of(scenario).start("verify")
    wait_for(lambda: "Waiting for the probe servers" in running.output, "the probes to start")
    assert probe_namespaces(scenario.api)
    running.process.send_signal(signal.SIGTERM)
    assert running.wait().rc != 0
    wait_for(lambda: not probe_namespaces(scenario.api), "the namespace to go")
    assert "Waiting for the probes (" not in running.output
