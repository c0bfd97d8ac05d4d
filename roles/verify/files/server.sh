#!/bin/sh
# On each of $PORTS, answers the line "8" or "16384" with that many bytes.
set -eu
if [ "${1:-}" = answer ]; then
    read -r bytes
    # In one write, so that TCP has to fill its packets.
    case $bytes in 8 | 16384) exec dd if=/dev/zero bs="$bytes" count=1 2>/dev/null ;; esac
    exit
fi

command -v nc >/dev/null || { echo "the image has no nc"; exit 1; }
trap 'exit 0' TERM
for port in $PORTS; do
    nc -ll -p "$port" -e sh "$0" answer &
done
wait
exit 1
