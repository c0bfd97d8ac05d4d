---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# Whether to install kube-proxy-windows. True also replaces a DaemonSet of that name from elsewhere, and false removes
# none. When unset it is installed unless another one that can work is there.
kube_proxy_windows_enabled: ""

# The Kubernetes version of kube-proxy. When unset it is the API server's.
kube_proxy_windows_version: ""

# kube-proxy's whole image reference, used as written. When unset it is sigwindowstools/kube-proxy, through
# cni_registry or its map.
kube_proxy_windows_image: ""

# Whether kube-proxy uses direct server return.
kube_proxy_windows_dsr: ""

# Pull secrets, in the namespace kube-system, for kube-proxy's image.
kube_proxy_windows_image_pull_secrets: ""
