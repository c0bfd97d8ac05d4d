---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# Go back to the state before this revision. When unset it is the latest.
rollback_revision: ""
