#!/bin/sh
# The steps of podnet.cni.install, without its checks.
set -eu
IFS=:
for manifest in $MANIFESTS; do
    "$KUBECTL" apply --server-side --force-conflicts --filename "$manifest"
done
# `kubectl wait` fails on a CRD that has no conditions yet.
until "$KUBECTL" wait --for=condition=Established crd/installations.operator.tigera.io crd/apiservers.operator.tigera.io
do sleep 0.1; done
"$KUBECTL" rollout status --namespace tigera-operator deployment/tigera-operator
"$KUBECTL" apply --server-side --force-conflicts --filename "$(dirname "$0")/resources.yml"
for name in calico apiserver; do
    # The operator creates the TigeraStatus, and `kubectl wait` fails on one that is not there yet.
    until "$KUBECTL" wait --for=condition=Available --timeout=600s "tigerastatus/$name"; do sleep 0.1; done
done
"$KUBECTL" wait --for=condition=Ready --timeout=600s nodes --selector kubernetes.io/os=linux
