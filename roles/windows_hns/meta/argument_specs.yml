---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Get Calico's HNS network onto Windows nodes
    description:
      - Inspects each Windows node that is not healthy through ansible.windows.win_shell, supplies what
        is missing, creates the overlay network if Calico does not, and waits until the node is Ready.
      - Run it on the cluster's host. It reaches the nodes by delegation.
      - It registers C(windows_hns_result), with the keys changed, changes, report.
    options:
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
      windows_hns_pod:
        description:
          - Whether to run the scripts in a HostProcess pod, on nodes that no other way reaches.
          - Takes true or false.
        type: raw
        default: true
      windows_hns_from_nodes:
        description:
          - Whether to reach nodes without an inventory host by SSH, at their Node's address.
          - Takes true or false.
        type: raw
        default: false
      windows_hns_user:
        description:
          - The SSH user for nodes that have no inventory host.
          - Takes text.
        type: raw
        default: capv
      windows_hns_port:
        description:
          - The SSH port of nodes that have no inventory host.
          - Takes a whole number from 1 to 65535.
        type: raw
        default: 22
      windows_hns_private_key_file:
        description:
          - The SSH key for nodes that have no inventory host. When unset, Ansible's and ssh's own are
            tried.
          - Takes a path on the controller.
        type: path
      windows_hns_ssh_args:
        description:
          - More arguments for ssh, such as -J bastion.example.com.
          - Takes text.
        type: str
      windows_hns_reconnect:
        description:
          - Seconds that a node may take to answer again after its connection dropped.
          - Takes a whole number from 0 to 3600.
        type: raw
        default: 180
      windows_hns_grace:
        description:
          - Seconds that a started calico-node-windows gets to make the network itself.
          - Takes a whole number from 0 to 3600.
        type: raw
        default: 120
      windows_hns_settle:
        description:
          - Seconds to wait for a new network's ManagementIP, and for Calico to take it over.
          - Takes a whole number from 1 to 86400.
        type: raw
        default: 120
      windows_hns_serial:
        description:
          - How many nodes to work on at a time.
          - Takes a whole number from 1 to 1000.
        type: raw
        default: 1
      windows_hns_replace_networks:
        description:
          - Whether to remove HNS networks that are in the way of Calico's.
          - Takes true or false.
        type: raw
        default: false
      windows_hns_open_kubelet_port:
        description:
          - Whether to open TCP 10250, for kubectl logs and exec, besides VXLAN's UDP 4789.
          - Takes true or false.
        type: raw
        default: false
      windows_hns_trigger_image:
        description:
          - The trigger pod's image, used as written. When unset it is registry.k8s.io/pause, through
            cni_registry or its map.
          - Takes an image reference such as registry.example.com/name:tag.
        type: str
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
  clean:
    short_description: Take Calico's files and HNS networks off Windows nodes
    description:
      - Refuses while calico-node-windows exists. It takes the same variables as the entry point main.
    options: {}
