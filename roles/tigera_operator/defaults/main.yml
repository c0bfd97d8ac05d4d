---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# The registry of the operator's image. When unset it is what cni_registry_map gives for quay.io.
tigera_operator_registry: ""

# Pull secrets, in the namespace tigera-operator, for the operator's image.
tigera_operator_image_pull_secrets: ""

# The tolerations of the operator's pod. Upstream's tolerate every taint.
tigera_operator_tolerations: ""

# Labels that the operator's node must have, besides being Linux.
tigera_operator_node_selector: ""

# Whether the operator looks names up through the cluster's DNS or, with Default, through its host. A first install
# takes Default where the API endpoint is a name.
tigera_operator_dns_policy: ""
