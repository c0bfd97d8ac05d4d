#!/bin/sh
# Runs each of $PROBES (number,kind,address,port,other) at once, and writes "number outcome [figures]" to $REPORT.
# One attempt may take $LIMIT seconds. client.ps1 does the same on Windows.
set -u
# By its path, as some BusyBox shells would prefer a ping of their own that needs root.
ping=$(which ping 2>/dev/null) || ping=ping

tries() {
    left=$1
    shift
    until "$@"; do
        left=$((left - 1))
        [ "$left" -gt 0 ] || return 1
        sleep 1
    done
}

fetches() { [ "$(echo "$3" | timeout "$LIMIT" nc "$1" "$2" 2>/dev/null | wc -c)" -eq "$3" ]; }
refuses() { ! fetches "$1" "$2" 8; }
connects() { timeout "$((LIMIT * 3))" nc -w "$LIMIT" "$1" "$2" </dev/null >/dev/null 2>&1; }
pings() { "$ping" -c 1 -W "$2" -s "$3" "$1" >/dev/null 2>&1; }
resolves() { timeout "$LIMIT" nslookup "$1" 2>/dev/null | grep -qwF "$2"; }

# The largest packet that gets an answer, found by halving.
largest() {
    case $1 in *:*) headers=48 ;; *) headers=28 ;; esac
    good=100 bad=$(($2 + 1))
    while [ $((bad - good)) -gt 1 ]; do
        size=$(((good + bad) / 2))
        if pings "$1" 1 $((size - headers)); then good=$size; else bad=$size; fi
    done
    echo "$good"
}

probe_pod() {
    if tries 3 fetches "$1" "$2" 8; then
        if tries 2 fetches "$1" "$2" 16384; then
            echo ok
        elif mtu=$(cat /sys/class/net/eth0/mtu 2>/dev/null) && pings "$1" "$LIMIT" 56; then
            echo "small $(largest "$1" "$mtu") $mtu"
        else
            echo small
        fi
    elif ! pings 127.0.0.1 "$LIMIT" 56; then
        echo no-tcp
    elif tries 2 pings "$1" "$LIMIT" 56; then
        echo ping
    else
        echo none
    fi
}

probe_service() { if tries 5 fetches "$1" "$2" 8; then echo ok; else echo none; fi; }
probe_api() { if tries 3 connects "$1" "$2"; then echo ok; else echo none; fi; }

probe_dns() {
    # The first search domain is the pod's own namespace, in whatever domain the cluster has.
    domain=$(awk '$1 == "search" { print $2 }' /etc/resolv.conf)
    if ! command -v nslookup >/dev/null; then
        echo unable
    elif tries 4 resolves "$3.$domain." "$1"; then
        echo ok
    else
        echo none
    fi
}

probe_policy() {
    if ! tries 3 fetches "$1" "$2" 8; then
        echo none
    elif tries 8 refuses "$1" "$3"; then
        echo ok
    else
        echo open
    fi
}

for probe in $PROBES; do
    echo "$probe" | {
        IFS=, read -r number kind address port other
        echo "$number $("probe_$kind" "$address" "$port" "$other")"
    } &
done | tee "$REPORT"
