---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# The folder to write to. It must be set.
export_dir: ""

# Who is to deliver the files. With cluster-resource-set, `prepare` puts the set in the cluster's file.
export_format: kustomize

# Whether to write Secrets too, unencrypted. Otherwise they are only named.
export_secrets: false

# For Argo CD, the repository that holds the files.
export_repo_url: ""

# For Argo CD and Flux, where export_dir lies in the repository.
export_repo_path: ""

# Whether Argo CD or Flux runs in the cluster that it delivers to. It then cannot make the first install.
export_in_cluster: false

# Merged into the spec of Argo CD's Application, or of each of Flux's Kustomizations.
export_override: ""
