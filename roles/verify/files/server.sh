#!/bin/sh
# Sends back whatever arrives on each of $PORTS.
set -eu
command -v nc >/dev/null || { echo "the image has no nc"; exit 1; }
trap 'exit 0' TERM
for port in $PORTS; do
    nc -ll -p "$port" -e cat &
done
wait
exit 1
