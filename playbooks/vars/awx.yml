---
# What configure_awx.yml creates.

_cni_awx_credential_types:
  - name: Kubeconfig
    description: A workload cluster, or the management cluster of a fleet
    inputs: &kubeconfig
      fields:
        - id: kubeconfig
          label: Kubeconfig
          type: string
          secret: true
          multiline: true
      required: [kubeconfig]
    injectors:
      file: &file
        template: !unsafe "{{ kubeconfig }}"
      env:
        K8S_AUTH_KUBECONFIG: !unsafe "{{ tower.filename }}"

  - name: Management cluster kubeconfig
    description: The management cluster of a job for one cluster
    inputs: *kubeconfig
    injectors:
      file: *file
      extra_vars:
        cni_management_kubeconfig: !unsafe "{{ tower.filename }}"

  - name: CNI registry login
    description: The pull secret for the CNI's images
    inputs:
      fields:
        - id: username
          label: User
          type: string
        - id: password
          label: Password or token
          type: string
          secret: true
      required: [username, password]
    injectors:
      extra_vars:
        cni_registry_username: !unsafe "{{ username }}"
        cni_registry_password: !unsafe "{{ password }}"

# An answer is an extra variable, and so beats a cluster's own variables. That is why few questions have a default.
# AWX's form takes a blank number for 0, so an optional one has no higher minimum.
_cni_awx_questions:
  provider:
    variable: cni_provider
    question_name: CNI
    question_description: Blank keeps each cluster's own setting, else Calico.
    type: multiplechoice
    choices: [calico, canal, flannel]
    required: false
  calico:
    variable: calico_version
    question_name: Calico version
    question_description: Such as v3.29.7. Blank keeps the installed one, else takes the newest that fits.
    type: text
    required: false
  flannel:
    variable: flannel_version
    question_name: Flannel version
    question_description: Such as v0.28.9. Blank keeps the installed one, else takes the newest.
    type: text
    required: false
  registry:
    variable: cni_registry
    question_name: Registry
    question_description: A registry or pull-through proxy for the CNI's images, path allowed.
    type: text
    required: false
  operator_registry:
    variable: tigera_operator_registry
    question_name: Registry of the Tigera operator
    question_description: The operator comes from quay.io, which a Docker Hub proxy cannot serve.
    type: text
    required: false
  ignore:
    variable: cni_ignore
    question_name: Findings to let pass
    question_description: Ids, with commas between them.
    type: text
    required: false
  timeout:
    variable: cni_timeout
    question_name: Seconds that each wait may take
    type: integer
    max: 86400
    required: false
  canary:
    variable: cni_canary
    question_name: Canaries
    question_description: How many clusters go first. If one of them fails, no other is started.
    type: integer
    min: 0
    max: 10000
    default: 1
    required: false
  serial:
    variable: cni_serial
    question_name: Batch size
    question_description: Such as 5 or 25%. Blank takes all the others at once.
    type: text
    required: false
  budget:
    variable: cni_max_failures
    question_name: Failure budget
    question_description: Such as 2 or 10%. Once more clusters have failed, no further batch is started.
    type: text
    required: false
  file:
    variable: cni_cluster_file
    question_name: Cluster file
    question_description: Its path in the project.
    type: text
    required: true
  mirror:
    variable: mirror_action
    question_name: List the images, or copy them to the registry
    type: multiplechoice
    choices: [list, copy]
    default: list
    required: true
  format:
    variable: export_format
    question_name: Who delivers the files
    type: multiplechoice
    choices: [kustomize, argocd, flux, cluster-resource-set]
    default: kustomize
    required: true
  folder:
    variable: export_dir
    question_name: Folder
    question_description: A job's files vanish, so commit them in a task of cni_tasks_after, or name a mounted folder.
    type: text
    required: true
  migration:
    variable: migrate_action
    question_name: Step of the migration
    question_description: Launch the job as a check first, for the assessment.
    type: multiplechoice
    choices: [switch, rollback, finish]
    default: switch
    required: true
  nodes:
    variable: migrate_nodes
    question_name: Only these nodes
    question_description: Names or patterns, with commas between them. Blank takes all.
    type: text
    required: false
  repair:
    variable: cni_repair
    question_name: Repair what can be repaired
    type: multiplechoice
    choices: ["false", "true"]
    default: "false"
    required: true
  revision:
    variable: rollback_revision
    question_name: Go back to before this revision
    question_description: Blank undoes the latest change.
    type: integer
    max: 1000000000
    required: false
  confirm:
    variable: cni_confirm
    question_name: Really do it
    type: multiplechoice
    choices: ["false", "true"]
    default: "false"
    required: true

# Never localhost: with a fleet's credential, that would be the management cluster.
_cni_awx_fleet_variables:
  cni_hosts: cni_clusters

_cni_awx_templates:
  - playbook: prepare
    description: Show the edit that makes TKG install no CNI
    survey: [file]
    variables: {cni_hosts: localhost}
    slices: 1
  - playbook: plan
    description: Check, and list what install would change
    survey: [provider, calico, flannel, registry, operator_registry, ignore]
  - playbook: install
    description: Install or upgrade the pod network
    survey: &install [provider, calico, flannel, registry, operator_registry, ignore, timeout, canary, serial, budget]
  - playbook: verify
    description: Prove pod traffic
    survey: [registry, ignore]
  - playbook: doctor
    description: Name the cause and remedy of faults
    survey: [repair, ignore]
  - playbook: mirror
    description: List or copy what an air-gapped site needs
    survey: [mirror, provider, calico, flannel, registry, operator_registry]
  - playbook: export
    description: Write the files that kubectl, Argo CD, Flux or a ClusterResourceSet would deliver
    survey: [format, folder, provider, calico, flannel, registry, operator_registry, ignore]
  - playbook: migrate
    description: Move a running cluster to Calico, or back
    survey: [migration, confirm, nodes, calico, registry, operator_registry, ignore, timeout, canary, serial, budget]
  - playbook: uninstall
    description: Remove the pod network
    survey: [confirm, provider, canary, serial, budget]
  - playbook: rollback
    description: Undo the last change to the pod network
    survey: [confirm, revision, ignore, timeout, canary, serial, budget]

_cni_awx_workflow:
  name: podnet.cni rollout
  description: Plan, approve, install, verify
  survey: *install
  # Last first, as a node can only be linked to one that exists.
  nodes:
    - identifier: verify
      template: podnet.cni verify
    - identifier: install
      template: podnet.cni install
      then: [verify]
    - identifier: approve
      approval:
        name: Approve the plan
        description: Read the plan job's table and artifacts first.
        timeout: 86400
      then: [install]
    - identifier: plan
      template: podnet.cni plan
      then: [approve]
