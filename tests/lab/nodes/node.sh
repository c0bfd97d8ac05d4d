#!/bin/bash
# Process 1 of one node, in fresh mount, pid, uts, ipc and network namespaces:
#   node.sh NAME CONFIGURATION_FOLDER DEBIAN_ROOT KUBERNETES_BIN LOG_FOLDER
set -euo pipefail
name=$1 configuration=$2 debian=$3 kubernetes=$4 logs=$5

# Whatever the node writes lands in memory. The lab has already made the host's cgroups read-only.
exec 3>"$logs/$name-containerd.log" 4>"$logs/$name-kubelet.log" 5>"$logs/$name-kube-proxy.log"
scratch=$configuration/scratch
mkdir "$scratch"
for top in usr etc opt var; do
    mkdir "$scratch/$top" "$scratch/$top.work"
    lower=/$top
    [[ $top == usr ]] && lower=$debian/usr:/usr
    mount -t overlay overlay -o "lowerdir=$lower,upperdir=$scratch/$top,workdir=$scratch/$top.work" "/$top"
done
for folder in /run /var/lib/{containerd,kubelet,cni} /var/log/{pods,containers} /etc/cni/net.d /opt/cni/bin; do
    mkdir -p "$folder"
    mount -t tmpfs -o mode=755 tmpfs "$folder"
done
ln -s /usr/lib/cni/* /opt/cni/bin/

# Machine-wide settings: the kubelet finds the values that it wants, and nothing can write the host's.
for folder in /proc/sys/{vm,kernel,fs}; do
    mount --bind -o ro "$folder" "$folder"
done
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp -p "$scratch")
    echo "${setting#*=}" >"$file"
    if [[ -e /proc/sys/${setting%=*} ]]; then mount --bind "$file" "/proc/sys/${setting%=*}"; fi
done

# With no cgroup to write, runc must behave as it does for a user without one.
printf '#!/bin/sh\nexec /usr/sbin/runc --rootless=true "$@"\n' >/run/runc-without-cgroups
chmod +x /run/runc-without-cgroups

hostname "$name"
echo 1 >/proc/sys/net/ipv4/ip_forward
# What the API server sends to pods takes this node's address, so that the answers return the same way.
# shellcheck disable=SC2046
iptables -t nat -A POSTROUTING $(cat "$configuration/from-hub") -j MASQUERADE
# New peer groups: mounts pass between this node and its containers, and no further.
mount --make-rshared /

containerd --config "$configuration/containerd.toml" >&3 2>&1 &
until [[ -S /run/containerd/containerd.sock ]]; do kill -0 $! && sleep 0.05; done
"$kubernetes/kubelet" --config "$configuration/kubelet.json" --kubeconfig "$configuration/../kubeconfig" \
    --node-ip "$(cat "$configuration/address")" >&4 2>&1 &
"$kubernetes/kube-proxy" --config "$configuration/kube-proxy.json" >&5 2>&1 &
wait -n
