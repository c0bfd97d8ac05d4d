"""Small cluster descriptions for the readers' tests."""

import yaml

PASSWORD = "s3cret-vcenter"
RELEASE = "v1.26.5---vmware.2-tkg.1"
UNMANAGED = "tkg.tanzu.vmware.com/unmanaged-cni"
FILL = "tkg.tanzu.vmware.com/add-missing-fields-from-tkr"
SELECTOR = "run.tanzu.vmware.com/resolve-os-image"


def resource(api_version, kind, name="shop", namespace="retail", labels=None, annotations=None, **rest):
    metadata = {"name": name, "namespace": namespace, "labels": labels, "annotations": annotations}
    metadata = {key: value for key, value in metadata.items() if value}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **rest}


def pool(name="md-0", pool_class="tkg-worker", selector=None, **rest):
    metadata = {"metadata": {"annotations": {SELECTOR: selector}}} if selector else {}
    return {"class": pool_class, "name": name, "replicas": 2, **metadata, **rest}


def cluster(name="shop", namespace="retail", *, variables=None, pools=None, labels=None, annotations=None, **topology):
    topology = {
        "class": "tkg-vsphere-default-v1.1.0",
        "version": "v1.26.5+vmware.2-tkg.1",
        "controlPlane": {"replicas": 1},
        "workers": {"machineDeployments": pools or [pool()]},
        **topology,
    }
    if variables is not None:
        topology["variables"] = [{"name": key, "value": value} for key, value in variables.items()]
    network = {"pods": {"cidrBlocks": ["100.96.0.0/11"]}, "services": {"cidrBlocks": ["100.64.0.0/13"]}}
    spec = {"clusterNetwork": network, "topology": topology}
    return resource("cluster.x-k8s.io/v1beta1", "Cluster", name, namespace, labels, annotations, spec=spec)


def supervisor_cluster(*selectors, control_plane="os-name=photon", version="v1.33.6", variables=None):
    """A Supervisor's Cluster, with a pool np-N for each selector."""
    return cluster(
        variables={"vmClass": "small", "storageClass": "gold", **(variables or {})},
        pools=[pool(f"np-{index}", "node-pool", selector) for index, selector in enumerate(selectors)],
        controlPlane={"replicas": 1, "metadata": {"annotations": {SELECTOR: control_plane}}},
        version=version,
        **{"class": "builtin-generic-v3.4.0"},
    )


def bootstrap(cni=None, name="shop", namespace="retail", unmanaged=False):
    spec = {"kapp": {"refName": "kapp-controller*"}, **({"cni": {"refName": cni}} if cni else {})}
    annotations = {FILL: RELEASE, **({UNMANAGED: ""} if unmanaged else {})}
    return resource("run.tanzu.vmware.com/v1alpha3", "ClusterBootstrap", name, namespace, None, annotations, spec=spec)


def secret():
    return resource("v1", "Secret", stringData={"username": "admin", "password": PASSWORD})


def as_yaml(*documents):
    return yaml.safe_dump_all(documents, sort_keys=False)
