---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Install or upgrade Canal
    description:
      - Checks the plan and the nodes' ranges, applies upstream's manifest for the cluster's pod network,
        and waits until the Linux nodes are Ready.
      - A variable that is unset keeps its live value. Nothing is installed on Windows nodes.
      - It registers C(canal_result), with the keys changed, changes, report.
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
      cni_extra_objects:
        description:
          - Objects, or files of them, to plan, diff and apply after the rest. One that leaves the list
            is not deleted.
          - Takes a list of objects and of files' paths.
        type: raw
      flannel_backend:
        description:
          - How pod traffic crosses between nodes.
          - Takes one of vxlan, host-gw, wireguard.
        type: raw
        default: vxlan
      flannel_port:
        description:
          - The backend's UDP port. The default is 4789 with Windows nodes, and 51820 for wireguard.
          - Takes a whole number from 1 to 65535.
        type: raw
        default: 8472
      flannel_vni:
        description:
          - The VXLAN identifier. With Windows nodes the default is 4096.
          - Takes a whole number from 1 to 16777215.
        type: raw
        default: 1
      flannel_interface:
        description:
          - The interface that carries traffic between nodes. When unset it is that of the default route.
          - Takes an interface's name, kubernetes-internal-ip, interface=REGEX or can-reach=IP.
        type: str
      flannel_mtu:
        description:
          - The pods' MTU. When unset, each node detects it.
          - Takes a whole number from 576 to 65000.
        type: raw
      flannel_net_conf_override:
        description:
          - Keys to merge into net-conf.json, after all other variables. A null removes a key.
          - Takes a dictionary.
        type: raw
      flannel_registry:
        description:
          - The registry of the manifest's images. When unset it comes from cni_registry_map, then from
            cni_registry.
          - Takes a registry's host and optional path, such as registry.example.com/proxy, with no user
            or password.
        type: raw
      flannel_image_pull_secrets:
        description:
          - Pull secrets, in the namespace kube-flannel, or kube-system for Canal.
          - Takes a list, or text with commas between the items.
        type: list
      flannel_tolerations:
        description:
          - The DaemonSet's tolerations, in place of upstream's.
          - Takes a list of dictionaries.
        type: list
      flannel_node_selector:
        description:
          - Labels that the DaemonSet's nodes must have, besides being Linux.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      flannel_priority_class:
        description:
          - The DaemonSet's priority class.
          - 'Takes a Kubernetes name: lower-case letters, digits, - and ..'
        type: raw
        default: system-node-critical
      flannel_update_strategy:
        description:
          - How the DaemonSet's pods are replaced.
          - Takes one of RollingUpdate, OnDelete.
        type: raw
        default: RollingUpdate
      flannel_max_unavailable:
        description:
          - How many nodes a rolling update takes at a time.
          - Takes a number of nodes, or a percentage such as 10%.
        type: raw
        default: 1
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
