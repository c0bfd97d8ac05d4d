"""A server that kubectl trusts with a given CA file is trusted here too, by API calls and by downloads."""

import socket
import ssl
import threading
from contextlib import suppress

import pytest
from ansible_collections.podnet.cni.plugins.module_utils.kube.connection import Dialler
from ansible_collections.podnet.cni.plugins.plugin_utils.base.web import tls_context

from tests.lab.pki import Authority


def as_api(ca, port):
    Dialler({"server": f"https://127.0.0.1:{port}", "ca": ca.read_text()}, {}).connect(5).close()


def as_download(ca, port):
    with socket.create_connection(("127.0.0.1", port), 5) as plain:
        tls_context(str(ca), "ca").wrap_socket(plain, server_hostname="127.0.0.1").close()


def handshake(client, signer, trusted):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*signer.issue("server", ["127.0.0.1"]))

    def serve():
        with suppress(OSError), listener.accept()[0] as plain:
            context.wrap_socket(plain, server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        client(trusted.cert, listener.getsockname()[1])


@pytest.mark.parametrize("client", [as_api, as_download])
def test_an_intermediate_ca_alone_is_enough_and_a_stranger_is_not(tmp_path, client):
    root = Authority(tmp_path, "root")
    intermediate = Authority(tmp_path, "intermediate", root)
    handshake(client, intermediate, intermediate)
    with pytest.raises(ssl.SSLCertVerificationError):
        handshake(client, Authority(tmp_path, "sibling", root), intermediate)


@pytest.mark.parametrize("client", [as_api, as_download])
def test_a_ca_need_not_state_its_key_usage(tmp_path, client):
    plain = Authority(tmp_path, plain=True)
    handshake(client, plain, plain)
