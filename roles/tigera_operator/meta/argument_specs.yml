---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Install or upgrade the tigera-operator
    description:
      - Checks the plan, applies upstream's CRDs and operator server-side, and waits until the operator
        is up.
      - Objects that already match are not sent.
      - It registers C(tigera_operator_result), with the keys changed, changes, report.
    options:
      calico_version:
        description:
          - The Calico release, from v3.26.0 to v3.32. When unset it is the installed one, and on a first
            install the newest that upstream tested on the cluster's Kubernetes.
          - Takes a full version such as v3.29.7.
        type: str
      calico_checksums:
        description:
          - The sha256 of each manifest by file name, for a release or a copy that is not pinned.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      tigera_operator_registry:
        description:
          - The registry of the operator's image. When unset it is what cni_registry_map gives for quay.io.
          - Takes a registry's host and optional path, such as registry.example.com/proxy, with no user
            or password.
        type: raw
        default: quay.io
      tigera_operator_image_pull_secrets:
        description:
          - Pull secrets, in the namespace tigera-operator, for the operator's image.
          - Takes a list, or text with commas between the items.
        type: list
      tigera_operator_tolerations:
        description:
          - The tolerations of the operator's pod. Upstream's tolerate every taint.
          - Takes a list of dictionaries.
        type: list
      tigera_operator_node_selector:
        description:
          - Labels that the operator's node must have, besides being Linux.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      tigera_operator_dns_policy:
        description:
          - Whether the operator looks names up through the cluster's DNS or, with Default, through its
            host. A first install takes Default where the API endpoint is a name.
          - Takes one of ClusterFirstWithHostNet, Default.
        type: raw
        default: ClusterFirstWithHostNet
      calico_dataplane:
        description:
          - The Linux nodes' dataplane. BPF takes kube-proxy's place, and the others bring it back.
          - Takes one of Iptables, Nftables, BPF.
        type: raw
        default: Iptables
      calico_whisker:
        description:
          - Whether Goldmane and Whisker run, which collect and show flow logs. From 3.30.
          - Takes true or false.
        type: raw
        default: false
      calico_image_digests:
        description:
          - Whether the operator and Calico's images are pinned to the digests that their registry has,
            by an ImageSet.
          - Takes true or false.
        type: raw
        default: false
      cni_backup:
        description:
          - Whether to save the live configuration before the first write.
          - Takes true or false.
        type: raw
        default: true
      cni_backup_dir:
        description:
          - The folder for the copy of the live configuration.
          - Takes a path on the controller.
        type: raw
        default: ~/.local/state/podnet.cni/backups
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
      cni_registry_ca_cert:
        description:
          - A file of CAs to trust for registries, beside the system's.
          - Takes a path on the controller.
        type: path
      cni_registry_insecure:
        description:
          - Whether your own registries may use plain HTTP, or a certificate that is not checked.
          - Takes true or false.
        type: raw
        default: false
      cni_host_mtu:
        description:
          - The MTU between nodes, to check the pods' against. Node checks measure it too.
          - Takes a whole number from 576 to 65535.
        type: raw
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
      cni_provider:
        description:
          - The CNI to install.
          - Takes one of calico, canal, flannel.
        type: raw
        default: calico
      cni_pod_cidrs:
        description:
          - The pods' ranges. When unset they are the cluster's.
          - Takes a list, or text with commas between the items.
        type: list
      cni_service_cidrs:
        description:
          - The Services' ranges. When unset they are the cluster's.
          - Takes a list, or text with commas between the items.
        type: list
      cni_dns_address:
        description:
          - The address of the cluster's DNS Service, for Windows. When unset it is the live one, or else
            the tenth of the service range.
          - Takes text.
        type: str
      cni_api_endpoint:
        description:
          - The API's host:port as nodes reach it, for Windows. When unset it is the live one, the Cluster's,
            or that of kubeadm-config.
          - Takes text.
        type: str
      cni_windows:
        description:
          - Whether to plan for Windows nodes. When unset, it is whether the Cluster or the live nodes
            have any.
          - Takes true or false.
        type: raw
      cni_exact:
        description:
          - Whether the variables and defaults are the whole truth, so that what they do not set is undone.
            It never drops a pool or changes the release.
          - Takes true or false.
        type: raw
        default: false
      cni_render_dir:
        description:
          - A folder to write the rendered objects to, Secrets left out.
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
      cni_manifest_source:
        description:
          - A folder or base URL laid out as <calico or flannel>/<version>/<file>. When unset, manifests
            come from upstream.
          - Takes text.
        type: raw
      cni_cache_dir:
        description:
          - The folder in which manifests are cached.
          - Takes a path on the controller.
        type: raw
        default: ~/.cache/podnet.cni
      cni_download_proxy:
        description:
          - An HTTP proxy for downloads. When unset, HTTPS_PROXY applies.
          - Takes text.
        type: raw
      cni_download_ca_cert:
        description:
          - A file of CAs to trust for downloads, beside the system's.
          - Takes a path on the controller.
        type: path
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
