---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# True also replaces a DaemonSet of that name from elsewhere; false installs none, and removes none. Default: install,
# unless another one is there that can work.
kube_proxy_windows_enabled: ""

# Its Kubernetes version. Default: the API server's.
kube_proxy_windows_version: ""

# The whole image reference, used as given. Default: sigwindowstools/kube-proxy, redirected.
kube_proxy_windows_image: ""

# Whether to use direct server return. Default: true.
kube_proxy_windows_dsr: ""

# Pull secrets, in the namespace kube-system, for its image.
kube_proxy_windows_image_pull_secrets: ""
