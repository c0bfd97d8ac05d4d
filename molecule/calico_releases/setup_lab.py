from tests.lab import upstream
from tests.lab.lab import Lab
from tests.lab.scenario import Setup


def require() -> None:
    upstream.manifest_source()


def build(lab: Lab) -> Setup:
    hosts, planes = {}, {}
    for version in upstream.CALICO_VERSIONS:
        name = "calico-" + version.replace(".", "-")
        cluster = lab.cluster(name)
        planes[version] = cluster.plane
        hosts[name] = {
            **cluster.variables,
            "calico_version": version,
            "cni_report_file": lab.folder / f"{version}.json",
            "ansible_connection": "local",
        }
    return Setup({}, planes, {"cni_clusters": {"hosts": hosts}})
