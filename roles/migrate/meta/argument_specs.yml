---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Migrate a running cluster to Calico
    description:
      - Takes a cluster from Flannel, Canal, Antrea or a Calico manifest to Calico under the operator,
        or back.
      - Check mode gives an assessment, and only reads.
      - It registers C(migrate_result), with the keys changed, changes, report, phase, switched, remaining.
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
      calico_registry:
        description:
          - The registry of Calico's images. When unset it comes from cni_registry_map, then from cni_registry.
          - Takes a registry's host and optional path, such as registry.example.com/proxy, with no user
            or password.
        type: raw
      calico_image_path:
        description:
          - The path between the registry and each image's name.
          - Takes a path such as mirror/calico.
        type: raw
        default: calico
      calico_image_prefix:
        description:
          - Text to put before each image's name, such as oss- for oss-node.
          - Takes text.
        type: str
      calico_image_pull_secrets:
        description:
          - Pull secrets, in the namespace tigera-operator, for Calico's images.
          - Takes a list, or text with commas between the items.
        type: list
      calico_ip_pools:
        description:
          - 'The pools, in the Installation''s own form: cidr, and optionally name, blockSize, encapsulation,
            natOutgoing, nodeSelector and other fields. When unset there is one for each of cni_pod_cidrs.'
          - Takes a list of dictionaries.
        type: list
      calico_block_size:
        description:
          - The prefix length of the IPv4 blocks that nodes are given.
          - Takes a whole number from 20 to 32.
        type: raw
        default: 26
      calico_block_size_ipv6:
        description:
          - The prefix length of the IPv6 blocks that nodes are given.
          - Takes a whole number from 116 to 128.
        type: raw
        default: 122
      calico_encapsulation:
        description:
          - How pod traffic crosses between nodes. With Windows nodes, and on most clouds, the default
            is VXLAN.
          - Takes one of VXLANCrossSubnet, VXLAN, IPIPCrossSubnet, IPIP, None.
        type: raw
        default: VXLANCrossSubnet
      calico_nat_outgoing:
        description:
          - Whether traffic that leaves the pools takes its node's address.
          - Takes true or false.
        type: raw
        default: true
      calico_pool_node_selector:
        description:
          - A Calico selector of the nodes that take addresses from the pools.
          - Takes text.
        type: raw
        default: all()
      calico_bgp:
        description:
          - Whether BGP runs. With Windows nodes the default is false.
          - Takes true or false.
        type: raw
        default: true
      calico_mtu:
        description:
          - The pods' MTU. When unset, Calico detects it.
          - Takes a whole number from 576 to 65535.
        type: raw
      calico_address_detection:
        description:
          - 'How calico-node finds its node''s IPv4 address: kubernetes-internal-ip, first-found, interface=REGEX,
            skip-interface=REGEX, can-reach=HOST or cidr=RANGE,RANGE.'
          - Takes text.
        type: raw
        default: kubernetes-internal-ip
      calico_address_detection_ipv6:
        description:
          - How calico-node finds its node's IPv6 address, in the words of calico_address_detection. The
            default is first-found unless every Linux node reports an IPv6 InternalIP.
          - Takes text.
        type: raw
        default: kubernetes-internal-ip
      calico_control_plane_tolerations:
        description:
          - The tolerations of Calico's controllers and API server. The operator would give them to Typha
            too, so a run that sets them also writes Typha's own.
          - Takes a list of dictionaries.
        type: list
      calico_control_plane_node_selector:
        description:
          - Labels that the nodes of Calico's controllers and API server must have.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      calico_typha_tolerations:
        description:
          - The tolerations of Typha's pods. Upstream's tolerate every taint.
          - Takes a list of dictionaries.
        type: list
      calico_typha_node_selector:
        description:
          - Labels that the nodes of Typha's pods must have.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      calico_node_tolerations:
        description:
          - The tolerations of calico-node. Upstream's tolerate every taint.
          - Takes a list of dictionaries.
        type: list
      calico_node_selector:
        description:
          - Labels that a node must have to get calico-node, and so a pod network.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
        type: raw
      calico_apiserver:
        description:
          - Whether to create the APIServer; false never removes one. The default is false where Calico
            already runs without one and Windows does not need it.
          - Takes true or false.
        type: raw
        default: true
      calico_installation_override:
        description:
          - Fields to merge into the Installation's spec, after all other variables. A null removes a
            field.
          - Takes a dictionary.
        type: raw
      calico_apiserver_override:
        description:
          - Fields to merge into the APIServer's spec. A null removes a field.
          - Takes a dictionary.
        type: raw
      calico_as_number:
        description:
          - The nodes' AS number.
          - Takes a whole number from 1 to 4294967295.
        type: raw
        default: 64512
      calico_bgp_mesh:
        description:
          - Whether every node peers with every other. It is turned off only once each node has another
            session.
          - Takes true or false.
        type: raw
        default: true
      calico_bgp_peers:
        description:
          - The peers, each a name and the fields of a BGPPeer's spec. A password is given as text. Peers
            that an earlier run made and that are not listed are deleted.
          - Takes a list of dictionaries.
        type: raw
      calico_bgp_filters:
        description:
          - The filters, each a name and the fields of a BGPFilter's spec. Filters that an earlier run
            made and that are not listed are deleted.
          - Takes a list of dictionaries.
        type: list
      calico_route_reflectors:
        description:
          - The nodes that are route reflectors, with which all others peer.
          - Takes a label selector such as route-reflector=true, or false for none.
        type: raw
      calico_advertise:
        description:
          - 'The Service ranges to announce, as lists under cluster_ips, external_ips and load_balancer_ips.
            cluster_ips: true stands for the cluster''s service ranges, and an empty list for none.'
          - Takes a dictionary.
        type: raw
      calico_felix:
        description:
          - Fields to merge into the FelixConfiguration `default`. A null removes a field.
          - Takes a dictionary.
        type: raw
      calico_wireguard:
        description:
          - Whether pod traffic between Linux nodes is encrypted.
          - Takes true or false.
        type: raw
        default: false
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
      calico_retire_pools:
        description:
          - The ranges of pools to close, and to remove once nothing holds their addresses.
          - Takes a list, or text with commas between the items.
        type: list
      calico_retire_evict:
        description:
          - Whether to empty those pools by evicting their pods, node by node and within disruption budgets.
            A pod without a controller, or with data in an emptyDir, is only named.
          - Takes true or false.
        type: raw
        default: false
      cni_extra_objects:
        description:
          - Objects, or files of them, to plan, diff and apply after the rest. One that leaves the list
            is not deleted.
          - Takes a list of objects and of files' paths.
        type: raw
      flannel_version:
        description:
          - The Flannel release, from v0.22.0. When unset it is the installed one, and on a first install
            the newest.
          - Takes a full version such as v3.29.7.
        type: str
      flannel_checksums:
        description:
          - The sha256 of kube-flannel.yml, by that name, for a release or a copy that is not pinned.
          - Takes a dictionary of text values, with numbers such as 1.10 in quotes.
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
      cni_confirm:
        description:
          - Must be given for `uninstall`, `rollback` or `migrate` to change anything. A name must be
            the cluster's.
          - Takes true, false or the cluster's name.
        type: raw
        default: false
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
      migrate_action:
        description:
          - switch moves nodes to Calico, rollback moves them back, and finish removes the old CNI for
            good.
          - Takes one of switch, rollback, finish.
        type: raw
        default: switch
      migrate_nodes:
        description:
          - The nodes to switch or put back in this run, by name or by a pattern with *. Else all.
          - Takes a list, or text with commas between the items.
        type: list
      migrate_loosen_policy:
        description:
          - Whether traffic may be let through that the old CNI denies, as far as the assessment says.
          - Takes true or false.
        type: raw
        default: false
      migrate_policy_file:
        description:
          - Where to write the policies that the migration makes, for review. Check mode writes it too.
          - Takes a path on the controller.
        type: path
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
      cni_check_images:
        description:
          - Whether to ask the registries for every image first.
          - Takes true or false.
        type: raw
        default: false
      cni_host_mtu:
        description:
          - The MTU between nodes, to check the pods' against. Node checks measure it too.
          - Takes a whole number from 576 to 65535.
        type: raw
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
      calico_windows_cni_bin_dir:
        description:
          - containerd's CNI bin_dir on Windows nodes.
          - Takes an absolute folder such as C:\opt\cni\bin.
        type: raw
        default: C:\opt\cni\bin
      calico_windows_cni_conf_dir:
        description:
          - containerd's CNI conf_dir on Windows nodes.
          - Takes an absolute folder such as C:\opt\cni\bin.
        type: raw
        default: C:\etc\cni\net.d
      calico_windows_address_detection:
        description:
          - 'Calico 3.26 only: how a Windows node finds its address, such as cidr=192.0.2.0/24. A first
            install follows calico_address_detection. From 3.27 the operator always does.'
          - Takes text.
        type: str
      windows_hns_unattended:
        description:
          - Whether nodes that reboot or are replaced get their folders, firewall rule and network with
            no run, from the DaemonSet podnet-cni-hns-keeper. True also makes an existing kube-proxy-windows
            of ours wait for this boot's network. When unset, a first install turns it on.
          - Takes true or false.
        type: raw
      windows_hns_adapter:
        description:
          - The adapter of the overlay network on every node. When unset it is the one with the node's
            address.
          - Takes text.
        type: str
      kube_proxy_windows_enabled:
        description:
          - Whether to install kube-proxy-windows. True also replaces a DaemonSet of that name from elsewhere,
            and false removes none. When unset it is installed unless another one that can work is there.
          - Takes true or false.
        type: raw
      kube_proxy_windows_version:
        description:
          - The Kubernetes version of kube-proxy. When unset it is the API server's.
          - Takes text.
        type: str
      kube_proxy_windows_image:
        description:
          - kube-proxy's whole image reference, used as written. When unset it is sigwindowstools/kube-proxy,
            through cni_registry or its map.
          - Takes an image reference such as registry.example.com/name:tag.
        type: str
      kube_proxy_windows_dsr:
        description:
          - Whether kube-proxy uses direct server return.
          - Takes true or false.
        type: raw
        default: true
      kube_proxy_windows_image_pull_secrets:
        description:
          - Pull secrets, in the namespace kube-system, for kube-proxy's image.
          - Takes a list, or text with commas between the items.
        type: list
      cni_hold_health_checks:
        description:
          - Whether install pauses the cluster's MachineHealthChecks while nodes wait for a network.
          - Takes true or false.
        type: raw
        default: true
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
