#!/bin/sh
# Stand-in for the `flannel`, `antrea` and `calico` CNI plugins. It runs on the node, and hands the range and MTU that the
# agent left there to the real bridge or ptp plugin.
case $0 in
*flannel) file=/run/flannel/subnet.env plugin=bridge name=cbr0 ;;
*antrea) file=/run/antrea/subnet.env plugin=bridge name=antrea bridge=antrea-gw0 ;;
*) file=/etc/cni/net.d/calico-kubeconfig plugin=ptp name=k8s-pod-network ;;
esac
if [ "$CNI_COMMAND" = VERSION ]; then exec "/opt/cni/bin/$plugin"; fi
request=$(cat)
# Calico's own IPAM, unlike host-local, leaves nothing under /var/lib/cni.
case $plugin$request in
*'"antrea"'*) leases=/run/antrea ;;
bridge* | *host-local*) leases=/var/lib/cni/networks ;;
*) leases=/var/lib/calico ;;
esac
asked=$(echo "$request" | sed -n 's/.*"mtu": *\([1-9][0-9]*\).*/\1/p')
if [ ! -r $file ]; then
    if [ "$CNI_COMMAND" = DEL ]; then exit 0; fi
    echo "{\"code\": 999, \"msg\": \"open $file: no such file or directory\"}"
    exit 1
fi
# shellcheck source=/dev/null
. $file
MTU=${FLANNEL_MTU:-$MTU}
# flanneld names the gateway, the range's first address; host-local wants the range.
if [ -n "$FLANNEL_SUBNET" ]; then
    gateway=${FLANNEL_SUBNET%/*}
    SUBNET=${gateway%.*}.$((${gateway##*.} - 1))/${FLANNEL_SUBNET#*/}
fi
exec "/opt/cni/bin/$plugin" <<END
{"cniVersion": "0.3.1", "name": "$name", "type": "$plugin", "mtu": ${asked:-$MTU}, "isGateway": true,
 "bridge": "${bridge:-cni0}",
 "ipam": {"type": "host-local", "subnet": "$SUBNET", "dataDir": "$leases", "routes": [{"dst": "0.0.0.0/0"}]}}
END
