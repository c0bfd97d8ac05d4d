"""A real sshd and a real tinyproxy on loopback: Debian's packages, unpacked under .build/ and never installed."""

from __future__ import annotations

import getpass
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tests.lab.lab import Lab
from tests.lab.process import Process, free_port, wait_for
from tests.lab.programs import BUILD, locked
from tests.lab.upstream import Unavailable

PACKAGES = ("openssh-server", "openssh-client", "tinyproxy-bin")
# As root, sshd wants an account and a folder of its own. It gets them in a private mount namespace.
AS_ROOT = 'mount --bind "$0" /etc/passwd && mount -t tmpfs none /run && mkdir /run/sshd && exec "$@"'


@cache
def _root() -> Path:
    root = BUILD / "programs/gateways"
    if not shutil.which("apt-get"):
        raise Unavailable("sshd and tinyproxy come from Debian's packages, and there is no apt-get")
    with locked("gateways"):
        if not root.exists():
            with tempfile.TemporaryDirectory(dir=BUILD) as folder:
                plan = _apt(folder, "install", "--simulate", "--no-install-recommends", *PACKAGES)
                _apt(folder, "download", *{*PACKAGES, *re.findall(r"^Inst (lib\S+)", plan, re.MULTILINE)})
                for package in Path(folder).glob("*.deb"):
                    subprocess.run(["dpkg-deb", "--extract", package, f"{folder}/tree"], check=True)
                root.parent.mkdir(exist_ok=True)
                os.rename(f"{folder}/tree", root)
    return root


def _apt(folder: str, *arguments: str) -> str:
    done = subprocess.run(["apt-get", *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Unavailable(f"apt-get cannot fetch sshd and tinyproxy; run `apt-get update`. {done.stderr.strip()}")
    return done.stdout


def _serve(lab: Lab, command: list[object], log: Path, port: int) -> None:
    libraries = os.pathsep.join(map(str, [*_root().glob("lib/*-linux-*"), *_root().glob("usr/lib/*-linux-*")]))
    process = Process(command, log, {"LD_LIBRARY_PATH": libraries})
    lab.callback(process.stop)

    def listens() -> bool:
        process.check()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_for(listens, log.stem)


class Bastion:
    """`variables` are its inventory host's. Its sessions get `environment`, and a Python with no packages."""

    def __init__(self, lab: Lab, environment: Mapping[str, str]) -> None:
        folder, port, programs = lab.folder / "sshd", free_port(), _root() / "usr/bin"
        self.home, self.log = folder / "home", folder / "sshd.log"
        self.home.mkdir(parents=True)
        for key in ("host", "user"):
            subprocess.run([programs / "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
        (folder / "python").write_text(f'#!/bin/sh\nexec {os.path.realpath(sys.executable)} -I -S "$@"\n')
        (folder / "python").chmod(0o755)
        settings = {
            "ListenAddress": f"127.0.0.1:{port}",
            "HostKey": folder / "host",
            "AuthorizedKeysFile": folder / "user.pub",
            "AuthenticationMethods": "publickey",
            "PidFile": "none",
            "StrictModes": "no",
            "SetEnv": " ".join(f"{k}={v}" for k, v in {"HOME": self.home, "TMPDIR": self.home, **environment}.items()),
            # OpenSSH 9.8 and later are several programs.
            **{f"Sshd{path.name[5:].title()}Path": path for path in _root().glob("usr/lib/openssh/sshd-[sa]*[nh]")},
        }
        (folder / "config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
        command: list[object] = [_root() / "usr/sbin/sshd", "-D", "-e", "-f", folder / "config"]
        if os.geteuid() == 0:
            if subprocess.run(["unshare", "--mount", "true"], capture_output=True, check=False).returncode:
                raise Unavailable("as root, sshd needs a mount namespace, which cannot be made here")
            (folder / "passwd").write_text(f"root:*:0:0::{self.home}:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n")
            command = ["unshare", "--mount", "sh", "-c", AS_ROOT, folder / "passwd", *command]
        _serve(lab, command, self.log, port)
        # A socket's path must be short. The shared connection ends when it has been idle.
        sockets = lab.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        shared = f"-o ControlMaster=auto -o ControlPersist=10 -o ControlPath={sockets}/ssh"
        self.variables = {
            "ansible_host": "127.0.0.1",
            "ansible_port": port,
            "ansible_user": getpass.getuser(),
            "ansible_ssh_executable": str(programs / "ssh"),
            "ansible_ssh_private_key_file": str(folder / "user"),
            "ansible_ssh_args": f"-F none -o UserKnownHostsFile={folder}/known_hosts -o IdentitiesOnly=yes {shared}",
            "ansible_remote_tmp": str(self.home / "tmp"),
            "ansible_python_interpreter": str(folder / "python"),
        }


class Tinyproxy:
    """Wants a user and password, and tunnels to `port` alone."""

    def __init__(self, lab: Lab, user: str, password: str, port: int) -> None:
        self.port = free_port()
        self.log, config = lab.folder / f"tinyproxy-{self.port}.log", lab.folder / f"tinyproxy-{self.port}.conf"
        settings = f"Listen 127.0.0.1\nPort {self.port}\nTimeout 600\nMaxClients 200\nLogLevel Connect\n"
        config.write_text(f"{settings}BasicAuth {user} {password}\nConnectPort {port}\n")
        _serve(lab, [_root() / "usr/bin/tinyproxy", "-d", "-c", config], self.log, self.port)
