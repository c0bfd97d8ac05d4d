"""Stand-ins for flanneld and calico-node. They run in the lab's images, on the standard library alone."""
