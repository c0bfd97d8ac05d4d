---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Undo a change to the pod network
    description:
      - Puts back the objects that the latest revision holds, or goes back to before a numbered one, and
        waits.
      - It refuses what cannot be undone safely, and says why.
      - It registers C(rollback_result), with the keys changed, changes, report, undone, revisions.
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
      rollback_revision:
        description:
          - Go back to the state before this revision. When unset it is the latest.
          - Takes a whole number from 1 to 1000000000.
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
