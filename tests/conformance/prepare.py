"""Download what the suite needs, before `make conformance` enters a namespace where nothing can be downloaded."""

from tests.lab import programs, upstream
from tests.lab.nodes import packages

if __name__ == "__main__":
    upstream.manifest_source()
    for version in upstream.CALICO_VERSIONS[:2]:
        upstream.file(f"calico/{version}/calico.yaml")
    for name in ("calico/v3.29.7/calico-vxlan.yaml", "antrea/v2.7.0/antrea.yml"):
        upstream.file(name)
    packages.debian_root()
    packages.router_root()
    packages.coredns()
    programs.kustomize()
    programs.powershell()
