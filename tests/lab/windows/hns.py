"""A stand-in for Windows' Host Networking Service, which refuses what the real one is known to refuse."""

from __future__ import annotations

import ipaddress
import json
import time
import uuid
from collections.abc import Callable
from typing import Any

ADAPTER_NOT_FOUND = 0x803B0006
NETWORK_NOT_FOUND = 0x803B0001
INVALID_NETWORK = 0x803B000A
ALREADY_EXISTS = 0x803B0010
INVALID_JSON = 0x803B001B


class Refused(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class Hns:
    def __init__(self, adapter: str, address: str, on_switch: Callable[[], None]) -> None:
        self.adapter, self.address = adapter, address
        self.networks: list[dict[str, Any]] = []
        self.endpoints: list[dict[str, Any]] = []
        # Faults. Without `chooses_adapter`, as with teamed NICs, a request must name the adapter.
        self.chooses_adapter = True
        self.finds_adapter = True
        self.address_delay = 0.0
        self.native_failure = 0
        self._on_switch = on_switch
        self._address_at = 0.0
        self.add("nat", "nat")

    def network(self, name: str) -> dict[str, Any] | None:
        return next((network for network in self.networks if network["Name"] == name), None)

    @property
    def switched(self) -> list[dict[str, Any]]:
        """The networks that bind the adapter to a virtual switch."""
        return [network for network in self.networks if network["Type"] != "nat"]

    @property
    def has_address(self) -> bool:
        return bool(self.switched) and time.monotonic() >= self._address_at

    def add(self, name: str, kind: str, **fields: Any) -> dict[str, Any]:
        network = {**fields, "ID": str(uuid.uuid4()).upper(), "Name": name, "Type": kind}
        first = kind != "nat" and not self.switched
        self.networks.append(network)
        if first:
            self._address_at = time.monotonic() + self.address_delay
            self._on_switch()
        return network

    def create(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            for subnet in request["Subnets"]:
                (policy,) = subnet["Policies"]
                inside = ipaddress.ip_address(subnet["GatewayAddress"]) in ipaddress.ip_network(subnet["AddressPrefix"])
                if not inside or policy["Type"] != "VSID" or policy["VSID"] < 4096:
                    raise ValueError(subnet)
            name, kind = request["Name"], request["Type"]
        except (KeyError, TypeError, ValueError):
            raise Refused(INVALID_NETWORK, "The provided network configuration is invalid.") from None
        if self.network(name):
            raise Refused(ALREADY_EXISTS, "A network with this name already exists.")
        named = request.get("NetworkAdapterName")
        found = named == self.adapter if named else self.chooses_adapter or bool(self.switched)
        if not (found and self.finds_adapter) or any(other["Type"] != kind for other in self.switched):
            raise Refused(ADAPTER_NOT_FOUND, "An adapter was not found. ")
        return self.add(name, kind, Subnets=request["Subnets"], NetworkAdapterName=named)

    def delete(self, network: dict[str, Any]) -> None:
        self.networks.remove(network)
        self.endpoints = [item for item in self.endpoints if item["VirtualNetworkName"] != network["Name"]]
        if not self.switched:
            self._on_switch()

    def wipe(self) -> None:
        for network in self.switched:
            self.delete(network)

    def call(self, method: str, path: str, request: str) -> tuple[int, str]:
        """HNSCall's status and reply."""
        if self.native_failure:
            return self.native_failure, ""
        try:
            output = self._route(method, path, request)
        except Refused as refusal:
            return 0, json.dumps({"Success": False, "Error": str(refusal), "ErrorCode": refusal.code})
        return 0, json.dumps({"Success": True, **({"Output": output} if output else {})})

    def _route(self, method: str, path: str, request: str) -> Any:
        if (method, path) == ("GET", "/networks"):
            address = {"ManagementIP": self.address} if self.has_address else {}
            return [{**network, **(address if network in self.switched else {})} for network in self.networks]
        if (method, path) == ("GET", "/endpoints"):
            return self.endpoints
        if (method, path) == ("POST", "/networks"):
            try:
                return self.create(json.loads(request))
            except json.JSONDecodeError:
                raise Refused(INVALID_JSON, "Invalid JSON document string.") from None
        for network in self.networks:
            if (method, path) == ("DELETE", f"/networks/{network['ID']}"):
                return self.delete(network)
        raise Refused(NETWORK_NOT_FOUND, "The network was not found.")
