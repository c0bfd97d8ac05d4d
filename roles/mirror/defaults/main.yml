---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# What to do with the images: list them, copy them to your registry, save them to mirror_dir, or load them from there
# into your registry.
mirror_action: list

# A folder for the manifests, which cni_manifest_source reads, and images.
mirror_dir: ""

# The Kubernetes version by which the default Calico and kube-proxy for Windows are chosen. When unset it is the
# cluster's, if one is named.
mirror_kubernetes_version: ""

# Whether to include the images of `verify`.
mirror_probes: true

# Where to read an upstream registry's images, if not from the registry itself.
mirror_source_map: ""

# For each host that images are read from, its user:password. When unset, what `skopeo login` stored is used.
mirror_source_logins: ""

# Whether to replace an image that your registry has under the same tag with other content.
mirror_overwrite: false

# The skopeo program, 1.6 or later.
mirror_skopeo: skopeo
