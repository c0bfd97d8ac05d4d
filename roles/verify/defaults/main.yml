---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# The probe image for Linux nodes, used as written. When unset it is Alpine, through cni_registry or its map.
verify_image: ""

# The probe image for Windows nodes, used as written. When unset it is PowerShell on the node's Nano Server, through
# cni_registry or its map.
verify_windows_image: ""

# The Windows image's PowerShell; Server Core has powershell.
verify_windows_shell: pwsh

# A pull secret, as namespace/name, to copy for the probes.
verify_image_pull_secret: ""

# Labels that a node must have to be probed.
verify_node_selector: ""

# Whether to test NetworkPolicy. When unset it is tested where a CNI that enforces it runs.
verify_network_policy: ""

# Seconds that probe pods may take to start, and then to finish.
verify_timeout: 300

# Seconds that one attempt of one probe may take.
verify_probe_timeout: 3

# Where to write the results as JUnit XML.
verify_junit_file: ""
