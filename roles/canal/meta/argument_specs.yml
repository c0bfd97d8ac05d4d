---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Install or upgrade Canal
    description:
      - Checks the plan and the nodes' ranges, applies upstream's manifest for the cluster's pod network,
        and waits until the Linux nodes are Ready.
      - A variable that is unset keeps its live value. Nothing is installed on Windows nodes.
    options:
      calico_version:
        description:
          - 'From v3.26.0 to v3.32. Default: the installed one, else the newest that fits the Kubernetes.'
          - Takes a full version such as v3.29.7.
        type: raw
      calico_checksums:
        description:
          - The sha256 of each manifest by file name, for a release or a copy that is not pinned.
          - Takes a dictionary of text values.
        type: raw
      flannel_backend:
        description:
          - 'How traffic crosses nodes. Default: vxlan.'
          - Takes one of vxlan, host-gw, wireguard.
        type: raw
      flannel_port:
        description:
          - 'The backend''s UDP port. Default: 8472 for vxlan, or 4789 with Windows; 51820 for wireguard.'
          - Takes a whole number from 1 to 65535.
        type: raw
      flannel_vni:
        description:
          - 'The VXLAN identifier. Default: 1, or 4096 with Windows.'
          - Takes a whole number from 1 to 16777215.
        type: raw
      flannel_interface:
        description:
          - 'What carries traffic between nodes. Default: the default route''s.'
          - Takes an interface's name, kubernetes-internal-ip, interface=REGEX or can-reach=IP.
        type: raw
      flannel_mtu:
        description:
          - 'The pods'' MTU. Default: each node detects it.'
          - Takes a whole number from 576 to 65000.
        type: raw
      flannel_net_conf_override:
        description:
          - Deep-merged into net-conf.json, last. A null removes a key.
          - Takes a dictionary.
        type: raw
      flannel_registry:
        description:
          - 'The registry of the manifest''s images. Default: cni_registry_map, then cni_registry.'
          - Takes a registry's host and optional path, such as registry.example.com/proxy, with no user
            or password.
        type: raw
      flannel_image_pull_secrets:
        description:
          - Pull secrets, in the namespace kube-flannel, or kube-system for Canal.
          - Takes a list, or text with commas between the items.
        type: raw
      flannel_tolerations:
        description:
          - The DaemonSet's tolerations, in place of upstream's.
          - Takes a list of dictionaries.
        type: raw
      flannel_node_selector:
        description:
          - Labels that the DaemonSet's nodes must have, besides being Linux.
          - Takes a dictionary of text values.
        type: raw
      flannel_priority_class:
        description:
          - 'The DaemonSet''s priority class. Default: system-node-critical.'
          - 'Takes a Kubernetes name: lower-case letters, digits, - and ..'
        type: raw
      flannel_update_strategy:
        description:
          - 'How the DaemonSet''s pods are replaced. Default: RollingUpdate.'
          - Takes one of RollingUpdate, OnDelete.
        type: raw
      flannel_max_unavailable:
        description:
          - 'How many nodes a rolling update takes at a time. Default: 1.'
          - Takes a number of nodes, or a percentage such as 10%.
        type: raw
      cni_backup:
        description:
          - Whether to save the live configuration before the first write.
          - Takes true or false.
        type: raw
        default: true
      cni_backup_dir:
        description:
          - 'Where to save it. Default: ~/.local/state/podnet.cni/backups.'
          - Takes a path on the controller.
        type: raw
      cni_host_mtu:
        description:
          - The MTU between nodes, to check the pods' against. Node checks measure it too.
          - Takes a whole number from 576 to 65535.
        type: raw
      cni_cluster_file:
        description:
          - A file that describes the cluster, such as a Cluster manifest.
          - Takes a path on the controller.
        type: raw
      cni_cluster_vars:
        description:
          - Values for the file's ${NAME} placeholders.
          - Takes a dictionary of text values.
        type: raw
      cni_cluster_name:
        description:
          - The cluster's name. Needed where there are several.
          - Takes text.
        type: raw
      cni_cluster_namespace:
        description:
          - The Cluster's namespace.
          - 'Takes a Kubernetes name: lower-case letters, digits, - and ..'
        type: raw
      cni_management_kubeconfig:
        description:
          - The management cluster, from which the Cluster and its kubeconfig Secret are read. The word
            `environment` takes K8S_AUTH_*, KUBECONFIG or ~/.kube/config for it.
          - Takes a kubeconfig's path, text or dictionary.
        type: raw
      cni_management_context:
        description:
          - The context to use in cni_management_kubeconfig.
          - Takes text.
        type: raw
      cni_kubeconfig:
        description:
          - 'The workload cluster. Default: the management cluster''s Secret, K8S_AUTH_*, KUBECONFIG,
            ~/.kube/config.'
          - Takes a kubeconfig's path, text or dictionary.
        type: raw
      cni_context:
        description:
          - The context to use in the workload cluster's kubeconfig.
          - Takes text.
        type: raw
      cni_auth:
        description:
          - kubernetes.core's auth options for the workload cluster, such as host, api_key and proxy.
          - Takes a dictionary.
        type: raw
      cni_delegate_to:
        description:
          - 'An inventory host that makes the API calls: a bastion.'
          - Takes text.
        type: raw
      cni_offline:
        description:
          - Makes `plan` use the description alone, whatever credentials there are.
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
          - False applies everything in order and waits only for CRDs.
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
          - Ids of error findings to let pass.
          - Takes a list, or text with commas between the items.
        type: raw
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
        type: raw
      cni_provider:
        description:
          - The CNI to install.
          - Takes one of calico, canal, flannel.
        type: raw
        default: calico
      cni_pod_cidrs:
        description:
          - 'The pods'' ranges. Default: the cluster''s.'
          - Takes a list, or text with commas between the items.
        type: raw
      cni_service_cidrs:
        description:
          - 'The Services'' ranges. Default: the cluster''s.'
          - Takes a list, or text with commas between the items.
        type: raw
      cni_dns_address:
        description:
          - 'The cluster DNS Service''s address, for Windows. Default: the live one, else the range''s
            tenth.'
          - Takes text.
        type: raw
      cni_api_endpoint:
        description:
          - 'The API''s real host:port, for Windows. Default: the live one, the Cluster''s, kubeadm-config''s.'
          - Takes text.
        type: raw
      cni_windows:
        description:
          - 'Whether to plan for Windows nodes. Default: whether the Cluster or the live nodes have any.'
          - Takes true or false.
        type: raw
      cni_render_dir:
        description:
          - A folder to write the rendered objects to, Secrets left out.
          - Takes a path on the controller.
        type: raw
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
          - With the password, makes a pull secret and uses it.
          - Takes text.
        type: raw
      cni_registry_password:
        description:
          - The password or token of cni_registry_username.
          - Takes text.
        type: raw
      cni_manifest_source:
        description:
          - 'A folder or base URL laid out as <calico or flannel>/<version>/<file>. Default: upstream.'
          - Takes text.
        type: raw
      cni_cache_dir:
        description:
          - 'Where manifests are cached. Default: ~/.cache/podnet.cni.'
          - Takes a path on the controller.
        type: raw
      cni_download_proxy:
        description:
          - 'An HTTP proxy for downloads. Default: HTTPS_PROXY.'
          - Takes text.
        type: raw
      cni_download_ca_cert:
        description:
          - A file of CAs to trust for downloads, beside the system's.
          - Takes a path on the controller.
        type: raw
      cni_template_dir:
        description:
          - A folder that is searched before the roles' own templates, by file name.
          - Takes a path on the controller.
        type: raw
      cni_tasks_before:
        description:
          - For a role's name, a task file of yours to run before that role.
          - Takes a dictionary of text values.
        type: raw
      cni_tasks_after:
        description:
          - For a role's name, a task file of yours to run after that role has succeeded.
          - Takes a dictionary of text values.
        type: raw
