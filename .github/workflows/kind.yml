---
# Upstream's real manifests and images, on three kind nodes that start with no CNI.
name: kind
"on":
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: 47 4 * * 1
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  lifecycle:
    name: ${{ matrix.provider }} ${{ matrix.from }} to ${{ matrix.to }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - provider: calico
            variable: calico_version
            from: v3.31.7
            to: v3.32.1
            namespace: calico-system
            agent: calico-node
          - provider: canal
            variable: calico_version
            from: v3.31.7
            to: v3.32.1
            namespace: kube-system
            agent: canal
          - provider: flannel
            variable: flannel_version
            from: v0.27.4
            to: v0.28.9
            namespace: kube-flannel
            agent: kube-flannel-ds
    env:
      FROM: ${{ matrix.variable }}=${{ matrix.from }}
      TO: ${{ matrix.variable }}=${{ matrix.to }}
      VERSION: ${{ matrix.to }}
      PROVIDER: ${{ matrix.provider }}
      NAMESPACE: ${{ matrix.namespace }}
      AGENT: ${{ matrix.agent }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Install the collection as the README says
        run: |
          pip install ansible-core -r requirements.txt
          ansible-galaxy collection install "git+file://$PWD"
          mkdir reports

      - name: Load the module that flanneld needs
        run: sudo modprobe br_netfilter
      - uses: helm/kind-action@v1
        with:
          version: v0.30.0
          node_image: kindest/node:v1.34.0
          cluster_name: podnet
          config: .github/kind-cluster.yml
          wait: 0s # no node is Ready before there is a CNI
      - name: Add the bridge plugin, which Flannel delegates to and kind leaves out
        if: matrix.provider == 'flannel'
        run: |
          curl -fsSL https://github.com/containernetworking/plugins/releases/download/v1.7.1/cni-plugins-linux-amd64-v1.7.1.tgz |
            tar -xz -C "$RUNNER_TEMP" ./bridge
          for node in $(kind get nodes --name podnet); do docker cp "$RUNNER_TEMP/bridge" "$node:/opt/cni/bin/"; done

      - name: Install
        run: >-
          ansible-playbook podnet.cni.install -e "cni_provider=$PROVIDER" -e "$FROM"
          -e "cni_report_file=$PWD/reports/install.json"
      - name: Verify
        run: ansible-playbook podnet.cni.verify -e "cni_report_file=$PWD/reports/verify.json"
      - name: A second install changes nothing
        run: |
          ansible-playbook podnet.cni.install -e "cni_provider=$PROVIDER" -e "$FROM" | tee reports/again.txt
          grep -E '^localhost +: .* changed=0 ' reports/again.txt

      - name: Upgrade
        run: |
          ansible-playbook podnet.cni.install -e "cni_provider=$PROVIDER" -e "$TO" \
            -e "cni_report_file=$PWD/reports/upgrade.json"
          kubectl -n "$NAMESPACE" get daemonset "$AGENT" -o 'jsonpath={.spec.template.spec.containers[0].image}' |
            grep -F ":$VERSION"
      - name: Verify after the upgrade
        run: ansible-playbook podnet.cni.verify -e "cni_report_file=$PWD/reports/verify-upgraded.json"
      - name: Doctor
        run: ansible-playbook podnet.cni.doctor -e "cni_report_file=$PWD/reports/doctor.json"

      - name: Uninstall
        run: |
          ansible-playbook podnet.cni.uninstall -e "cni_provider=$PROVIDER" -e cni_confirm=true -e uninstall_crds=true \
            -e "cni_report_file=$PWD/reports/uninstall.json"
          kubectl get daemonsets,deployments,customresourcedefinitions --all-namespaces -o name >reports/left.txt
          if grep -E 'calico|canal|flannel|tigera' reports/left.txt; then exit 1; fi

      - name: Collect the cluster's logs
        if: failure()
        run: kind export logs --name podnet reports/logs
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: kind-${{ matrix.provider }}
          path: reports
