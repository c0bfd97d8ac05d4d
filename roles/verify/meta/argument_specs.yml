---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Prove with probe pods that pod traffic flows
    description:
      - Starts probe pods on every node, in a namespace of its own, and removes them afterwards.
      - Tests pod to pod traffic, full-size packets, a Service, DNS, the API server and NetworkPolicy.
      - A failure names the node at fault. What could not be tested is skipped, and never passed.
      - It registers C(verify_result), with the keys changed, changes, report, verify.
    options:
      cni_rollback_on_failure:
        description:
          - Whether a change that breaks the network is undone. If false, it is only halted.
          - Takes true or false.
        type: raw
        default: true
      cni_guard_seconds:
        description:
          - Seconds that the first changed agent must stay up before the others follow.
          - Takes a whole number from 0 to 3600.
        type: raw
        default: 15
      cni_proof_timeout:
        description:
          - Seconds that BGP sessions may take to come up, and WireGuard's keys to appear.
          - Takes a whole number from 1 to 86400.
        type: raw
        default: 120
      verify_image:
        description:
          - The probe image for Linux nodes, used as written. When unset it is Alpine, through cni_registry
            or its map.
          - Takes an image such as registry.example.com/library/alpine:3.22.
        type: str
      verify_windows_image:
        description:
          - The probe image for Windows nodes, used as written. When unset it is PowerShell on the node's
            Nano Server, through cni_registry or its map.
          - Takes an image such as registry.example.com/library/alpine:3.22.
        type: str
      verify_windows_shell:
        description:
          - The Windows image's PowerShell; Server Core has powershell.
          - Takes one of pwsh, powershell.
        type: raw
        default: pwsh
      verify_image_pull_secret:
        description:
          - A pull secret, as namespace/name, to copy for the probes.
          - Takes a Secret as namespace/name.
        type: str
      verify_node_selector:
        description:
          - Labels that a node must have to be probed.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      verify_network_policy:
        description:
          - Whether to test NetworkPolicy. When unset it is tested where a CNI that enforces it runs.
          - Takes true or false.
        type: raw
      verify_timeout:
        description:
          - Seconds that probe pods may take to start, and then to finish.
          - Takes a whole number from 1 to 86400.
        type: raw
        default: 300
      verify_probe_timeout:
        description:
          - Seconds that one attempt of one probe may take.
          - Takes a whole number from 1 to 60.
        type: raw
        default: 3
      verify_junit_file:
        description:
          - Where to write the results as JUnit XML.
          - Takes a path on the controller.
        type: path
      cni_cluster_file:
        description:
          - A file that describes the cluster, such as a Cluster manifest; or kubespray's inventory folder.
          - Takes a path on the controller.
        type: path
      cni_cluster_vars:
        description:
          - Values for the file's ${NAME} placeholders.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      cni_cluster_name:
        description:
          - The cluster's name. It is needed where a file or a management cluster has several.
          - Takes text.
        type: str
      cni_cluster_namespace:
        description:
          - The Cluster's namespace.
          - 'Takes a Kubernetes name: lower-case letters, digits, - and ..'
        type: str
      cni_management_kubeconfig:
        description:
          - The management cluster's kubeconfig, with which the Cluster and its kubeconfig Secret are
            read. With the word `environment`, K8S_AUTH_*, KUBECONFIG or ~/.kube/config is taken to be
            the management cluster's.
          - Takes a kubeconfig's path, text or dictionary.
        type: raw
      cni_management_context:
        description:
          - The context to use in cni_management_kubeconfig.
          - Takes text.
        type: str
      cni_kubeconfig:
        description:
          - 'The workload cluster''s kubeconfig. When unset, the first of these is used: the management
            cluster''s Secret, K8S_AUTH_*, KUBECONFIG, ~/.kube/config.'
          - Takes a kubeconfig's path, text or dictionary.
        type: raw
      cni_context:
        description:
          - The context to use in the workload cluster's kubeconfig.
          - Takes text.
        type: str
      cni_auth:
        description:
          - kubernetes.core's auth options for the workload cluster, such as host, api_key and proxy.
          - Takes a dictionary.
        type: raw
      cni_delegate_to:
        description:
          - 'An inventory host that makes the API calls: a bastion.'
          - Takes text.
        type: str
      cni_offline:
        description:
          - Whether `plan` uses the description alone, whatever credentials there are.
          - Takes true or false.
        type: raw
        default: false
      cni_request_timeout:
        description:
          - Seconds that one API call may take.
          - Takes a whole number from 1 to 86400.
        type: raw
        default: 30
      cni_wait:
        description:
          - Whether to wait for each rollout. If false, everything is applied in order, and only CRDs
            are waited for.
          - Takes true or false.
        type: raw
        default: true
      cni_timeout:
        description:
          - Seconds that each wait may take.
          - Takes a whole number from 1 to 86400.
        type: raw
        default: 600
      cni_ignore:
        description:
          - The ids of error findings that are not to stop the run.
          - Takes a list, or text with commas between the items.
        type: list
      cni_lease_seconds:
        description:
          - How long a killed run keeps other machines' runs from changing the cluster.
          - Takes a whole number from 5 to 3600.
        type: raw
        default: 120
      cni_report_file:
        description:
          - Where to write the JSON report, after a failure too.
          - Takes a path on the controller.
        type: path
      cni_registry:
        description:
          - A registry or pull-through proxy, path allowed, for every image but the operator's.
          - Takes a registry's host and optional path, such as registry.example.com/proxy, with no user
            or password.
        type: raw
      cni_registry_map:
        description:
          - A destination for each source registry. It wins over cni_registry.
          - 'Takes a dictionary from source registry to destination, such as {quay.io: harbor.example.com/quay}.'
        type: raw
      cni_registry_username:
        description:
          - The user for your registry. With the password, it makes a pull secret that the pods use.
          - Takes text.
        type: raw
      cni_registry_password:
        description:
          - The password or token of cni_registry_username.
          - Takes text.
        type: raw
      cni_template_dir:
        description:
          - A folder that is searched before the roles' own templates, by file name.
          - Takes a path on the controller.
        type: path
      cni_tasks_before:
        description:
          - For a role's name, a task file of yours to run before that role.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      cni_tasks_after:
        description:
          - For a role's name, a task file of yours to run after that role has succeeded.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
