---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# switch moves nodes to Calico, rollback moves them back, and finish removes the old CNI for good.
migrate_action: switch

# The nodes to switch or put back in this run, by name or by a pattern with *. Else all.
migrate_nodes: ""

# Whether traffic may be let through that the old CNI denies, as far as the assessment says.
migrate_loosen_policy: false

# Where to write the policies that the migration makes, for review. Check mode writes it too.
migrate_policy_file: ""
