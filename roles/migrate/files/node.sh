#!/bin/sh
# The work on one node, in the order of the arguments. Each piece can be done again.
# It runs in calico/node, which has few programs: no mv, awk or xargs.
set -eu
conf=/host/etc/cni/net.d bin=/host/opt/cni/bin
# By its path, as some shells would prefer an ip of their own that knows less.
iproute=$(which ip)
ip() { "$iproute" "$@"; }

# A pod's object can be gone before its processes are, and they would put back what is removed here.
await_end() {
    while grep -qsx "$1" /host/proc/[0-9]*/comm; do sleep 1; done
}

drop_links() {
    for link in "$@"; do
        if ip link show "$link" >/dev/null 2>&1; then ip link delete "$link"; fi
    done
}

# The chains that begin with $1, and the rules that jump there or hold $2. Other rules are never rewritten.
drop_chains() {
    for tool in iptables-legacy iptables-nft; do
        script=$("$tool-save" 2>/dev/null | while IFS= read -r line; do
            case $line in
            \**) table=$line emptied='' deleted='' hooks='' ;;
            ":$1"*)
                name=${line%% *}
                emptied="$emptied$name - [0:0]
"
                deleted="$deleted-X ${name#:}
"
                ;;
            "-A $1"*) ;;
            "-A "*" -j $1"* | "-A "*"$2"*) hooks="$hooks-D ${line#-A }
" ;;
            COMMIT) [ -z "$emptied$hooks" ] || printf '%s\n%s%s%sCOMMIT\n' "$table" "$emptied" "$hooks" "$deleted" ;;
            esac
        done)
        [ -z "$script" ] || printf '%s\n' "$script" | "$tool-restore" --wait --noflush
    done
}

drop_sets() {
    for name in $(ipset list -name 2>/dev/null | grep -E "$1"); do ipset destroy "$name"; done
}

drop_tables() {
    for table in "$@"; do nft delete table ip "$table" 2>/dev/null || true; done
}

# The runtime reads its folder again when a file goes, and not when one is made.
reload() {
    touch "$conf/.podnet"
    rm "$conf/.podnet"
    sleep 2
}

for work in "$@"; do
    case $work in
    nothing) ;;
    stop-flannel)
        await_end flanneld
        # shellcheck disable=SC2046
        drop_links cni0 $(ip -oneline link show | sed -n 's/^[0-9]*: \(flannel\.[0-9]*\)[:@].*/\1/p')
        drop_chains FLANNEL- flanneld
        drop_tables flannel-ipv4
        # Without its subnet, Flannel's plugin gives no pod an address. Every pod that has a lease is to be recreated.
        rm -rf /host/run/flannel/subnet.env /host/var/lib/cni/networks/cbr0 /host/var/lib/cni/networks/k8s-pod-network
        ;;
    erase-flannel)
        rm -rf "$conf/10-flannel.conflist" "$conf/10-canal.conflist" "$bin/flannel" /host/run/flannel \
            /host/var/lib/cni/flannel /host/var/lib/cni/networks/cbr0 /host/var/lib/cni/networks/k8s-pod-network
        ;;
    stop-calico)
        await_end calico-node
        rm -f "$conf/10-calico.conflist"
        drop_links vxlan.calico
        # Felix's other routes have gone with the device.
        ip route show | sed -n 's/^blackhole \([^ ]*\) proto 80.*/\1/p' | while read -r block; do
            ip route delete blackhole "$block"
        done
        ;;
    erase-calico)
        drop_chains cali- cali:
        drop_sets '^cali'
        drop_tables calico
        rm -rf "$conf/calico-kubeconfig" "$bin/calico" "$bin/calico-ipam" /host/var/lib/calico
        ;;
    prefer-calico)
        [ -s "$conf/10-calico.conflist" ] || { echo "calico-node has not written 10-calico.conflist"; exit 1; }
        ln -sf 10-calico.conflist "$conf/05-podnet.conflist"
        reload
        ;;
    prefer-antrea)
        rm -f "$conf/05-podnet.conflist"
        reload
        ;;
    erase-antrea)
        await_end antrea-agent
        rm -f "$conf/10-antrea.conflist"
        rm -f "$conf/05-podnet.conflist" "$bin/antrea"
        # A port of Open vSwitch cannot be deleted without it, and goes with a reboot.
        for link in antrea-gw0 antrea-egress0; do
            if ip link show $link >/dev/null 2>&1; then
                ip link delete $link 2>/dev/null || { ip address flush dev $link && ip link set $link down; }
            fi
        done
        drop_chains ANTREA- Antrea:
        drop_sets '^(ANTREA-|CLUSTER-NODE-IP|LOCAL-FLEXIBLE-IPAM)'
        drop_tables antrea
        rm -rf /host/run/antrea /host/var/log/antrea
        reload
        ;;
    *)
        echo "no such work: $work"
        exit 1
        ;;
    esac
done
