"""The shipped probe scripts, run by real BusyBox and PowerShell against each other, in a network of their own."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.lab.nodes import cluster, packages
from tests.lab.process import Process, wait_for
from tests.lab.programs import ROOT, powershell

FILES = ROOT / "roles/verify/files"
FIRST, SECOND, NARROW, CLOSED = 8080, 8081, 8082, 8083
EXPECTED = {
    f"pod,127.0.0.1,{FIRST},": "ok",
    f"pod,::1,{FIRST},": "ok",
    f"pod,127.0.0.1,{NARROW},": "small",
    f"pod,127.0.0.1,{CLOSED},": "ping",
    f"service,127.0.0.1,{FIRST},": "ok",
    f"api,127.0.0.1,{FIRST},": "ok",
    f"api,127.0.0.1,{CLOSED},": "none",
    f"policy,127.0.0.1,{FIRST},{CLOSED}": "ok",
    f"policy,127.0.0.1,{FIRST},{SECOND}": "open",
}


def command(shell, script, applets):
    if shell == "powershell":
        program, env = powershell()
        return ["env", f"HOME={applets}", program, "-NoProfile", "-File", FILES / f"{script}.ps1"], env
    return ["env", f"PATH={applets}", applets / "sh", FILES / f"{script}.sh"], {}


@pytest.mark.parametrize(("client", "server"), [("busybox", "powershell"), ("powershell", "busybox")])
def test_each_client_tells_the_outcomes_apart(lab, tmp_path, client, server):
    cluster.require()
    subprocess.run([packages.debian_root() / "usr/bin/busybox", "--install", "-s", tmp_path], check=True)
    # To a client, a server that never sends more than 8 bytes is a path that loses large packets.
    script = f"ip link set lo up; echo up; exec {tmp_path}/nc -ll -p {NARROW} -e sh -c 'read n; echo 1234567'"
    network = Process(["unshare", "--net", "sh", "-c", script], tmp_path / "narrow.log")
    lab.callback(network.stop)
    wait_for(lambda: network.check() or "up" in network.log.read_text(), "the network")
    inside = ["nsenter", "--net", "--target", str(network.popen.pid)]

    words, env = command(server, "server", tmp_path)
    lab.callback(Process([*inside, *words], tmp_path / "server.log", {**env, "PORTS": f"{FIRST} {SECOND}"}).stop)
    sockets = Path(f"/proc/{network.popen.pid}/net/tcp6")
    wait_for(lambda: all(f":{port:X} " in sockets.read_text() for port in (FIRST, SECOND, NARROW)), "the servers")

    words, env = command(client, "client", tmp_path)
    probes = " ".join(f"{number},{probe}" for number, probe in enumerate(EXPECTED))
    env = {**os.environ, **env, "PROBES": probes, "LIMIT": "20", "REPORT": str(tmp_path / "report")}
    subprocess.run([*inside, *words], env=env, check=True, timeout=600)
    lines = sorted((tmp_path / "report").read_text().splitlines())
    assert [line.split()[1] for line in lines] == list(EXPECTED.values())
