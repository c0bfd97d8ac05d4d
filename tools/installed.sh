#!/bin/sh
# Run a command in a fresh installation of the tarball, outside any Git checkout, where ansible-test can see the files.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export ANSIBLE_COLLECTIONS_PATH="$folder"
ansible-galaxy collection build --output-path "$folder" "$checkout"
ansible-galaxy collection install --offline "$folder"/podnet-cni-*.tar.gz
cd "$folder/ansible_collections/podnet/cni"
"$@"
