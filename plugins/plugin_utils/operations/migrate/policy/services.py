"""Read the ports and protocols of an Antrea rule."""

from __future__ import annotations

import re

from ....base.objects import Object
from .model import Remarks, Service, Span

_PORT_NAME = re.compile(r"(?=.*[a-z])[a-z0-9-]{1,15}")


def services_of(rule: Object, path: str, remarks: Remarks) -> tuple[Service, ...]:
    ports = [_port(each, f"{path}.ports[{index}]", remarks) for index, each in enumerate(rule.get("ports", []))]
    icmp = [_icmp(each, f"{path}.protocols[{index}]", remarks) for index, each in enumerate(rule.get("protocols", []))]
    if any(isinstance(each.port, str) or each.icmp_type is not None for each in ports + icmp):
        remarks.note("on Windows nodes, Calico skips its rules with a port's name or an ICMP type")
    return tuple(dict.fromkeys(ports + icmp))


def _port(entry: Object, path: str, remarks: Remarks) -> Service:
    given = remarks.known(entry, path, "protocol", "port", "endPort", "sourcePort", "sourceEndPort")
    protocol, port = given.get("protocol", "TCP"), given.get("port")
    if protocol not in ("TCP", "UDP", "SCTP"):
        remarks.refuse(f"{path}.protocol")
    if not isinstance(port, str):
        spans = (_span(given, *keys, path, remarks) for keys in (("port", "endPort"), ("sourcePort", "sourceEndPort")))
        return Service(protocol, next(spans), next(spans))
    if not _PORT_NAME.fullmatch(port):
        remarks.refuse(f"{path}.port", "is neither a number nor a port's name")
    # Antrea forgets the source port when it looks a name up.
    for key in sorted(given.keys() - {"protocol", "port"}):
        remarks.refuse(f"{path}.{key}", "cannot go with a port's name")
    return Service(protocol, port)


def _span(given: Object, start: str, end: str, path: str, remarks: Remarks) -> Span | None:
    if start not in given and end not in given:
        return None
    first: int = given.get(start, 0)
    last: int = given.get(end, first)
    if not 1 <= first <= last <= 65535:
        remarks.refuse(f"{path}.{start}", "is no port or range within 1 to 65535")
    return first, last


def _icmp(entry: Object, path: str, remarks: Remarks) -> Service:
    if all(value is None for value in entry.values()):
        remarks.refuse(path, "names no protocol")
    icmp = remarks.known(entry, path, "icmp").get("icmp", {})
    given = remarks.known(icmp, f"{path}.icmp", "icmpType", "icmpCode")
    if given and not 0 <= given.get("icmpType", -1) <= 254:
        remarks.refuse(f"{path}.icmp", "needs an icmpType from 0 to 254 in Calico")
    return Service("ICMP", icmp_type=given.get("icmpType"), icmp_code=given.get("icmpCode"))
