"""From a test's description to its facts."""

from ansible_collections.podnet.cni.plugins.plugin_utils.base.text import parse_documents
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.load import from_documents


def read(*documents, **choice):
    """The facts of YAML text or of objects."""
    if isinstance(documents[0], str):
        documents = parse_documents(documents[0], "c.yaml")
    return from_documents(documents, "c.yaml", **choice)
