---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Configure Calico under the tigera-operator
    description:
      - Checks the plan, writes the Installation and APIServer, and waits until Calico is available and
        the Linux nodes are Ready.
      - A variable that is unset keeps its live value, and pools that others added stay.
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
      calico_registry:
        description:
          - 'The registry of Calico''s images. Default: cni_registry_map, then cni_registry.'
          - Takes a registry's host and optional path, such as registry.example.com/proxy, with no user
            or password.
        type: raw
      calico_image_path:
        description:
          - Takes the place of `calico` in image names.
          - Takes a path such as mirror/calico.
        type: raw
      calico_image_prefix:
        description:
          - Put before each image's name.
          - Takes text.
        type: raw
      calico_image_pull_secrets:
        description:
          - Pull secrets, in the namespace tigera-operator, for Calico's images.
          - Takes a list, or text with commas between the items.
        type: raw
      calico_ip_pools:
        description:
          - 'Pools in the Installation''s own form: cidr, and optionally name, blockSize, encapsulation,
            natOutgoing, nodeSelector and other fields. Default: one for each of cni_pod_cidrs.'
          - Takes a list of dictionaries.
        type: raw
      calico_block_size:
        description:
          - 'The prefix length of IPv4 blocks, 20 to 32. Default: 26.'
          - Takes a whole number from 0 to 128.
        type: raw
      calico_block_size_ipv6:
        description:
          - 'That of IPv6 blocks, 116 to 128. Default: 122.'
          - Takes a whole number from 0 to 128.
        type: raw
      calico_encapsulation:
        description:
          - 'How traffic crosses nodes. Default: VXLANCrossSubnet, or VXLAN with Windows.'
          - Takes one of VXLANCrossSubnet, VXLAN, IPIPCrossSubnet, IPIP, None.
        type: raw
      calico_nat_outgoing:
        description:
          - 'Whether to NAT traffic that leaves. Default: true.'
          - Takes true or false.
        type: raw
      calico_pool_node_selector:
        description:
          - 'The nodes that use the pools. Default: all().'
          - Takes text.
        type: raw
      calico_bgp:
        description:
          - 'Whether BGP runs. Default: true, or false with Windows.'
          - Takes true or false.
        type: raw
      calico_mtu:
        description:
          - 'The pods'' MTU. Default: Calico detects it.'
          - Takes a whole number from 576 to 65535.
        type: raw
      calico_address_detection:
        description:
          - 'How a node''s address is found: kubernetes-internal-ip (the default), first-found, interface=REGEX,
            skip-interface=REGEX, can-reach=HOST or cidr=RANGE,RANGE.'
          - Takes text.
        type: raw
      calico_address_detection_ipv6:
        description:
          - The same for IPv6, where there is an IPv6 pool.
          - Takes text.
        type: raw
      calico_control_plane_tolerations:
        description:
          - Tolerations of Calico's controllers and API server.
          - Takes a list of dictionaries.
        type: raw
      calico_control_plane_node_selector:
        description:
          - Their node selector.
          - Takes a dictionary of text values.
        type: raw
      calico_typha_tolerations:
        description:
          - Typha's tolerations.
          - Takes a list of dictionaries.
        type: raw
      calico_typha_node_selector:
        description:
          - Typha's node selector.
          - Takes a dictionary of text values.
        type: raw
      calico_node_tolerations:
        description:
          - calico-node's tolerations.
          - Takes a list of dictionaries.
        type: raw
      calico_node_selector:
        description:
          - calico-node's node selector.
          - Takes a dictionary of text values.
        type: raw
      calico_apiserver:
        description:
          - 'Whether to create the APIServer; false never removes one. Default: true, except where Calico
            already runs without one and Windows does not need it.'
          - Takes true or false.
        type: raw
      calico_installation_override:
        description:
          - Deep-merged into the Installation's spec, last. A null removes a field.
          - Takes a dictionary.
        type: raw
      calico_apiserver_override:
        description:
          - Deep-merged into the APIServer's spec. A null removes a field.
          - Takes a dictionary.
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
      calico_windows_cni_bin_dir:
        description:
          - 'containerd''s CNI bin_dir on Windows nodes. Default: C:\opt\cni\bin.'
          - Takes an absolute folder such as C:\opt\cni\bin.
        type: raw
      calico_windows_cni_conf_dir:
        description:
          - 'containerd''s CNI conf_dir on Windows nodes. Default: C:\etc\cni\net.d.'
          - Takes an absolute folder such as C:\opt\cni\bin.
        type: raw
      windows_hns_adapter:
        description:
          - 'The adapter of the overlay network on every node. Default: the one with the node''s address.'
          - Takes text.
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
