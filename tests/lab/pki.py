"""A throw-away certificate authority."""

from __future__ import annotations

import datetime
import ipaddress
from collections.abc import Sequence
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID


class Authority:
    """Keeps its certificate in `cert` and its key in `key`."""

    def __init__(
        self, folder: Path, name: str = "lab-ca", parent: Authority | None = None, plain: bool = False
    ) -> None:
        """With a `parent` it is an intermediate. A `plain` one states no key usage, as `openssl req -x509` makes it."""
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
        usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)  # signs data, certs, CRLs
        signer = parent or self
        builder = signer._builder(self._name, self._key).add_extension(x509.BasicConstraints(True, None), critical=True)
        self.cert, self.key = signer._save(
            name, builder if plain else builder.add_extension(usage, critical=True), self._key
        )

    def issue(self, name: str, hosts: Sequence[str] = (), groups: Sequence[str] = ()) -> tuple[Path, Path]:
        """Certificate and key files for a server reached as `hosts`, or a client `name` in `groups`."""
        key = ec.generate_private_key(ec.SECP256R1())
        subject = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group) for group in groups]
        builder = self._builder(x509.Name([*subject, x509.NameAttribute(NameOID.COMMON_NAME, name)]), key)
        if hosts:
            builder = builder.add_extension(x509.SubjectAlternativeName(map(_host, hosts)), critical=False)
        return self._save(name.replace(":", "-"), builder, key)

    def _builder(self, subject: x509.Name, key: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
        now = datetime.datetime.now(datetime.timezone.utc)
        return (
            x509.CertificateBuilder(self._name, subject, key.public_key(), x509.random_serial_number())
            .not_valid_before(now - datetime.timedelta(hours=1))
            .not_valid_after(now + datetime.timedelta(days=7))
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()), critical=False)
        )

    def _save(self, name: str, builder: x509.CertificateBuilder, key: ec.EllipticCurvePrivateKey) -> tuple[Path, Path]:
        cert_file, key_file = self.folder / f"{name}.crt", self.folder / f"{name}.key"
        pem = serialization.Encoding.PEM
        cert_file.write_bytes(builder.sign(self._key, hashes.SHA256()).public_bytes(pem))
        key_format = serialization.PrivateFormat.TraditionalOpenSSL
        key_file.write_bytes(key.private_bytes(pem, key_format, serialization.NoEncryption()))
        return cert_file, key_file


def _host(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
