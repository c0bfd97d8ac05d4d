---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Remove Calico, Canal or Flannel
    description:
      - Says which pods will lose their network, and removes nothing without cni_confirm.
      - Deletes in the order that finalizers need, keeps CRDs and policies unless asked, and cleans the
        nodes in the inventory.
      - It registers C(uninstall_result), with the keys changed, changes, report.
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
      cni_confirm:
        description:
          - Must be given for `uninstall`, `rollback` or `migrate` to change anything. A name must be
            the cluster's.
          - Takes true, false or the cluster's name.
        type: raw
        default: false
      cni_provider:
        description:
          - The CNI to remove.
          - Takes one of calico, canal, flannel.
        type: raw
        default: calico
      uninstall_crds:
        description:
          - Whether to delete Calico's CRDs too, and with them every pool and Calico policy.
          - Takes true or false.
        type: raw
        default: false
      uninstall_strip_finalizers:
        description:
          - Whether to strip the operator's finalizers where it does not release them itself.
          - Takes true or false.
        type: raw
        default: false
      uninstall_clean_nodes:
        description:
          - Whether to clean the cluster's hosts in cni_linux_nodes and cni_windows_nodes.
          - Takes true or false.
        type: raw
        default: true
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
