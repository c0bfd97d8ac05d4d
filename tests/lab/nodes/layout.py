"""Names and addresses inside the lab. None of them exists outside its network namespaces."""

HUB = "198.18.0.1"
UNDERLAY = "198.18.0.0/24"
NODES = {"node-1": "198.18.0.11", "node-2": "198.18.0.12", "node-3": "198.18.0.13"}
ROUTER = "198.18.0.254"
REGISTRY_PORT = 5000
REGISTRY = f"{HUB}:{REGISTRY_PORT}"
POD_CIDR = "100.96.0.0/16"
SERVICE_CIDR = "100.64.0.0/16"
DNS_ADDRESS = "100.64.0.10"
CLUSTER_NAME = "lab-nodes"
